import { execFile } from "node:child_process";
import { basename, dirname } from "node:path";
import { commands, Uri, window, workspace } from "vscode";

import type { Report } from "../../../npm/src/report.js";
import { programOrExplain, type Program } from "./binary.js";
import type { Caret } from "./caret.js";
import type { Games } from "./games.js";
import { asText } from "./notification.js";
import { flags } from "./settings.js";

/** Saves the whole game that the current file is in, so that `mistc` can be run on it. */
export async function savedGame(games: Games, caret: Caret, verb: string): Promise<{ program: Program; main: Uri } | undefined> {
  const file = caret.place?.file;
  if (file?.scheme !== "file") {
    void window.showInformationMessage(`Open a .mist file that is saved on disk to ${verb} its game.`);
    return;
  }
  const program = programOrExplain();
  if (!program) return;
  const main = games.mainOf(file);
  const unsaved = workspace.textDocuments.filter(({ uri, isDirty }) => isDirty && games.isIn(main, uri));
  const saved = await Promise.all(unsaved.map(async (document) => document.save()));
  return saved.every(Boolean) ? { program, main } : undefined;
}

export async function compile(games: Games, caret: Caret): Promise<void> {
  const game = await savedGame(games, caret, "compile");
  if (!game) return;
  const { isWritten, outcome, notes } = await run(game.program, game.main);
  for (const note of notes) void window.showInformationMessage(asText(note));
  if (isWritten) void window.showInformationMessage(asText(`mistc ${outcome}`));
  else void explain(outcome);
}

interface Run {
  isWritten: boolean;
  /** What was written, or else what the first error is. */
  outcome: string;
  /** What else happened, such as that an edited city was kept under another name. */
  notes: string[];
}

function run({ command, args, env }: Program, main: Uri): Promise<Run> {
  const name = basename(main.fsPath);
  const options = { cwd: dirname(main.fsPath), env: { ...process.env, ...env }, maxBuffer: Infinity };
  return new Promise((resolve) => {
    execFile(command, [...args, ...flags(), "--format", "json", "--", name], options, (error, json, complaint) => {
      const report = json.startsWith("{") ? (JSON.parse(json) as Report) : undefined;
      const outcome = report ? summary(report, name) : complaint.trim() || (error?.message ?? "");
      resolve({ isWritten: !error, outcome, notes: report?.notes?.map(({ message }) => message) ?? [] });
    });
  });
}

function summary({ diagnostics, playthrough }: Report, name: string): string {
  const [first, ...others] = diagnostics.filter(({ severity }) => severity === "error");
  if (first) {
    const place = [first.file, first.line, first.column].filter(Boolean).join(":");
    return `${place}: ${first.message}${others.length > 0 ? ` (and ${others.length} more)` : ""}`;
  }
  return `wrote ${name.replace(/\.mist$/i, "")}.city.json; story: ${playthrough.replace("_", " ")}`;
}

async function explain(outcome: string): Promise<void> {
  const choice = await window.showErrorMessage(asText(`mistc wrote nothing: ${outcome}`), "Show Problems");
  if (choice) await commands.executeCommand("workbench.panel.markers.view.focus");
}
