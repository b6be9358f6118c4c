import { Disposable, StatusBarAlignment, ThemeColor, window } from "vscode";

import { isMist, type Caret } from "./caret.js";
import type { Games } from "./games.js";

const LOOKS: Partial<Record<string, { icon: string; background?: string }>> = {
  playing: { icon: "loading~spin" },
  safe: { icon: "check" },
  softlock: { icon: "warning", background: "statusBarItem.warningBackground" },
  undecided: { icon: "question", background: "statusBarItem.warningBackground" },
  unfinishable: { icon: "error", background: "statusBarItem.errorBackground" },
};

/** Keeps the playthrough's verdict on the current game in the status bar. */
export function showVerdicts(games: Games, caret: Caret): Disposable {
  const item = window.createStatusBarItem("verdict", StatusBarAlignment.Left);
  item.name = "Mist Playthrough";
  item.command = "workbench.actions.view.problems";
  const update = () => {
    const isElsewhere = window.activeTextEditor ? !isMist(window.activeTextEditor) : !caret.editor;
    const game = caret.place && games.of(caret.place.file);
    if (!game || isElsewhere) {
      item.hide();
      return;
    }
    const { icon, background } = LOOKS[game.verdict] ?? { icon: "circle-slash" };
    item.text = `$(${icon}) Story: ${game.verdict.replace("_", " ")}`;
    item.tooltip = game.meaning;
    item.backgroundColor = background ? new ThemeColor(background) : undefined;
    item.show();
  };
  return Disposable.from(item, games.onDidChange(update), caret.onDidMove(update));
}
