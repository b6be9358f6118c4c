import { ViewColumn, window, type WebviewPanel } from "vscode";

import type { Caret } from "../caret.js";
import type { Games } from "../games.js";
import { asText } from "../notification.js";
import type { Server } from "../server.js";
import { spell } from "./area.js";
import { Panel } from "./panel.js";

const VIEW_TYPE = "mist.preview";

/** The commands of the preview, which has one panel at most. */
export class Preview {
  private panel: Panel | undefined;
  private readonly restorer = window.registerWebviewPanelSerializer(VIEW_TYPE, {
    deserializeWebviewPanel: (view) => Promise.resolve(view).then((own) => this.adopt(own)),
  });

  constructor(
    private readonly server: Server,
    private readonly games: Games,
    private readonly caret: Caret,
  ) {}

  open(preserveFocus = true): void {
    if (this.panel) {
      this.panel.view.reveal(undefined, preserveFocus);
    } else if (this.caret.place) {
      // Kept alive, so that a game in progress outlasts a look at another tab.
      const options = { retainContextWhenHidden: true };
      this.adopt(window.createWebviewPanel(VIEW_TYPE, "Mist Preview", { viewColumn: ViewColumn.Beside, preserveFocus }, options));
    } else {
      void window.showInformationMessage("Open a .mist file to see its game.");
    }
  }

  play(here: boolean): void {
    this.open(false);
    this.panel?.play(here);
  }

  async insertPicked(): Promise<void> {
    const picked = this.panel?.picked;
    if (!picked) {
      void window.showInformationMessage("First click a tile or drag a rectangle in the Mist preview.");
      return;
    }
    const editor = await this.caret.focus();
    if (!editor) return;
    const map = this.panel?.mapAt(editor.document.uri, editor.selection.active);
    if (map !== undefined && map !== picked.map) {
      // A warp or a door may well name a tile of another map.
      const message = asText(`This was picked on ${picked.map}, and the cursor is in ${map}.`);
      if (!(await window.showWarningMessage(message, "Insert Anyway"))) return;
    }
    const { document, selection } = editor;
    const before = document.lineAt(selection.start).text.slice(0, selection.start.character);
    const after = document.lineAt(selection.end).text.slice(selection.end.character);
    await editor.edit((edit) => {
      // Unlike `replace`, this leaves the cursor after the new text.
      edit.delete(selection);
      edit.insert(selection.end, spell(picked.area, before, after));
    });
  }

  dispose(): void {
    // The panel is left open, so that VS Code brings it back with the window.
    this.restorer.dispose();
  }

  private adopt(view: WebviewPanel): void {
    if (this.panel) {
      view.dispose();
      return;
    }
    this.panel = new Panel(view, this.server, this.games, this.caret);
    view.onDidDispose(() => (this.panel = undefined));
  }
}
