import { Camera, type Viewpoint } from "./camera.js";
import type { Area, Diagnostic, Game, GameMap, Point, Puzzle, Route, Source, Spot, Thing, Trail } from "./game.js";
import { around, clamp, placed, tile } from "./geometry.js";
import { host } from "./host.js";
import { openEngine } from "./play/engine.js";
import { Play, type Options } from "./play/play.js";
import { spotlightOf, type Cursor, type Spotlight } from "./spotlight.js";
import { statementAt, wayFrom } from "./tile.js";
import { framesOf, positionOf, WHOLE_STORY, type Frame } from "./timeline.js";
import { bounds, inWorld, NO_GAME, placeAt, placeOf, sourceOf, successors, type Place, type When } from "./world.js";

export type LayerName = "Collision" | "Zones" | "Hidden" | "Sight" | "Reach" | "Sky";

export const ZOOM_STEP = Math.SQRT2;

/** All the maps are shown at first if that leaves them at most this many tiles across, and not in a strip. */
const [WIDEST_OVERVIEW, THINNEST_OVERVIEW] = [300, 5];
/** How many tiles play mode shows along the shorter side, at least. */
const TILES_IN_PLAY = 11;

/** What outlasts a reload, and what Back returns to. */
export interface Memory {
  map: string | undefined;
  viewpoint: Viewpoint;
  layers: LayerName[];
  position: number;
}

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
  dragPicks = host.picks;
  play: Play | undefined;
  options: Options = { wild: true, roam: true, period: "day" };
  frames = [WHOLE_STORY];
  position = 0;
  diagnostic: Diagnostic | undefined;
  spotlight: Spotlight | undefined;
  private cursor: Cursor | undefined;
  /** By the name of its map and the route's place in the list, so that it follows edits. */
  private chosenRoute: { map: string; index: number } | undefined;
  private revealed: Source | undefined;
  /** The frame and the diagnostic that were chosen, which outlast a version of the game that lacks them. */
  private bookmark = WHOLE_STORY;
  private chosen: Diagnostic | "none" | undefined;

  /** `render` is called after what happens in its own time. */
  constructor(private readonly render: () => void) {}

  get frame(): Frame {
    return this.frames[this.position] ?? WHOLE_STORY;
  }

  get when(): When {
    return this.play ? { moment: null, scene: this.play.scene } : this.frame;
  }

  /** The one that is drawn. */
  get puzzle(): { map: GameMap; found: Puzzle; route: Route | undefined } | undefined {
    const map = this.game.maps.find(({ name }) => name === this.chosenRoute?.map);
    return map?.puzzle ? { map, found: map.puzzle, route: map.puzzle.routes[this.chosenRoute?.index ?? 0] } : undefined;
  }

  get memory(): Memory {
    return { map: this.map?.name, viewpoint: this.camera.viewpoint, layers: [...this.layers], position: this.position };
  }

  set memory({ map, viewpoint, layers, position }: Memory) {
    this.map = this.game.maps.find(({ name }) => name === map);
    this.position = clamp(position, 0, this.frames.length - 1);
    this.bookmark = this.frame;
    this.layers.clear();
    for (const layer of layers) this.layers.add(layer);
    // The game may have changed since.
    if (viewpoint.fitted || this.map?.name !== map) this.showMap(this.map);
    else this.camera.viewpoint = viewpoint;
  }

  get hovered(): Place | undefined {
    return this.play ? undefined : this.pointer && placeAt(this.game, this.camera.toWorld(this.pointer));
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
    if (this.pick) this.keepPick(this.pick, pickedMap);
    this.spotlight = this.cursor && spotlightOf(game, this.cursor);
    this.frames = framesOf(game);
    this.position = positionOf(this.frames, this.bookmark, this.position);
    if (landmark && moved) this.camera.track(landmark.area, moved.area);
    else this.open();
    this.diagnostic = this.findChosen();
    if (landmark && moved && game.play.bundle) this.play?.reload(game, game.play.bundle);
    else this.stopPlaying();
  }

  /** From a checkpoint or else a new game, and near a tile if one is given. */
  async startPlaying(checkpoint: number | null, at: Spot | null = null): Promise<void> {
    const { game } = this;
    if (!game.play.bundle) return;
    if (!this.play) {
      const engine = await openEngine(game.play.bundle).catch((error: unknown) => void (this.notice = String(error)));
      if (!engine) {
        this.render();
        return;
      }
      this.stopPlaying();
      this.play = new Play(engine, game, this.options);
      this.camera.scale = clamp(Math.floor(Math.min(...this.camera.size) / TILES_IN_PLAY / 8) * 8, 16, 48);
    }
    this.play.send({ do: "start", checkpoint, at });
    if (this.game.play.bundle) this.play.reload(this.game, this.game.play.bundle);
    this.render();
  }

  /** The picked tile, or else the statement or the map that the editor's cursor is in. */
  here(prefersCursor = false): Spot | null {
    const { pick, spotlight, game } = this;
    if (pick && !prefersCursor) return [game.maps.indexOf(pick.map), ...pick.at];
    const map = spotlight?.map ?? this.map;
    const area = map && (spotlight?.tiles.get(map)?.[0] ?? map.things.find(({ kind }) => kind === "spawn")?.area);
    return area ? [game.maps.indexOf(map), area[0], area[1]] : null;
  }

  /** At the slider's point of the story. */
  playAtCursor(): Promise<void> {
    return this.startPlaying(this.frame.checkpoint, this.here(true));
  }

  stopPlaying(): void {
    if (!this.play) return;
    const map = this.game.maps[this.play.scene?.map ?? -1];
    this.play.close();
    this.play = undefined;
    this.showMap(map);
  }

  /** Lets time pass in the game that is being played. */
  advance(): void {
    this.play?.advance();
    const scene = this.play?.scene;
    const map = scene && this.game.maps[scene.map];
    if (map) this.camera.follow(inWorld({ map, at: [scene.player[0] + 0.5, scene.player[1] + 0.5] }), map.area);
    if (this.play?.running !== this.revealed) this.reveal((this.revealed = this.play?.running));
  }

  /** Goes to something that was looked for. */
  find(map: GameMap, { area: [x, y], source }: Thing): void {
    this.goToPlace({ map, at: [x, y] }, source);
  }

  goToPlace(place: Place | undefined, source: number | null): void {
    if (place) {
      this.goTo(place.map, [tile(place.at)]);
      this.pickTile(place);
    }
    this.reveal(sourceOf(this.game, source));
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
    host.post({ type: "picked", map: map.name, area: areaOf(this.pick) });
  }

  dropPick(): void {
    this.pick = undefined;
    host.post({ type: "dropped" });
  }

  /** Picks a tile, shows its statement, and goes through it if it is a door. */
  click(place: Place): void {
    this.pickTile(place);
    this.reveal(statementAt(this.game, place, this.frame));
    const beyond = wayFrom(this.game, place);
    if (!beyond) return;
    this.pointer = undefined;
    this.showMap(beyond.map);
    this.pickTile(beyond);
  }

  slide(position: number): void {
    this.position = clamp(position, 0, this.frames.length - 1);
    this.bookmark = this.frame;
    const { scene, trails } = this.frame;
    const start = scene && placeOf(this.game, [scene.map, scene.player[0], scene.player[1]]);
    if (!start || (!this.map && this.camera.sees(tile(inWorld(start))))) return;
    const walked = trails.filter(({ map }) => map === scene.map).flatMap(({ tiles }) => tiles);
    this.goTo(start.map, [start.at, ...walked].map(tile));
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

  /** Draws a puzzle with one of its routes, or takes it away if it is drawn. */
  chooseRoute(map: GameMap, index: number): void {
    const isDrawn = this.chosenRoute?.map === map.name && this.chosenRoute.index === index;
    this.chosenRoute = isDrawn ? undefined : { map: map.name, index };
    if (isDrawn) return;
    [this.diagnostic, this.chosen] = [undefined, "none"];
    // A route is for the map as it is written.
    this.slide(0);
    this.goTo(map, []);
  }

  /** The view moves only if the cursor has come to another map, or to tiles that are off the screen. */
  follow(cursor: Cursor): void {
    const hasMoved = JSON.stringify(cursor) !== JSON.stringify(this.cursor);
    const before = this.spotlight?.map;
    this.cursor = cursor;
    this.spotlight = spotlightOf(this.game, cursor);
    const { map, tiles } = this.spotlight;
    if (!map || !hasMoved || this.play) return;
    const areas = tiles.get(map) ?? [[0, 0, map.area[2], map.area[3]]];
    if (map !== before || !areas.some((area) => this.camera.sees(placed(area, map.area)))) this.goTo(map, areas);
  }

  private open(): void {
    const { maps, opening } = this.game;
    const [, , width, height] = bounds(this.game);
    const [long, short] = [Math.max(width, height), Math.min(width, height)];
    const hasOverview = long <= WIDEST_OVERVIEW && (long <= short * THINNEST_OVERVIEW || maps.length < 3);
    this.showMap(maps[opening.map ?? (hasOverview ? -1 : opening.start)]);
    this.position = this.frames.findIndex(({ moment }) => moment === opening.moment);
    this.bookmark = this.frame;
    this.chosen = undefined;
    if (opening.moment !== null) this.layers.add("Reach");
  }

  /** A pick holds only while all of it is on its map. */
  private keepPick(pick: Pick, map: GameMap | undefined): void {
    const [x, y, width, height] = areaOf(pick);
    if (!map || x + width > map.area[2] || y + height > map.area[3]) {
      this.dropPick();
      return;
    }
    this.pick = { ...pick, map };
    if (map.name !== pick.map.name) host.post({ type: "picked", map: map.name, area: areaOf(pick) });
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
    if (source) host.post({ type: "reveal", source });
  }
}
