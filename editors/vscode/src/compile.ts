import { relative } from "node:path";
import {
  ProcessExecution,
  Task,
  TaskGroup,
  TaskScope,
  tasks,
  Uri,
  window,
  workspace,
  type TaskDefinition,
  type TaskProvider,
} from "vscode";

import { binaryOrExplain } from "./binary.js";
import type { Caret } from "./caret.js";
import type { Games } from "./games.js";
import { locate } from "./locate.js";
import { settings } from "./settings.js";

export const TASK_TYPE = "mistc";

interface Definition extends TaskDefinition {
  file: string;
  args?: string[];
}

/** Compiles the whole game that the current file is in. */
export async function compile(games: Games, caret: Caret): Promise<void> {
  const file = caret.place?.file;
  if (file?.scheme !== "file") {
    void window.showInformationMessage("Open a .mist file that is saved on disk to compile its game.");
    return;
  }
  const binary = binaryOrExplain();
  if (!binary) return;
  const game = games.of(file) ?? { main: file.toString(), files: [file.toString()] };
  const files = new Set(game.files.map((uri) => Uri.parse(uri).toString()));
  const unsaved = workspace.textDocuments.filter(({ uri, isDirty }) => isDirty && files.has(uri.toString()));
  const saved = await Promise.all(unsaved.map(async (document) => document.save()));
  if (saved.every(Boolean)) await tasks.executeTask(taskOfGame(binary, Uri.parse(game.main)));
}

/** Offers a task for each game that has had a file open, and runs those of `tasks.json`. */
export function taskProvider(games: Games): TaskProvider {
  return {
    provideTasks() {
      const binary = locate(settings().path);
      const onDisk = games.mainFiles().filter(({ scheme }) => scheme === "file");
      return binary ? onDisk.map((main) => taskOfGame(binary, main)) : [];
    },
    resolveTask({ definition, scope }) {
      const binary = binaryOrExplain();
      return binary ? task(binary, definition as Definition, scope ?? TaskScope.Workspace) : undefined;
    },
  };
}

function taskOfGame(binary: string, main: Uri): Task {
  const folder = workspace.getWorkspaceFolder(main);
  const file = folder ? relative(folder.uri.fsPath, main.fsPath).replaceAll("\\", "/") : main.fsPath;
  return task(binary, { type: TASK_TYPE, file }, folder ?? TaskScope.Workspace);
}

function task(binary: string, definition: Definition, scope: NonNullable<Task["scope"]>): Task {
  const { advice, allowOutside } = settings();
  const flags = [...(advice ? ["--advice"] : []), ...(allowOutside ? ["--allow-outside"] : [])];
  const own = definition.args ?? [];
  const args = ["--format", "short", ...flags.filter((flag) => !own.includes(flag)), ...own, "--", definition.file];
  const made = new Task(definition, scope, `compile ${definition.file}`, TASK_TYPE, new ProcessExecution(binary, args), "$mistc");
  made.group = TaskGroup.Build;
  made.presentationOptions = { clear: true };
  return made;
}
