import { commands, workspace, type ExtensionContext } from "vscode";

import { Caret } from "./caret.js";
import { compile } from "./compile.js";
import { Games } from "./games.js";
import { Playtest } from "./playtest.js";
import { Preview } from "./preview/preview.js";
import { Server } from "./server.js";
import { showVerdicts } from "./status.js";
import { provideTasks } from "./tasks.js";

let running: Server | undefined;

export function activate(context: ExtensionContext): void {
  const [games, caret] = [new Games(), new Caret()];
  const server = (running = new Server(games));
  const preview = new Preview(server, games, caret);
  const playtest = new Playtest();
  context.subscriptions.push(
    games,
    caret,
    preview,
    playtest,
    showVerdicts(games, caret),
    provideTasks(games),
    commands.registerCommand("mist.compile", () => compile(games, caret)),
    commands.registerCommand("mist.playtest", () => playtest.run(games, caret)),
    commands.registerCommand("mist.preview", () => preview.open()),
    commands.registerCommand("mist.play", () => preview.play(false)),
    commands.registerCommand("mist.playHere", () => preview.play(true)),
    commands.registerCommand("mist.insertPicked", () => preview.insertPicked()),
    commands.registerCommand("mist.restart", () => server.restart()),
    workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("mist.path")) await server.restart();
      else if (change.affectsConfiguration("mist")) await server.sendSettings();
    }),
  );
  void server.restart();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
