// What `mistc lsp` says beyond the Language Server Protocol.

import { NotificationType, RequestType, type TextDocumentIdentifier } from "vscode-languageclient/node";

import type { Game } from "../../../web/src/game.js";

export interface Verdict {
  /** A URI, like each of `files`. */
  main: string;
  files: string[];
  verdict: string;
  meaning: string;
}

export interface GamePreview {
  game: Game;
  /** URIs, by the names that `game` has for them. */
  files: Record<string, string>;
  playing: boolean;
}

export const VERDICT = new NotificationType<Verdict>("mist/verdict");
export const PREVIEW = new RequestType<{ textDocument: TextDocumentIdentifier }, GamePreview | null, void>("mist/preview");
