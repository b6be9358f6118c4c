import { Camera } from "./camera.js";
import type { Area, Diagnostic, Game, GameMap, Point, Source, Trail } from "./game.js";
import { around, clamp, placed, tile } from "./geometry.js";
import { host } from "./host.js";
import { spotlightOf, type Cursor, type Spotlight } from "./spotlight.js";
import { statementAt, wayFrom } from "./tile.js";
import { framesOf, positionOf, WHOLE_STORY, type Frame } from "./timeline.js";
import { bounds, inWorld, NO_GAME, placeAt, placeOf, sourceOf, successors, type Place } from "./world.js";

export type LayerName = "Collision" | "Zones" | "Hidden" | "Sight" | "Reach" | "Sky";

export const ZOOM_STEP = Math.SQRT2;

/** A rectangle, from the corner where it was begun to `at`. */
export interface Pick extends Place {
  from: Point;
}

export function areaOf({ from, at }: Pick): Area {
  return around(tile(from), tile(at));
}

/** All that the page remembers, and what can be done to it. Whoever calls a method then has the page drawn. */
export class Viewer {
  readonly camera = new Camera();
  readonly layers = new Set<LayerName>(["Sky"]);
  game = NO_GAME;
  isPlaying = false;
  notice: string | undefined;
  /** The map that was last gone to, unless all are shown. */
  map: GameMap | undefined;
  /** On the screen, while it and not the keyboard was used last. */
  pointer: Point | undefined;
  pick: Pick | undefined;
  dragPicks = host !== undefined;
  frames = [WHOLE_STORY];
  position = 0;
  diagnostic: Diagnostic | undefined;
  spotlight: Spotlight | undefined;
  private cursor: Cursor | undefined;
  /** The frame and the diagnostic that were chosen, which outlast a version of the game that lacks them. */
  private bookmark = WHOLE_STORY;
  private chosen: Diagnostic | "none" | undefined;

  get frame(): Frame {
    return this.frames[this.position] ?? WHOLE_STORY;
  }

  get hovered(): Place | undefined {
    return this.pointer && placeAt(this.game, this.camera.toWorld(this.pointer));
  }

  /** Shows a game, or a newer version of the one on show from the same point of view. */
  load(game: Game, isPlaying = false): void {
    const { maps } = this.game;
    const again = successors(this.game, game);
    const landmark = [this.map, ...maps.filter(({ area }) => this.camera.sees(area)), ...maps].find(again);
    const [moved, pickedMap] = [again(landmark), again(this.pick?.map)];
    this.game = game;
    this.isPlaying = isPlaying;
    this.notice = undefined;
    this.map = again(this.map);
    if (this.pick && pickedMap) this.pick = { ...this.pick, map: pickedMap };
    else if (this.pick) this.dropPick();
    this.spotlight = this.cursor && spotlightOf(game, this.cursor);
    this.frames = framesOf(game);
    this.position = positionOf(this.frames, this.bookmark, this.position);
    if (landmark && moved) this.camera.track(landmark.area, moved.area);
    else this.open();
    this.diagnostic = this.findChosen();
  }

  showMap(map: GameMap | undefined): void {
    this.map = map;
    this.camera.fit(map?.area ?? bounds(this.game));
  }

  toggle(layer: LayerName): void {
    if (!this.layers.delete(layer)) this.layers.add(layer);
  }

  /** `from` is the other corner of a rectangle. */
  pickTile({ map, at }: Place, from?: Point): void {
    const inside: Point = [clamp(at[0], 0, map.area[2] - 1), clamp(at[1], 0, map.area[3] - 1)];
    this.pick = { map, at: inside, from: from ?? inside };
    this.map = map;
    host?.post({ type: "picked", map: map.name, area: areaOf(this.pick) });
  }

  dropPick(): void {
    this.pick = undefined;
    host?.post({ type: "dropped" });
  }

  /** Picks a tile, shows its statement, and goes through it if it is a door. */
  click(place: Place): void {
    this.pickTile(place);
    this.reveal(statementAt(this.game, place, this.frame.moment));
    const beyond = wayFrom(this.game, place);
    if (!beyond) return;
    this.pointer = undefined;
    this.showMap(beyond.map);
    this.pickTile(beyond);
  }

  slide(position: number): void {
    this.position = clamp(position, 0, this.frames.length - 1);
    this.bookmark = this.frame;
    this.showTrails(this.frame.trails);
  }

  /** Opens a diagnostic and goes to it, or closes it if it is open. */
  choose(diagnostic: Diagnostic): void {
    this.diagnostic = diagnostic === this.diagnostic ? undefined : diagnostic;
    this.chosen = this.diagnostic ?? "none";
    if (!this.diagnostic) return;
    const place = placeOf(this.game, diagnostic.at);
    if (place) this.goTo(place.map, [tile(place.at)]);
    else this.showTrails(diagnostic.trails);
    this.reveal(sourceOf(this.game, diagnostic.source));
  }

  /** The view moves only if the cursor has come to another map, or to tiles that are off the screen. */
  follow(cursor: Cursor): void {
    const hasMoved = JSON.stringify(cursor) !== JSON.stringify(this.cursor);
    const before = this.spotlight?.map;
    this.cursor = cursor;
    this.spotlight = spotlightOf(this.game, cursor);
    const { map, tiles } = this.spotlight;
    if (!map || !hasMoved) return;
    const areas = tiles.get(map) ?? [[0, 0, map.area[2], map.area[3]]];
    if (map !== before || !areas.some((area) => this.camera.sees(placed(area, map.area)))) this.goTo(map, areas);
  }

  private open(): void {
    const { maps, opening } = this.game;
    this.showMap(opening.map === null ? undefined : maps[opening.map]);
    this.position = this.frames.findIndex(({ moment }) => moment === opening.moment);
    this.bookmark = this.frame;
    this.chosen = undefined;
    if (opening.moment !== null) this.layers.add("Reach");
  }

  /** Until one is chosen, the first with a route is open. */
  private findChosen(): Diagnostic | undefined {
    const { chosen, game } = this;
    if (chosen === "none") return undefined;
    const same = game.diagnostics.find(({ code, message }) => code === chosen?.code && message === chosen.message);
    return same ?? game.diagnostics.find(({ trails }) => trails.length > 0);
  }

  /** Keeps the zoom while it stays on one map. */
  private goTo(map: GameMap, areas: Area[]): void {
    if (map !== this.map || !this.camera.sees(map.area)) this.showMap(map);
    else if (areas.length > 0) this.camera.include(placed(areas.reduce(around), map.area));
  }

  /** Goes to where they end, unless all the maps are on show. */
  private showTrails(trails: Trail[]): void {
    const last = trails.at(-1);
    const end = last?.tiles.at(-1);
    const place = last && end && placeOf(this.game, [last.map, ...end]);
    if (!place || (!this.map && this.camera.sees(tile(inWorld(place))))) return;
    this.goTo(place.map, [tile(place.at)]);
  }

  private reveal(source: Source | undefined): void {
    if (source) host?.post({ type: "reveal", source });
  }
}
