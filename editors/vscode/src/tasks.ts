import { relative } from "node:path";
import {
  ProcessExecution,
  Task,
  TaskGroup,
  tasks,
  TaskScope,
  workspace,
  type Disposable,
  type TaskDefinition,
  type Uri,
} from "vscode";

import { binaryOrExplain } from "./binary.js";
import type { Games } from "./games.js";
import { locate } from "./locate.js";
import { flags, settings } from "./settings.js";

const TYPE = "mistc";

interface Definition extends TaskDefinition {
  file: string;
  args?: string[];
}

/** Offers a task for each game in the workspace that has had a file open, and runs those of `tasks.json`. */
export function provideTasks(games: Games): Disposable {
  return tasks.registerTaskProvider(TYPE, {
    provideTasks() {
      const binary = locate(settings().path);
      return binary ? games.mainFiles().flatMap((main) => taskOfGame(binary, main) ?? []) : [];
    },
    resolveTask({ definition, scope }) {
      const binary = binaryOrExplain();
      return binary ? task(binary, definition as Definition, scope ?? TaskScope.Workspace) : undefined;
    },
  });
}

function taskOfGame(binary: string, main: Uri): Task | undefined {
  const folder = workspace.getWorkspaceFolder(main);
  if (!folder) return undefined;
  return task(binary, { type: TYPE, file: relative(folder.uri.fsPath, main.fsPath).replaceAll("\\", "/") }, folder);
}

function task(binary: string, definition: Definition, scope: NonNullable<Task["scope"]>): Task {
  // mistc refuses a flag that is given twice.
  const own = definition.args ?? [];
  const args = ["--format", "short", ...flags().filter((flag) => !own.includes(flag)), ...own, "--", definition.file];
  const made = new Task(definition, scope, `compile ${definition.file}`, TYPE, new ProcessExecution(binary, args), "$mistc");
  made.group = TaskGroup.Build;
  made.presentationOptions = { clear: true };
  return made;
}
