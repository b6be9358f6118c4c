import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";

import { comesToEqual, comesToMatch, eventually } from "./support/eventually.js";
import { IN_PARTS, TOWN } from "./support/games.js";
import { VsCode } from "./support/vscode.js";

const vscode = new VsCode();
const town = { files: { "town.mist": TOWN }, open: "town.mist" };

vscode.test("a dangling step gets a squiggle, and the quick fix corrects it", town, async (code) => {
  await code.verdictIs("safe");
  await code.goAfter("at 8,6");
  await code.type(" after meet_hermet");
  // A half-typed word has squiggles too, so wait for the report on the whole one.
  await code.run("Problems: Focus on Problems View");
  await comesToMatch(() => code.problems(), /`meet_hermet`.*unknown_step/);
  await comesToEqual(() => code.editor.locator(".squiggly-error").count(), 1);
  await code.goAfter("meet_hermet");
  await code.popUp(() => code.run("Show or Focus Hover"), ".monaco-hover", /`meet_hermet`[^]*unknown_step/);

  await code.popUp(() => code.press("Control+."), ".action-widget .focused", /`meet_hermit`/);
  await code.press("Enter");
  await comesToMatch(() => code.text(), /at 8,6 after meet_hermit say/);
  await comesToEqual(() => code.editor.locator(".squiggly-error").count(), 0);
});

vscode.test("a step of another file is completed, and renamed in both and in the lock file", { files: IN_PARTS, open: "main.mist" }, async (code) => {
  await code.verdictIs("safe");
  await code.goAfter("at 8,6");
  await code.type(" after me");
  await code.popUp(() => code.press("Control+Space"), ".suggest-widget .focused", /^meet_hermit/);
  await code.press("Tab");
  await comesToMatch(() => code.text(), /at 8,6 after meet_hermit say/);

  await code.run("Mist: Compile");
  await comesToMatch(() => code.notifications(), /created `main\.mist\.lock`/);
  const released = code.onDisk("main.city.json");

  // The second rename starts from the lock file that the first has left.
  for (const [old, name] of [["after meet_hermit", "find_sage"], ["after find_sage", "seek_elder"]] as const) {
    await code.goAfter(old);
    await code.press("F2");
    await code.page.locator(".rename-box input").fill(name);
    await code.press("Enter");
    await comesToMatch(() => code.text(), new RegExp(`completes ${name} say[^]*after ${name} say`));
    await comesToMatch(() => code.onDisk("story.mist"), new RegExp(`^step ${name} "Meet Hermit"`));
    await comesToMatch(() => code.onDisk("main.mist.lock"), new RegExp(`id = "meet_hermit", name = "${name}"`));
    await code.openFile("main.mist");
  }
  rmSync(join(code.folder, "main.city.json"));
  await code.run("Mist: Compile");
  await comesToEqual(() => code.onDisk("main.city.json"), released);
});

const garbled = { files: { "town.mist": TOWN.replace('say "Hello."', 'say "Hello. after meet_hermit') }, open: "town.mist" };

vscode.test("a rename that would miss a use is refused with the reason", garbled, async (code) => {
  await code.editor.locator(".squiggly-error").first().waitFor();
  await code.goAfter("step meet_her");
  await code.press("F2");
  await code.page.locator(".rename-box input").fill("find_sage");
  await code.press("Enter");
  await comesToMatch(() => code.notifications(), /`meet_hermit` on line 6 of `town\.mist` would be missed/);
  assert.doesNotMatch(await code.text(), /find_sage/);
});

const shared = { files: { ...IN_PARTS, "other.mist": IN_PARTS["main.mist"].replace("glen", "dell") }, open: "main.mist" };

vscode.test("a rename reaches another game that imports the same file", shared, async (code) => {
  await code.verdictIs("safe");
  await code.goAfter("completes meet_her");
  await code.press("F2");
  await code.page.locator(".rename-box input").fill("find_sage");
  await code.press("Enter");
  await comesToMatch(() => code.onDisk("other.mist"), /completes find_sage say/);
  await code.verdictIs("safe");
});

vscode.test("the status bar follows the verdict, also after a restart", town, async (code) => {
  await code.verdictIs("safe");
  await code.goAfter("3x2");
  await code.type("; fence 0,4 12x1");
  await code.verdictIs("unfinishable");

  await code.run("Mist: Restart Language Server");
  await code.goAfter("12x1");
  await code.press("Backspace", "Backspace", "Backspace");
  await code.type("x1");
  await code.verdictIs("safe");
});

vscode.test("braces close and indent, and a line can be commented out", town, async (code) => {
  await code.verdictIs("safe");
  await code.goAfter("3x2");
  await code.type("\ntrigger hint at 5,5 ");
  // On a busy machine VS Code may not close a brace on a line that is only just made.
  await eventually(async () => {
    await code.type("{");
    await comesToMatch(() => code.text(), /5,5 \{/);
    if ((await code.text()).includes("5,5 {}")) return;
    await code.press("Backspace");
    await comesToMatch(() => code.text(), /5,5 $/m);
    assert.fail("the brace was not closed");
  });
  await code.type("\nheal");
  await comesToMatch(() => code.text(), /^ {2}trigger hint at 5,5 \{\n {4}heal\n {2}\}$/m);
  await code.press("Control+/");
  await comesToMatch(() => code.text(), /^ {4}\/\/ heal$/m);
});

const outside = {
  files: {
    "game/main.mist": IN_PARTS["main.mist"].replace("story", "../story").replace("Hello.", "Hello. ".repeat(30)),
    "story.mist": IN_PARTS["story.mist"],
    ".vscode/settings.json": '{ "mist.allowOutside": true }',
  },
  open: "game/main.mist",
};

vscode.test("settings reach the running server, but a workspace cannot allow outside files", outside, async (code) => {
  await code.run("Problems: Focus on Problems View");
  await comesToMatch(() => code.problems(), /outside_folder/);
  vscode.server.configure("Machine", { "mist.allowOutside": true });
  await code.verdictIs("safe");
  await comesToEqual(() => code.problems(), "");

  vscode.server.configure("Machine", { "mist.allowOutside": true, "mist.advice": true });
  await comesToMatch(() => code.problems(), /long_page/);
});

vscode.test("Enter ends the line while a suggestion is open, and a placeholder has suggestions", town, async (code) => {
  await code.verdictIs("safe");
  await code.goAfter("3x2");
  await code.type("\nborder tree");
  await code.page.locator(".suggest-widget.visible .focused", { hasText: /^tree/ }).waitFor();
  await code.type("\nperso");
  await comesToMatch(() => code.text(), /^ {2}border tree\n {2}perso$/m);
  await code.page.locator(".suggest-widget.visible .focused", { hasText: /^person/ }).waitFor();
  await code.press("Tab");
  await comesToMatch(() => code.text(), /person name look/);
  await code.press("Tab", "Control+Space");
  await code.page.locator(".suggest-widget.visible .monaco-list-row").nth(3).waitFor();
  await code.press("Tab");
  await comesToMatch(() => code.text(), /person name (?!look)\w+ at/);
});

vscode.test("the verdict goes with its game's last editor", town, async (code) => {
  await code.verdictIs("safe");
  await code.run("View: Close All Editors");
  await eventually(async () => assert.doesNotMatch(await code.statusBar(), /Story/));
});
