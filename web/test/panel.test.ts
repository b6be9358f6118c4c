import assert from "node:assert/strict";
import { test } from "node:test";

import type { Point } from "../src/game.js";
import { GLEN, SOFTLOCK } from "./support/games.js";
import { gameOf } from "./support/mistc.js";
import { openPanel } from "./support/panel.js";

test("it says that it is ready, and shows the game that comes", async (t) => {
  const panel = await openPanel(t);
  assert.deepEqual(await panel.messages(), [{ type: "ready" }]);
  await panel.send({ type: "game", game: gameOf(GLEN), playing: true });
  assert.deepEqual([await panel.text("#title"), await panel.text("#verdict")], ["Glen", "playing"]);
  await panel.load(GLEN);
  assert.equal(await panel.text("#verdict"), "safe");
});

test("a notice lies over the last game until the next one", async (t) => {
  const panel = await openPanel(t, GLEN);
  await panel.send({ type: "notice", text: "There is no <b>city</b>." });
  assert.equal(await panel.page.getByRole("alert").innerText(), "There is no <b>city</b>.");
  assert.equal(await panel.text("#title"), "Glen");
  await panel.load(GLEN);
  assert.ok(await panel.page.locator("#notice").isHidden());
});

test("a click picks the tile and reveals its statement", async (t) => {
  const panel = await openPanel(t, GLEN);
  await panel.showMap("glen");
  await panel.click([6, 2]);
  assert.deepEqual(await panel.messages(), [
    { type: "picked", map: "glen", area: [6, 2, 1, 1] },
    { type: "reveal", source: { file: "game.mist", start: [6, 17], end: [6, 29], text: "water 1,1 3x2; sand 5,1 2x2" } },
  ]);
});

test("a drag picks a rectangle, cut at the map's edge, and pans with Shift", async (t) => {
  const panel = await openPanel(t, GLEN);
  await panel.showMap("glen");
  await panel.drag([6, 4], [3, -1]);
  assert.deepEqual((await panel.messages()).at(-1), { type: "picked", map: "glen", area: [3, 0, 4, 5] });
  await panel.press("Escape");
  assert.deepEqual((await panel.messages()).at(-1), { type: "dropped" });
  const { x } = await panel.view();
  await panel.page.keyboard.down("Shift");
  await panel.drag([6, 4], [3, 4]);
  assert.ok((await panel.view()).x < x);
  assert.deepEqual(await panel.messages(), []);
});

test("the editor is told when a click beside the maps or another game drops the pick", async (t) => {
  const panel = await openPanel(t, SOFTLOCK);
  for (const drop of [() => panel.click([-1, 3]), () => panel.load(GLEN)]) {
    await panel.click([3, 3]);
    await drop();
    assert.deepEqual((await panel.messages()).at(-1), { type: "dropped" });
  }
});

test("choosing a diagnostic reveals its statement", async (t) => {
  const panel = await openPanel(t, GLEN.replace("water", "watre"));
  await panel.button(/watre/).click();
  assert.deepEqual((await panel.messages()).map((sent) => sent.type === "reveal" && sent.source.start), [[6, 2]]);
});

test("it follows the cursor's map, and lights up the statement's tiles", async (t) => {
  const panel = await openPanel(t, GLEN);
  await panel.cursorAfter(GLEN, "room hut");
  assert.equal((await panel.view()).map, "hut");
  await panel.cursorAfter(GLEN, "city glen");
  const [water, sand, trainer, lawn]: [Point, Point, Point, Point] = [[2, 1], [6, 2], [13, 2], [7, 6]];
  const lit = async (text: string) => {
    await panel.cursorAfter(GLEN, "city glen");
    return panel.changed([water, sand, trainer, lawn], () => panel.cursorAfter(GLEN, text));
  };
  assert.deepEqual(await lit("wat"), [water]);
  assert.deepEqual(await lit("; san"), [sand]);
  assert.deepEqual(await lit("team bi"), [trainer]);
  assert.deepEqual(await lit("spawn 2,9 {\n"), [water]);
  assert.deepEqual(await lit("zone mea"), []);
});

test("an edit keeps the view, the layers, the pick and the moment, though the map has moved", async (t) => {
  const panel = await openPanel(t, GLEN);
  await panel.page.getByRole("slider").press("End");
  await panel.cursorAfter(GLEN, "room hut");
  await panel.click([2, 4]);
  await panel.press("+", "w", "1");
  const state = async () => [
    await panel.view(),
    await panel.box("#pick").then(({ x, y }) => [x, y].map(Math.round)),
    await panel.text("#instruction"),
    await panel.page.locator("#layers [aria-pressed=true]").allTextContents(),
  ];
  const before = await state();
  const wider = GLEN.replace("16x12", "24x12");
  await panel.send({ type: "game", game: { ...gameOf(wider), walkthrough: [], ending: null }, playing: true });
  await panel.load(wider);
  await panel.cursorAfter(wider, "person herm");
  assert.deepEqual(await state(), before);
});

test("an edit is drawn, and renaming the only map keeps the view", async (t) => {
  const panel = await openPanel(t, SOFTLOCK);
  await panel.press("-");
  const before = await panel.view();
  const edited = SOFTLOCK.replace("bluff", "bluffs").replace("{", "{ water 5,3 2x2");
  assert.deepEqual(await panel.changed([[5, 3], [2, 3]], () => panel.load(edited)), [[5, 3]]);
  assert.deepEqual(await panel.view(), { ...before, map: "bluffs" });
});

test("another game is shown afresh", async (t) => {
  const [panel, fresh] = [await openPanel(t, GLEN), await openPanel(t, SOFTLOCK)];
  const expected = await fresh.view();
  await panel.press("+", "d", "]");
  await panel.load(SOFTLOCK);
  assert.deepEqual(await panel.view(), expected);
  assert.equal(await panel.page.getByRole("slider").inputValue(), "0");
});

test("the editor's theme wins over the system's", async (t) => {
  const panel = await openPanel(t, GLEN);
  await panel.page.evaluate(() => document.body.classList.add("vscode-dark"));
  assert.ok((await panel.brightness()) < 50);
  await panel.page.emulateMedia({ colorScheme: "dark" });
  await panel.page.evaluate(() => (document.body.className = "vscode-light"));
  assert.ok((await panel.brightness()) > 200);
});

test("the editor is told when an edit renames the map of the pick, or takes its tiles away", async (t) => {
  const panel = await openPanel(t, SOFTLOCK.replace("7x7", "9x7"));
  await panel.click([8, 3]);
  await panel.messages();
  await panel.load(SOFTLOCK.replace("bluff 7x7", "cliff 9x7"));
  assert.deepEqual(await panel.messages(), [{ type: "picked", map: "cliff", area: [8, 3, 1, 1] }]);
  await panel.load(SOFTLOCK.replace("bluff", "cliff"));
  assert.deepEqual(await panel.messages(), [{ type: "dropped" }]);
});
