import assert from "node:assert/strict";

import { comesToMatch } from "./support/eventually.js";
import { TOWN } from "./support/games.js";
import { mistc } from "./support/setup.js";
import { VsCode } from "./support/vscode.js";

const vscode = new VsCode({ hasMistc: false });
const town = { files: { "town.mist": TOWN }, open: "town.mist" };

vscode.test("without mistc the user is told how to install it, and can try again", town, async (code) => {
  await comesToMatch(() => code.notifications(), /mistc is not on the PATH\. .*cargo install --locked --path \./);
  assert.doesNotMatch(await code.statusBar(), /Story/);
  vscode.installMistc();
  await code.answer("Try Again");
  await code.verdictIs("safe");
});

vscode.test("a wrong mist.path is named, and a right one starts the server", town, async (code) => {
  vscode.server.configure("Machine", { "mist.path": "/nowhere/mistc" });
  await comesToMatch(() => code.notifications(), /mist\.path is "\/nowhere\/mistc", which is not/);
  assert.doesNotMatch(await code.statusBar(), /Story/);
  vscode.server.configure("Machine", { "mist.path": mistc() });
  await code.verdictIs("safe");
});
