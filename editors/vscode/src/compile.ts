import { execFile } from "node:child_process";
import { basename, dirname } from "node:path";
import { commands, Uri, window, workspace } from "vscode";

import { binaryOrExplain } from "./binary.js";
import type { Caret } from "./caret.js";
import type { Games } from "./games.js";
import { flags } from "./settings.js";

/** Saves and compiles the whole game that the current file is in. */
export async function compile(games: Games, caret: Caret): Promise<void> {
  const file = caret.place?.file;
  if (file?.scheme !== "file") {
    void window.showInformationMessage("Open a .mist file that is saved on disk to compile its game.");
    return;
  }
  const binary = binaryOrExplain();
  if (!binary) return;
  const main = games.mainOf(file);
  const unsaved = workspace.textDocuments.filter(({ uri, isDirty }) => isDirty && games.isIn(main, uri));
  const saved = await Promise.all(unsaved.map(async (document) => document.save()));
  if (!saved.every(Boolean)) return;
  const { isWritten, outcome, notes } = await run(binary, main);
  // A notification turns `[text](command:…)` into a link, and a note can hold an author's words.
  for (const note of notes) void window.showInformationMessage(note.replaceAll("](", "] ("));
  if (isWritten) void window.showInformationMessage(`mistc ${outcome}`);
  else void explain(outcome);
}

interface Run {
  isWritten: boolean;
  /** The report's last line: what was written, or else how much is wrong. */
  outcome: string;
  /** What else happened, such as that an edited city was kept under another name. */
  notes: string[];
}

const NOTE = "note: ";

function run(binary: string, main: Uri): Promise<Run> {
  const args = [...flags(), "--color", "never", "--", basename(main.fsPath)];
  return new Promise((resolve) => {
    execFile(binary, args, { cwd: dirname(main.fsPath), maxBuffer: Infinity }, (error, _, report) => {
      const lines = report.trim().split("\n");
      const outcome = lines.at(-1) ?? "";
      const notes = lines.filter((line) => line.startsWith(NOTE)).map((line) => line.slice(NOTE.length));
      resolve({ isWritten: !error, outcome: outcome === "" && error ? error.message : outcome, notes });
    });
  });
}

async function explain(outcome: string): Promise<void> {
  const choice = await window.showErrorMessage(`mistc wrote nothing: ${outcome}`, "Show Problems");
  if (choice) await commands.executeCommand("workbench.panel.markers.view.focus");
}
