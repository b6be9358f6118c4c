// The JSON that `src/preview/page/data.rs` writes. A number that stands for a map, a sprite, a step, a moment or a source
// is its position in the list of that name.

/** In tiles. */
export type Area = [x: number, y: number, width: number, height: number];
export type Point = [x: number, y: number];
export type Spot = [map: number, x: number, y: number];
/** Lines count from 1, and columns from 0 in UTF-16 units. */
export type Position = [line: number, column: number];

export interface Tile {
  x: number;
  y: number;
}

export type Direction = "up" | "down" | "left" | "right";
/** The sprite for each way that someone can face. */
export type Turns = Partial<Record<Direction, number>>;

export interface Game {
  title: string;
  verdict: string;
  meaning: string;
  /** Each is 16 by 16 pixels of RGBA, in base64. */
  sprites: string[];
  maps: GameMap[];
  steps: string[];
  moments: Moment[];
  walkthrough: Stop[];
  /** The world once the walkthrough is over. */
  ending: Stop | null;
  diagnostics: Diagnostic[];
  sources: Source[];
  opening: { map: number | null; moment: number | null; start: number };
  /** `bundle` is for the engine, and holds the checkpoints. `actions` has the source of each. */
  play: { bundle: string | null; player: Turns; actions: (number | null)[] };
}

/** What is to be seen on the player's map. */
export interface Scene {
  map: number;
  player: [x: number, y: number, facing: Direction];
  npcs: [npc: number, x: number, y: number, facing: Direction][];
  /** The steps whose gates are closed. */
  gates: number[];
  triggers: number[];
  sight: Tile[];
}

/** A statement. */
export interface Source {
  file: string;
  start: Position;
  end: Position;
  /** Its first line. */
  text: string;
}

export interface GameMap {
  name: string;
  title: string;
  /** Its place among the other maps. */
  area: Area;
  source: number | null;
  /** Row by row. */
  terrain: [sprite: number, count: number][];
  /** Weather, the time of day, and the darkness round the spawn. */
  sky: { area: Area; sprite: number; dark: boolean }[];
  solid: Area[];
  zones: Zone[];
  things: Thing[];
  /** In the order that they were painted. */
  strokes: [source: number, areas: Area[]][];
  puzzle: Puzzle | null;
}

/** What `mistc solve` finds. */
export interface Puzzle {
  routes: Route[];
  /** Where a slide can end. */
  stops: Tile[];
  /** The boulders, rocks and trees that no solution needs. */
  unneeded: Tile[];
}

/** A way through a puzzle, or into a jam. */
export interface Route {
  kind: "solved" | "impossible" | "undecided" | "jam";
  text: string;
  from: Tile;
  to: Tile | null;
  trail: Tile[];
  /** Each from the tile that the boulder is on. */
  pushes: (Tile & { dir: Direction })[];
}

export interface Zone {
  name: string;
  color: number;
  areas: Area[];
}

export type Kind = "spawn" | "door" | "exit" | "gate" | "trigger" | "person" | "item" | "obstacle" | "sign" | "mark";

export interface Thing {
  kind: Kind;
  area: Area;
  text: string;
  /** What players know it as. */
  title: string | null;
  sprite: number | null;
  /** Whether its sprite marks something that a player does not see. */
  hidden: boolean;
  turns: Turns;
  /** What a scene calls it, if it is one of these. */
  npc: number | null;
  trigger: number | null;
  gate: number | null;
  /** The moments at which it goes or comes back. It starts out there. */
  presence: number[];
  /** The moments at which it starts or stops watching. */
  watch: number[];
  to: Spot | null;
  sight: Tile[];
  source: number | null;
}

export interface Moment {
  /** The step that was done last. */
  after: number | null;
  done: number[];
  checkpoint: number;
  /** Only of the maps where it differs from the moment before. `null` if it would take too long to say. */
  reach: Partial<Record<number, Area[]>> | null;
}

export interface Trail {
  map: number;
  tiles: Point[];
}

/** One instruction of the walkthrough. */
export interface Stop {
  text: string;
  trails: Trail[];
  /** All three are from before it is done. */
  moment: number;
  checkpoint: number;
  scene: Scene;
}

export interface Diagnostic {
  code: string;
  severity: string;
  message: string;
  help: string | null;
  at: Spot | null;
  source: number | null;
  related: { message: string; at: Spot | null; source: number | null }[];
  trace: string[];
  trails: Trail[];
  /** Just before the mistake that cannot be taken back. */
  checkpoint: number | null;
}
