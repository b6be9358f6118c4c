// The JSON that `src/play_mode/` reads and writes.

import type { Direction, Scene, Spot } from "../game.js";

export interface Settings {
  wild: boolean;
  period: string;
}

export type Command =
  | { do: "start"; checkpoint: number | null; at: Spot | null }
  | { do: "walk" | "face"; dir: Direction }
  | { do: "choose"; option: number }
  | { do: "talk" | "menu" | "tick" | "undo" }
  | ({ do: "set" } & Settings);

export interface Speech {
  speaker: string | null;
  text: string;
}

export type Beat =
  | { type: "scene"; scene: Scene; millis: number }
  | ({ type: "say" } & Speech)
  | { type: "note"; text: string }
  | { type: "action"; id: number }
  | { type: "npc" | "trigger"; map: number; index: number };

export interface Prompt {
  text: string;
  options: [label: string, key: string | null][];
  /** The option that backs out. */
  cancel: number | null;
}

export interface Status {
  done: number[];
  finished: boolean;
  money: number;
  badges: number;
  bag: [item: string, count: number][];
  party: string[];
  boxed: string[];
}

export interface Reply {
  beats: Beat[];
  /** Once the beats have been shown. */
  prompt: Prompt | null;
  status: Status;
}
