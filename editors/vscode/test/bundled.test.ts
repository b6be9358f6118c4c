import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { assertSameOnEveryGame } from "../../../npm/test/parity.js";
import { comesToEqual, comesToMatch } from "./support/eventually.js";
import { TOWN } from "./support/games.js";
import { openPanel } from "./support/panel.js";
import { mistc, REPOSITORY } from "./support/setup.js";
import { VsCode } from "./support/vscode.js";

const vscode = new VsCode({ hasMistc: false });
const town = { files: { "town.mist": TOWN }, open: "town.mist" };

vscode.test("with no mistc on the machine, the extension checks, previews and compiles with its own", town, async (code) => {
  await code.verdictIs("safe");
  await code.goAfter("3x2");
  const panel = await openPanel(code, "glen");
  await code.type("; fence 0,4 12x1");
  await code.verdictIs("unfinishable");
  await comesToEqual(() => panel.inspect([11, 4]), "glen 11,4: water 7,2 3x2; fence 0,4 12x1");
  await code.run("File: Revert File");
  await code.run("Mist: Compile");
  await comesToMatch(() => code.notifications(), /mistc wrote .*town\.city\.json/);
  assert.equal(code.onDisk("town.city.json"), execFileSync(mistc(), ["-", "-o", "-"], { input: TOWN, encoding: "utf8", stdio: "pipe" }));
});

test("the mistc that is installed with it gives every game the bytes and the report of the native one", (t) => {
  const extensions = join(vscode.server.home, "extensions");
  const own = readdirSync(extensions).find((name) => name.startsWith("mistc.mist")) ?? "";
  const count = assertSameOnEveryGame([process.execPath, join(extensions, own, "dist/mistc/cli.mjs")], REPOSITORY);
  t.diagnostic(`${count} games`);
  assert.ok(count >= 3);
});

vscode.test("a wrong mist.path is named, and a right one starts the server", town, async (code) => {
  vscode.server.configure("Machine", { "mist.path": "/nowhere/mistc" });
  await comesToMatch(() => code.notifications(), /mist\.path is "\/nowhere\/mistc", which is not/);
  assert.doesNotMatch(await code.statusBar(), /Story/);
  vscode.server.configure("Machine", { "mist.path": mistc() });
  await code.verdictIs("safe");
});
