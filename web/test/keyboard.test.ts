import assert from "node:assert/strict";
import { test } from "node:test";

import { GLEN, SOFTLOCK } from "./support/games.js";
import { open } from "./support/preview.js";

const times = (count: number, key: string) => Array<string>(count).fill(key);
/** Past the six layers and the two ways to play. */
const TO_THE_CANVAS = times(9, "Tab");

test("Tab comes to every control", async (t) => {
  const page = await open(t, SOFTLOCK);
  const controls = page.page.locator(":is(button, input, canvas, summary):visible");
  for (const control of await controls.all()) {
    await page.press("Tab");
    assert.ok(await control.evaluate((own) => own.matches(":focus-visible")), await control.ariaSnapshot());
  }
  assert.ok((await controls.count()) > 15);
});

test("the arrows walk from the spawn, Enter takes a door, and Escape drops the pick", async (t) => {
  const page = await open(t, GLEN);
  await page.press(...TO_THE_CANVAS, "ArrowRight");
  assert.equal(await page.text("#place"), "glen 2,9");
  await page.press(...times(4, "ArrowRight"));
  assert.equal(await page.text("#quote"), "door at 6,9 to hut");
  await page.press("Enter", "ArrowUp");
  assert.equal(await page.text("#place"), "hut 4,4");
  await page.press("Escape");
  assert.equal(await page.text("#place"), "");
});

test("the arrows cross to the next map, stop at an edge, and keep the tile on the screen", async (t) => {
  const page = await open(t, GLEN, ["--map", "glen"]);
  await page.press(...TO_THE_CANVAS, ...times(12, "ArrowDown"));
  assert.equal(await page.text("#place"), "shore 2,5");
  const [pick, canvas] = [await page.box("#pick"), await page.box("#canvas")];
  assert.ok(pick.y + pick.height <= canvas.y + canvas.height);
});

test("Shift with the arrows picks a rectangle", async (t) => {
  const page = await open(t, GLEN);
  await page.press(...TO_THE_CANVAS, "ArrowUp", "Shift+ArrowUp", "Shift+ArrowRight", "Shift+ArrowRight");
  assert.equal(await page.text("#place"), "glen 4,8 in 2,8 3x2");
});

test("keys pan, zoom and fit, but not with Ctrl", async (t) => {
  const page = await open(t, GLEN, ["--map", "glen"]);
  const before = await page.view();
  await page.press("d", "w", "Control+a");
  assert.deepEqual(await page.view(), { ...before, x: before.x - 80, y: before.y + 80 });
  await page.press("+");
  assert.ok((await page.view()).scale > before.scale);
  await page.press("f");
  assert.deepEqual(await page.view(), before);
  await page.press("0");
  assert.equal(await page.currentMap(), "All maps");
});

test("digits switch the layers", async (t) => {
  const page = await open(t, GLEN);
  await page.press("1", "3", "4", "6");
  assert.deepEqual(await page.page.locator("#layers [aria-pressed=true]").allTextContents(), ["Collision", "Hidden", "Sight"]);
});
