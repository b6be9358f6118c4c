import type { Area, Game, GameMap, Point, Scene, Source, Spot, Thing } from "./game.js";
import { around, contains } from "./geometry.js";

/** A tile of a map. */
export interface Place {
  map: GameMap;
  at: Point;
}

/** A point of the story. With no moment it stands for all of them. The scene has the last word on its map. */
export interface When {
  moment: number | null;
  scene?: Scene | undefined;
}

export const NO_GAME: Game = {
  title: "Mist preview",
  verdict: "",
  meaning: "",
  sprites: [],
  maps: [],
  steps: [],
  moments: [],
  walkthrough: [],
  ending: null,
  diagnostics: [],
  sources: [],
  opening: { map: null, moment: null, start: 0 },
  play: { bundle: null, player: {}, actions: [] },
};

export function bounds({ maps }: Game): Area {
  return maps.length > 0 ? maps.map(({ area }) => area).reduce(around) : [0, 0, 1, 1];
}

/** Finds a map again in a newer version of its game: by its name, or by its area while the name is being typed. */
export function successors(before: Game, now: Game): (map: GameMap | undefined) => GameMap | undefined {
  const named = new Map(now.maps.map((map) => [map.name, map]));
  return (map) => {
    if (!map) return undefined;
    const peer = now.maps[before.maps.indexOf(map)];
    return named.get(map.name) ?? (String(peer?.area) === String(map.area) ? peer : undefined);
  };
}

/** What lies at a point among all the maps. */
export function placeAt({ maps }: Game, [x, y]: Point): Place | undefined {
  const map = maps.find(({ area }) => contains(area, [x, y]));
  return map && { map, at: [Math.floor(x) - map.area[0], Math.floor(y) - map.area[1]] };
}

export function placeOf({ maps }: Game, spot: Spot | null): Place | undefined {
  const map = spot && maps[spot[0]];
  return map ? { map, at: [spot[1], spot[2]] } : undefined;
}

export function inWorld({ map, at }: Place): Point {
  return [map.area[0] + at[0], map.area[1] + at[1]];
}

export function sourceOf({ sources }: Game, source: number | null): Source | undefined {
  return source === null ? undefined : sources[source];
}

/** Whether something that changes at each of some moments has changed an odd number of times by one. */
function hasFlipped(flips: number[], moment: number): boolean {
  return flips.filter((flip) => flip <= moment).length % 2 === 1;
}

export function thingsOf(game: Game, map: GameMap, { moment, scene }: When): Thing[] {
  if (scene && game.maps[scene.map] === map) return thingsIn(scene, map);
  return moment === null ? map.things : map.things.filter(({ presence }) => !hasFlipped(presence, moment));
}

function thingsIn({ npcs, gates, triggers }: Scene, map: GameMap): Thing[] {
  const poses = new Map(npcs.map((pose) => [pose[0], pose]));
  return map.things.flatMap((thing): Thing[] => {
    if (thing.gate !== null) return gates.includes(thing.gate) ? [thing] : [];
    if (thing.trigger !== null) return triggers.includes(thing.trigger) ? [thing] : [];
    if (thing.npc === null) return thing.kind === "spawn" ? [{ ...thing, sprite: null }] : [thing];
    const pose = poses.get(thing.npc);
    return pose ? [{ ...thing, area: [pose[1], pose[2], 1, 1], sprite: thing.turns[pose[3]] ?? thing.sprite }] : [];
  });
}

/** With no moment, all who ever watch. */
export function watchersOf(map: GameMap, moment: number | null): Thing[] {
  return map.things.filter(({ sight, watch }) => (moment === null ? sight.length > 0 : hasFlipped(watch, moment)));
}

export function sightOf(game: Game, map: GameMap, { moment, scene }: When): Scene["sight"] {
  return scene && game.maps[scene.map] === map ? scene.sight : watchersOf(map, moment).flatMap(({ sight }) => sight);
}

/** With no moment, wherever the player can get to at any of them. `null` if that is not known. */
export function reachOf(game: Game, map: GameMap, moment: number | null): Area[] | null {
  if (game.moments.some(({ reach }, own) => reach === null && (moment ?? own) === own)) return null;
  const index = game.maps.indexOf(map);
  const changes = game.moments.map(({ reach }) => reach?.[index]);
  if (moment === null) return changes.flatMap((areas) => areas ?? []);
  return changes.slice(0, moment + 1).findLast(Boolean) ?? [];
}
