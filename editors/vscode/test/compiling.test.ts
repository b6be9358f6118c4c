import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";

import { comesToMatch, eventually } from "./support/eventually.js";
import { IN_PARTS, TOWN } from "./support/games.js";
import { VsCode } from "./support/vscode.js";

const vscode = new VsCode();
const BROKEN = TOWN.replace("at 8,6", "at 8,6 after meet_hermet");

vscode.test("Compile saves a part, and writes the whole game", { files: IN_PARTS, open: "story.mist" }, async (code) => {
  await code.verdictIs("safe");
  await code.goAfter("step meet_hermit");
  await code.type(' goal "Climb the hill"');
  await code.run("Mist: Compile");
  await comesToMatch(() => code.notifications(), /mistc wrote .*main\.city\.json; story: safe/);
  assert.match(code.onDisk("main.city.json"), /Climb the hill/);
});

const alone = { files: { "my town.mist": BROKEN }, open: "my town.mist", isAlone: true };

vscode.test("Compile says why it wrote nothing, also with no folder open", alone, async (code) => {
  await code.editor.locator(".squiggly-error").waitFor();
  await code.run("Mist: Compile");
  await comesToMatch(() => code.notifications(), /mistc wrote nothing: my town\.mist:6:40: .*`meet_hermet`/);
  await code.answer("Show Problems");
  await comesToMatch(() => code.problems(), /unknown_step/);
  assert.ok(!existsSync(join(code.folder, "my town.city.json")));
});

const blank = { files: { "new.mist": "" }, open: "new.mist" };

vscode.test("a snippet makes a game, which has a build task", blank, async (code) => {
  await code.goTo(1, 1);
  await code.run("Snippets: Insert Snippet");
  await code.pick("new-game");
  await code.verdictIs("safe");
  await code.runTask("Tasks: Run Build Task", "mistc: compile new.mist");
  await comesToMatch(() => code.onDisk("new.city.json"), /Welcome!/);
});

const TASK = { type: "mistc", file: "other/broken.mist", args: ["--advice"], problemMatcher: "$mistc", label: "Release" };
const withTask = {
  files: {
    "town.mist": TOWN,
    "other/broken.mist": BROKEN,
    ".vscode/tasks.json": JSON.stringify({ version: "2.0.0", tasks: [TASK] }),
  },
  open: "town.mist",
};

vscode.test("a task's problems are matched, in a game that the server has not seen", withTask, async (code) => {
  await code.verdictIs("safe");
  await code.runTask("Tasks: Run Task", "Release");
  await comesToMatch(() => code.page.locator(".xterm-rows").innerText(), /error\[unknown_step\]/);
  // VS Code stops reading a task 100 ms after it ends, which on a busy machine can be before its terminal has the line.
  await eventually(async () => {
    await code.run("Problems: Focus on Problems View");
    const problems = await code.problems();
    if (problems === "") await code.run("Tasks: Rerun Last Task");
    assert.match(problems, /^broken\.mist.*\n.*`meet_hermet`.*mistcunknown_step\[Ln 6, Col 40\]/);
  });
  await code.page.locator(".markers-panel").getByText("unknown_step").click();
  await code.page.locator(".tab.active", { hasText: "broken.mist" }).waitFor();
});

const twoGames = {
  files: { ...withTask.files, "other/broken.mist": TOWN, "town.mist": IN_PARTS["main.mist"], "story.mist": "step meet_hermit\nstpe x\n" },
  open: "town.mist",
};

vscode.test("a task leaves the problems of another game alone", twoGames, async (code) => {
  await code.verdictIs("not run");
  await code.runTask("Tasks: Run Task", "Release");
  await comesToMatch(() => code.page.locator(".xterm-rows").innerText(), /will be reused/);
  await code.run("Problems: Focus on Problems View");
  await comesToMatch(() => code.problems(), /story\.mist[^]*stpe/);
});
