import { Disposable, Uri, ViewColumn, window, workspace } from "vscode";

import page from "../../../../web/dist/page.html";
import type { Area } from "../../../../web/src/game.js";
import type { ToHost, ToPage } from "../../../../web/src/messages.js";
import { isMist, type Caret } from "../caret.js";
import type { Games } from "../games.js";
import type { Server } from "../server.js";
import { coalesce } from "./coalesce.js";
import { Spotlight } from "./spotlight.js";

/** The page in a webview, kept in step with the text and the cursor. */
export class Panel {
  picked: Area | undefined;
  readonly view = window.createWebviewPanel(
    "mist.preview",
    "Mist Preview",
    { viewColumn: ViewColumn.Beside, preserveFocus: true },
    // Kept alive, so that the zoom and the layers outlast a look at another tab.
    { enableScripts: true, localResourceRoots: [], retainContextWhenHidden: true },
  );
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

  constructor(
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
    this.view.webview.html = page;
  }

  private async take(message: ToHost): Promise<void> {
    if (message.type === "ready") {
      this.isListening = this.owesCursor = true;
      this.outdate();
    } else if (message.type === "picked") {
      this.picked = message.area;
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
    const editor = window.activeTextEditor;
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
  }

  private async sendGame(file: Uri): Promise<void> {
    this.isStale = false;
    this.asked = file.toString();
    try {
      const preview = await this.server.preview(file);
      if (preview) {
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
