import { OverviewRulerLane, Range, TextEditorRevealType, ThemeColor, window, type Uri, type ViewColumn } from "vscode";

import type { Source } from "../../../../web/src/game.js";

/** Shows a statement without moving the cursor, which marks where a picked area is to go. */
export class Spotlight {
  private readonly style = window.createTextEditorDecorationType({
    backgroundColor: new ThemeColor("editor.findMatchHighlightBackground"),
    overviewRulerColor: new ThemeColor("editorOverviewRuler.findMatchForeground"),
    overviewRulerLane: OverviewRulerLane.Center,
  });

  async show(file: Uri, { start, end }: Source, viewColumn: ViewColumn | undefined): Promise<void> {
    const editor = await window.showTextDocument(file, { viewColumn, preserveFocus: true });
    const range = new Range(start[0] - 1, start[1], end[0] - 1, end[1]);
    this.clear();
    editor.setDecorations(this.style, [range]);
    editor.revealRange(range, TextEditorRevealType.InCenterIfOutsideViewport);
  }

  clear(): void {
    for (const editor of window.visibleTextEditors) editor.setDecorations(this.style, []);
  }

  dispose(): void {
    this.style.dispose();
  }
}
