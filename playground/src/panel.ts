import type { LSPClient } from "@codemirror/lsp-client";

import { coalesce } from "../../editors/vscode/src/preview/coalesce.js";
import type { Game, Source } from "../../web/src/game.js";
import type { ToHost, ToPage } from "../../web/src/messages.js";
import { uriOf } from "./compiler.js";
import type { Editor } from "./editor.js";

/** The preview page in its frame, kept in step with the text and the cursor. */
export class Panel {
  readonly refresh = coalesce(() => this.fetch());
  /** What waits until the page has the game as it is now. */
  private waiting: ToPage[] = [];

  constructor(
    private readonly frame: HTMLIFrameElement,
    private readonly client: LSPClient,
    private readonly editor: Editor,
    reveal: (source: Source) => void,
  ) {
    addEventListener("message", ({ source, data }: MessageEvent<ToHost>) => {
      if (source !== frame.contentWindow) return;
      if (data.type === "ready") this.refresh();
      else if (data.type === "reveal") reveal(data.source);
    });
    frame.src = "page.html";
  }

  follow(): void {
    this.post({ type: "cursor", file: this.editor.path, ...this.editor.cursor });
  }

  play(here: boolean): void {
    this.waiting = [{ type: "play", here }];
    this.refresh();
    this.frame.focus();
  }

  private async fetch(): Promise<void> {
    await this.client.initializing;
    this.client.sync();
    const waiting = this.waiting.splice(0);
    const params = { textDocument: { uri: uriOf(this.editor.path) } };
    const preview = await this.client.request<object, { game: Game; playing: boolean } | null>("mist/preview", params).catch(() => null);
    this.post(preview ? { type: "game", game: preview.game, playing: preview.playing } : { type: "notice", text: "There is no city to show." });
    this.follow();
    for (const message of waiting) this.post(message);
  }

  private post(message: ToPage): void {
    // A sandboxed frame has no origin to name.
    this.frame.contentWindow?.postMessage(message, "*");
  }
}
