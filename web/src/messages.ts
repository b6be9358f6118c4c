// What the page and an editor that hosts it say to each other.

import type { Area, Game, Source } from "./game.js";

export type ToHost =
  /** The page is listening, and has no game yet. */
  | { type: "ready" }
  /** Show this statement. */
  | { type: "reveal"; source: Source }
  /** A tile or a rectangle was picked, on the map of this name. */
  | { type: "picked"; map: string; area: Area }
  /** Nothing is picked any more. */
  | { type: "dropped" };

export type ToPage =
  /** `playing` says that the playthrough is still running, so the verdict and the walkthrough are yet to come. */
  | { type: "game"; game: Game; playing: boolean }
  /** Lines count from 1, and columns from 0 in UTF-16 units. */
  | { type: "cursor"; file: string; line: number; column: number }
  /** Starts play mode, at the cursor or with a new game. */
  | { type: "play"; here: boolean }
  /** Shown over the last game until the next one comes. */
  | { type: "notice"; text: string };
