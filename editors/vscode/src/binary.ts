import { commands, env, window } from "vscode";

import { locate } from "./locate.js";
import { settings } from "./settings.js";

const INSTALL = "cargo install --locked --path .";

/** The path of mistc. When there is none, the user is told how to get it. */
export function binaryOrExplain(): string | undefined {
  const { path } = settings();
  const binary = locate(path);
  if (!binary) void explain(path);
  return binary;
}

async function explain(setting: string): Promise<void> {
  const cause = setting ? `mist.path is "${setting}", which is not the full path of a program.` : "mistc is not on the PATH.";
  const choice = await window.showErrorMessage(
    `${cause} To install mistc, run "${INSTALL}" in a clone of its repository. If you have it, put its path in mist.path.`,
    "Copy Command",
    "Open Setting",
    "Try Again",
  );
  if (choice === "Copy Command") await env.clipboard.writeText(INSTALL);
  if (choice === "Open Setting") await commands.executeCommand("workbench.action.openSettings", "mist.path");
  if (choice === "Try Again") await commands.executeCommand("mist.restart");
}
