// What there is to know of one tile.

import type { Game, Source, Thing, Tile } from "./game.js";
import { contains, covers } from "./geometry.js";
import { inWorld, placeOf, reachOf, sourceOf, thingsOf, watchersOf, type Place, type When } from "./world.js";

/** From the top down. Marks come last, since nothing shows them. */
function thingsAt(game: Game, { map, at }: Place, when: When): Thing[] {
  const things = thingsOf(game, map, when).filter(({ area }) => contains(area, at));
  return things.reverse().sort((a, b) => Number(a.kind === "mark") - Number(b.kind === "mark"));
}

export function factsAt(game: Game, place: Place, when: When): string[] {
  const { moment } = when;
  const { map, at } = place;
  const reach = reachOf(game, map, moment);
  const isHere = ({ x, y }: Tile) => x === at[0] && y === at[1];
  const watchers = watchersOf(map, moment).filter(({ sight }) => sight.some(isHere));
  return [
    ...thingsAt(game, place, when).map(({ text }) => text),
    ...map.zones.filter(({ areas }) => covers(areas, at)).map(({ name }) => `zone ${name}`),
    ...watchers.map(({ text }) => `seen by ${text}`),
    ...(map.puzzle?.stops.some(isHere) ? ["a slide stops here"] : []),
    ...(map.puzzle?.unneeded.some(isHere) ? ["no solution needs it"] : []),
    ...(covers(map.solid, at) ? ["solid"] : []),
    ...(reach ? [covers(reach, at) ? "in reach" : "out of reach"] : []),
  ];
}

/** The statement of what stands there, or else the last that painted there, or else the map's. */
export function statementAt(game: Game, place: Place, when: When): Source | undefined {
  const { map, at } = place;
  const thing = thingsAt(game, place, when).find(({ source }) => source !== null && source !== map.source);
  const stroke = map.strokes.findLast(([, areas]) => covers(areas, at));
  return sourceOf(game, thing?.source ?? stroke?.[0] ?? map.source);
}

/** Where a door leads, or an exit whose far side is not drawn next to it. */
export function wayFrom(game: Game, place: Place): Place | undefined {
  const way = place.map.things.find(({ area, to }) => to && contains(area, place.at));
  const to = way && placeOf(game, way.to);
  if (!to || way.kind === "door") return to;
  const [x, y, width, height] = way.area;
  const [left, top] = inWorld({ map: place.map, at: [x, y] });
  return contains([left - 1, top - 1, width + 2, height + 2], inWorld(to)) ? undefined : to;
}
