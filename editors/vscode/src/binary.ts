import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { commands, window } from "vscode";

import { version } from "../package.json";
import { locate } from "./locate.js";
import { settings } from "./settings.js";

/** A way to run mistc. */
export interface Program {
  command: string;
  /** Those that come before mistc's own. */
  args: string[];
  env: Record<string, string>;
}

/** The npm package, run by the Node that VS Code is made of. */
const BUNDLED: Program = { command: process.execPath, args: [join(__dirname, "mistc/cli.mjs")], env: { ELECTRON_RUN_AS_NODE: "1" } };

/** The preview can only show what its own version of mistc sends. */
function isOfThisVersion(binary: string): boolean {
  try {
    return execFileSync(binary, ["--version"], { encoding: "utf8", timeout: 10_000 }).trim() === `mistc ${version}`;
  } catch {
    return false;
  }
}

/** The one that `mist.path` names, or else one on the PATH, or else the extension's own. */
export function program(): Program | undefined {
  const path = settings().path.trim();
  const command = locate(path);
  if (command && (path || isOfThisVersion(command))) return { command, args: [], env: {} };
  return path ? undefined : BUNDLED;
}

/** When `mist.path` is wrong, the user is told. */
export function programOrExplain(): Program | undefined {
  const found = program();
  if (!found) void explain(settings().path);
  return found;
}

async function explain(setting: string): Promise<void> {
  const message = `mist.path is "${setting}", which is not the full path of a program. Leave it empty to use the extension's own mistc.`;
  const choice = await window.showErrorMessage(message, "Open Setting");
  if (choice) await commands.executeCommand("workbench.action.openSettings", "mist.path");
}
