import { window } from "vscode";

import type { Caret } from "../caret.js";
import type { Games } from "../games.js";
import type { Server } from "../server.js";
import { spell } from "./area.js";
import { Panel } from "./panel.js";

/** The commands of the preview, which has one panel at most. */
export class Preview {
  private panel: Panel | undefined;

  constructor(
    private readonly server: Server,
    private readonly games: Games,
    private readonly caret: Caret,
  ) {}

  open(): void {
    if (this.panel) {
      this.panel.view.reveal(undefined, true);
    } else if (this.caret.place) {
      this.panel = new Panel(this.server, this.games, this.caret);
      this.panel.view.onDidDispose(() => (this.panel = undefined));
    } else {
      void window.showInformationMessage("Open a .mist file to see its game.");
    }
  }

  async insertPicked(): Promise<void> {
    const area = this.panel?.picked;
    if (!area) {
      void window.showInformationMessage("First click a tile or drag a rectangle in the Mist preview.");
      return;
    }
    const editor = await this.caret.focus();
    if (!editor) return;
    const { document, selection } = editor;
    const before = document.lineAt(selection.start).text.slice(0, selection.start.character);
    const after = document.lineAt(selection.end).text.slice(selection.end.character);
    await editor.edit((edit) => {
      // Unlike `replace`, this leaves the cursor after the new text.
      edit.delete(selection);
      edit.insert(selection.end, spell(area, before, after));
    });
  }

  dispose(): void {
    this.panel?.view.dispose();
  }
}
