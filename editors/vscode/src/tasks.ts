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

import { program, programOrExplain, type Program } from "./binary.js";
import type { Games } from "./games.js";
import { flags } from "./settings.js";

const TYPE = "mistc";

interface Definition extends TaskDefinition {
  file: string;
  args?: string[];
}

/** Offers a task for each game in the workspace that has a file open, and runs those of `tasks.json`. */
export function provideTasks(games: Games): Disposable {
  return tasks.registerTaskProvider(TYPE, {
    provideTasks() {
      const binary = program();
      return binary ? games.mainFiles().flatMap((main) => taskOfGame(binary, main) ?? []) : [];
    },
    resolveTask({ definition, scope }) {
      const binary = programOrExplain();
      return binary ? task(binary, definition as Definition, scope ?? TaskScope.Workspace, ["$mistc"]) : undefined;
    },
  });
}

function taskOfGame(binary: Program, main: Uri): Task | undefined {
  const folder = workspace.getWorkspaceFolder(main);
  if (!folder) return undefined;
  // The server reports the problems of an open game already.
  return task(binary, { type: TYPE, file: relative(folder.uri.fsPath, main.fsPath).replaceAll("\\", "/") }, folder, []);
}

function task(binary: Program, definition: Definition, scope: NonNullable<Task["scope"]>, matchers: string[]): Task {
  // mistc refuses a flag that is given twice.
  const own = definition.args ?? [];
  const args = ["--format", "short", ...flags().filter((flag) => !own.includes(flag)), ...own, "--", definition.file];
  const execution = new ProcessExecution(binary.command, [...binary.args, ...args], { env: binary.env });
  const made = new Task(definition, scope, `compile ${definition.file}`, TYPE, execution, matchers);
  made.group = TaskGroup.Build;
  made.presentationOptions = { clear: true };
  return made;
}
