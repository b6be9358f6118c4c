import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

import { comesToEqual, comesToMatch, eventually } from "./support/eventually.js";
import { TOWN } from "./support/games.js";
import { boxOf, openPanel, Panel } from "./support/panel.js";
import { REPOSITORY } from "./support/setup.js";
import { VsCode } from "./support/vscode.js";

const vscode = new VsCode();
const town = { files: { "town.mist": TOWN }, open: "town.mist" };

vscode.test("the preview opens beside the source, and shows unsaved text", town, async (code) => {
  await code.verdictIs("safe");
  await code.goAfter("3x2");
  const panel = await openPanel(code, "glen");
  const source = await boxOf(code.editor);
  assert.ok((await boxOf(panel.canvas)).x >= source.x + source.width);
  await comesToEqual(() => panel.text("#verdict"), "safe");

  await code.type("\nfence 0,4 12x1");
  await comesToEqual(() => panel.inspect([11, 4]), "glen 11,4: fence 0,4 12x1");
  await comesToEqual(() => panel.text("#verdict"), "unfinishable");

  await code.type("\nfense 1,7\nsand 2,7");
  await comesToMatch(() => panel.text("#diagnostics"), /fense/);
  await comesToEqual(() => panel.inspect([2, 7]), "glen 2,7: sand 2,7");
  assert.equal(code.onDisk("town.mist"), TOWN);
});

const withHut = {
  files: {
    "main.mist": `import "hut.mist"\n${TOWN.replace("3x2", "3x2\n  door at 1,7 to hut")}`,
    "hut.mist": "room hut 8x7 {\n  sand 1,3 2x2\n}\n",
    "other/cove.mist": TOWN.replace("glen", "cove"),
  },
  open: "main.mist",
};

vscode.test("the preview follows the cursor to a statement, a map and another game", withHut, async (code) => {
  await code.verdictIs("safe");
  await code.goAfter("city");
  const panel = await openPanel(code, "glen");
  const isLit = async () => (await panel.color([8, 3])) !== water;
  const [water, grass] = [await panel.color([8, 3]), await panel.color([5, 4])];
  await code.goAfter("water");
  await comesToEqual(isLit, true);
  assert.equal(await panel.color([5, 4]), grass);
  await code.goAfter("door");
  await comesToEqual(isLit, false);

  await code.openFile("hut.mist");
  await panel.mapIs("hut");
  await code.openFile("cove.mist");
  await code.goAfter("city cove");
  await panel.mapIs("cove");
});

vscode.test("a click on a tile shows its statement, in any file, and leaves the cursor alone", withHut, async (code) => {
  await code.verdictIs("safe");
  await code.goAfter("city");
  const panel = await openPanel(code, "glen");
  await panel.click([8, 3]);
  await comesToEqual(() => code.litLines(), [5]);
  await panel.click([1, 7]);
  await comesToEqual(() => code.litLines(), [6]);

  await panel.mapIs("hut");
  await panel.click([2, 4]);
  await comesToMatch(() => code.text(), /^room hut/);
  await comesToEqual(() => code.litLines(), [2]);
  assert.equal(await code.page.locator(".editor-group-container").count(), 2);

  await code.run("Mist: Insert Picked Tile or Rectangle");
  await comesToMatch(() => code.notifications(), /picked on hut, and the cursor is in glen/);
  assert.doesNotMatch(await code.text(), /2,4/);
  await code.answer("Insert Anyway");
  await comesToMatch(() => code.text(), /^city 2,4 glen/m);
});

vscode.test("a picked tile or rectangle is inserted at the cursor", town, async (code) => {
  await code.verdictIs("safe");
  await code.goAfter("3x2");
  const panel = await openPanel(code, "glen");
  await code.run("Mist: Insert Picked Tile or Rectangle");
  await comesToMatch(() => code.notifications(), /First click a tile/);
  await code.run("Notifications: Clear All Notifications");

  await code.type("\nsand");
  await panel.drag([3, 4], [1, 3]);
  await code.page.getByRole("button", { name: "Insert Picked Tile or Rectangle" }).click();
  await comesToMatch(() => code.text(), /^ {2}sand 1,3 3x2$/m);

  await code.type(" and");
  await panel.click([9, 2]);
  await comesToEqual(() => code.litLines(), [4]);
  await code.run("Mist: Insert Picked Tile or Rectangle");
  await comesToMatch(() => code.text(), /^ {2}sand 1,3 3x2 and 9,2$/m);
  await comesToEqual(() => panel.inspect([9, 2]), "glen 9,2: sand 1,3 3x2 and 9,2");
});

vscode.test("the preview says when there is no city, and outlives the server and its own tab", town, async (code) => {
  await code.verdictIs("safe");
  await code.goAfter("city");
  const panel = await openPanel(code, "glen");
  await code.press("Control+A", "Delete");
  await comesToEqual(() => panel.text("#notice"), "There is no city to show.");
  await code.press("Control+Z");
  await comesToEqual(() => panel.text("#notice"), "");

  await code.run("Mist: Restart Language Server");
  await code.goAfter("3x2");
  await code.type("\nsand 2,7");
  await comesToEqual(() => panel.inspect([2, 7]), "glen 2,7: sand 2,7");

  await code.page.locator(".tab", { hasText: "Mist Preview" }).click({ button: "middle" });
  await code.page.locator("iframe.webview").waitFor({ state: "detached" });
  const again = await openPanel(code, "glen");
  await comesToEqual(() => again.inspect([2, 7]), "glen 2,7: sand 2,7");
});

vscode.test("the preview comes back with the window", town, async (code) => {
  await code.verdictIs("safe");
  await code.goAfter("city");
  const panel = await openPanel(code, "glen");
  await panel.frame.getByRole("button", { name: "Collision" }).click();
  await panel.inspect([8, 3]);
  // A window whose address names a file to open restores no editors.
  await code.page.evaluate(() => history.replaceState(null, "", location.href.replace(/&payload=[^&]*/, "")));
  await Promise.all([code.page.waitForEvent("load"), code.run("Developer: Reload Window")]);
  await panel.mapIs("glen");
  await comesToEqual(() => panel.inspect([8, 3]), "glen 8,3: water 7,2 3x2");
});

vscode.test("the game is played at the cursor, lights the line that runs, and takes an edit", town, async (code) => {
  await code.verdictIs("safe");
  await code.goAfter("person herm");
  await code.run("Mist: Play at the Cursor");
  const panel = new Panel(code.page);
  await comesToEqual(() => panel.text("#place"), "glen 2,2");
  await code.press("Enter");
  await comesToEqual(() => panel.text("#speech"), "Few find the way.");
  await comesToEqual(() => code.litLines(), [5]);
  await code.goAfter("Few find the way.");
  await code.type(" Well done.");
  await comesToEqual(() => panel.text("#speech"), "");
  await eventually(async () => {
    await panel.canvas.press("Enter");
    assert.equal(await panel.text("#speech"), "Few find the way. Well done.");
  });
});

const MARKUP = `</script><img src=x onerror="alert(1)"> &amp; 'a' $&\nb`;
const QUOTED = JSON.stringify(MARKUP);
const FILE = "<b>#1 & 100%.mist";
const COVE = `step meet_hermit
city cove ${QUOTED} 12x9 spawn 4,6 {
  person hermit ${QUOTED} elder_m at 2,1 completes meet_hermit say ${QUOTED}
}
`;
const markup = { files: { "town.mist": TOWN, [FILE]: COVE }, open: "town.mist" };

vscode.test("markup in names stays text, and the preview fetches nothing", markup, async (code) => {
  const requests: string[] = [];
  code.page.on("request", (request) => {
    // VS Code's own frame lies between the window and the page, which it loads as `fake.html`.
    const isOfPage = request.frame().parentFrame()?.parentFrame();
    if (isOfPage) requests.push(new URL(request.url()).pathname.replace(/.*\//, ""));
  });
  await code.verdictIs("safe");
  await code.goAfter("city");
  const panel = await openPanel(code, "glen");
  await code.page.locator(".explorer-item", { hasText: FILE }).click();
  await code.goAfter("city cove");
  await panel.mapIs("cove");

  // Import keeps 40 characters of a title.
  assert.equal(await panel.text("#title"), MARKUP.slice(0, 40));
  assert.equal(await panel.text("#maps [aria-current=true] span"), MARKUP.slice(0, 40));
  await eventually(async () => assert.ok((await panel.inspect([2, 1])).startsWith(`cove 2,1: person hermit ${QUOTED}`)));
  assert.equal(await panel.text("#line"), `${FILE}:3`);
  await panel.click([2, 1]);
  await comesToEqual(() => code.litLines(), [3]);

  assert.equal(await panel.frame.locator("img").count(), 0);
  assert.deepEqual(requests, ["fake.html"]);
  // Without the page's policy this would succeed, and it goes nowhere.
  assert.equal(await panel.canvas.evaluate(() => fetch("data:,").then(() => "fetched", () => "refused")), "refused");
});

const TRAIL = join(REPOSITORY, "examples/cinder_trail");
const parts = readdirSync(TRAIL, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".mist"));
const largest = { files: Object.fromEntries(parts.map((name) => [name, readFileSync(join(TRAIL, name), "utf8")])), open: "main.mist" };

vscode.test("the preview ends on the last of many keystrokes in the largest example", largest, async (code) => {
  await code.verdictIs("safe");
  await code.goAfter("border tree");
  const panel = await openPanel(code, "kilnby");
  const statement = "sand 9,20 2x1 and 11,20 2x1 and 13,20 2x1 and 15,20 2x1";
  await code.type(`\n${statement}`);
  await comesToEqual(() => panel.inspect([16, 20]), `kilnby 16,20: ${statement}`);
  await comesToEqual(() => panel.text("#verdict"), "safe");
});

const example = {
  files: { "first_town.mist": readFileSync(join(REPOSITORY, "examples/first_town.mist"), "utf8") },
  open: "first_town.mist",
  settings: { "editor.wordWrap": "on", "editor.wrappingIndent": "indent", "breadcrumbs.enabled": false },
};

// Its screenshot is `docs/images/vscode.png`.
vscode.test("the first example is previewed", example, async (code) => {
  await code.verdictIs("safe");
  await code.run("View: Toggle Primary Side Bar Visibility");
  await code.goTo(9, 8);
  const panel = await openPanel(code, "bramblewick");
  await comesToEqual(() => panel.text("#verdict"), "safe");
  await comesToMatch(() => panel.inspect([5, 12]), /^bramblewick 5,12: water /);
});
