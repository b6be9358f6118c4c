import { Disposable, Uri, window, workspace, type Position, type WebviewPanel } from "vscode";

import page from "../../../../web/dist/page.html";
import type { Area, Game } from "../../../../web/src/game.js";
import type { ToHost, ToPage } from "../../../../web/src/messages.js";
import { spotlightOf } from "../../../../web/src/spotlight.js";
import { isMist, type Caret } from "../caret.js";
import type { Games } from "../games.js";
import type { Server } from "../server.js";
import { coalesce } from "./coalesce.js";
import { Spotlight } from "./spotlight.js";

/** The page in a webview, kept in step with the text and the cursor. */
export class Panel {
  picked: { map: string; area: Area } | undefined;
  private game: Game | undefined;
  private readonly spotlight = new Spotlight();
  private readonly refresh = coalesce(() => this.fetch());
  /** Of the game on show, by the page's names for them. */
  private files = new Map<string, Uri>();
  /** The file whose game was last asked for. */
  private asked: string | undefined;
  private isListening = false;
  private isStale = true;
  /** The page needs the cursor again once it has the game that the cursor's position refers to. */
  private owesCursor = true;
  private owesPlay: ToPage | undefined;

  constructor(
    readonly view: WebviewPanel,
    private readonly server: Server,
    games: Games,
    private readonly caret: Caret,
  ) {
    const listeners = Disposable.from(
      this.spotlight,
      this.view.webview.onDidReceiveMessage((message: ToHost) => this.take(message)),
      this.view.onDidChangeViewState(() => this.refresh()),
      games.onDidChange(() => this.outdate()),
      caret.onDidMove(() => this.follow()),
      workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        if (contentChanges.length > 0 && this.nameOf(document.uri) !== undefined) this.outdate();
      }),
    );
    this.view.onDidDispose(() => {
      this.isListening = false;
      listeners.dispose();
    });
    this.view.webview.options = { enableScripts: true, localResourceRoots: [] };
    this.view.webview.html = page;
  }

  /** Once the page has the game and the cursor. */
  play(here: boolean): void {
    this.owesPlay = { type: "play", here };
    this.refresh();
  }

  /** The name of the map that a place in the source belongs to, if it belongs to one. */
  mapAt(uri: Uri, { line, character }: Position): string | undefined {
    const file = this.nameOf(uri);
    return this.game && file !== undefined ? spotlightOf(this.game, { file, line: line + 1, column: character }).map?.name : undefined;
  }

  private async take(message: ToHost): Promise<void> {
    if (message.type === "ready") {
      this.isListening = this.owesCursor = true;
      this.picked = undefined;
      this.outdate();
    } else if (message.type === "picked") {
      this.picked = message;
    } else if (message.type === "dropped") {
      this.picked = undefined;
    } else {
      const file = this.files.get(message.source.file);
      if (file) await this.spotlight.show(file, message.source, this.caret.place?.column);
    }
  }

  private outdate(): void {
    this.isStale = true;
    this.refresh();
  }

  private follow(): void {
    const editor = window.activeTextEditor ?? (this.asked === undefined ? this.caret.editor : undefined);
    if (!editor || !isMist(editor)) return;
    this.spotlight.clear();
    this.owesCursor = true;
    const { uri } = editor.document;
    if (this.nameOf(uri) === undefined && uri.toString() !== this.asked) this.outdate();
    else this.refresh();
  }

  private async fetch(): Promise<void> {
    if (!this.isListening || !this.view.visible || !this.caret.place) return;
    if (this.isStale) await this.sendGame(this.caret.place.file);
    if (this.owesCursor && !this.isStale) this.sendCursor();
    if (this.owesPlay && !this.isStale) {
      this.post(this.owesPlay);
      this.owesPlay = undefined;
    }
  }

  private async sendGame(file: Uri): Promise<void> {
    this.isStale = false;
    this.asked = file.toString();
    try {
      const preview = await this.server.preview(file);
      if (preview && !("play" in preview.game)) {
        this.post({ type: "notice", text: "This mistc is older than the extension. Update it, or remove it to use the extension's own." });
      } else if (preview) {
        this.game = preview.game;
        this.files = new Map(Object.entries(preview.files).map(([name, uri]) => [name, Uri.parse(uri)]));
        this.post({ type: "game", game: preview.game, playing: preview.playing });
      } else {
        this.post({ type: "notice", text: "There is no city to show." });
      }
    } catch (error) {
      this.post({ type: "notice", text: error instanceof Error ? error.message : String(error) });
    }
  }

  private sendCursor(): void {
    const place = this.caret.place;
    const file = place && this.nameOf(place.file);
    if (!place || file === undefined) return;
    const { line, character } = place.selection.active;
    this.owesCursor = false;
    this.post({ type: "cursor", file, line: line + 1, column: character });
  }

  private nameOf(file: Uri): string | undefined {
    return [...this.files].find(([, uri]) => uri.toString() === file.toString())?.[0];
  }

  private post(message: ToPage): void {
    if (this.isListening) void this.view.webview.postMessage(message);
  }
}
