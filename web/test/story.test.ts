import assert from "node:assert/strict";
import { test } from "node:test";

import type { Point } from "../src/game.js";
import { GLEN, QUARRY, SOFTLOCK } from "./support/games.js";
import { gameOf, walkthroughOf } from "./support/mistc.js";
import { open } from "./support/preview.js";

const GUEST: Point = [8, 3];
const BEYOND_THE_GATE: Point = [12, 9];

test("the slider counts as the walkthrough does, and shows the map on which each instruction starts", async (t) => {
  const [instructions, page] = [walkthroughOf(GLEN), await open(t, GLEN, ["--map", "glen"])];
  assert.ok(instructions.some(({ text }) => text.includes("door")));
  for (const [index, { text, map }] of instructions.entries()) {
    await page.button("Later").click();
    const shown = [await page.text("#count"), await page.text("#instruction"), (await page.view()).map];
    assert.deepEqual(shown, [`${index + 1}/${instructions.length}`, text.replaceAll("`", ""), map]);
  }
  await page.button("Later").click();
  assert.equal(await page.text("#instruction"), "The story is finished.");
});

test("the slider draws the walk", async (t) => {
  const page = await open(t, GLEN, ["--map", "glen"]);
  const { walkthrough } = gameOf(GLEN);
  await page.page.getByRole("slider").fill(String(walkthrough.length));
  const [red, , blue] = await page.color(walkthrough.at(-1)?.trails[0]?.tiles[2] ?? [0, 0]);
  assert.ok(blue > 180 && red < 80);
});

test("an item, a rock and a boulder are there at their instruction, and gone or moved after it", async (t) => {
  const page = await open(t, QUARRY);
  const things: Point[] = [[0, 1], [2, 2], [4, 4]];
  const seen: string[] = [];
  for (let position = 0; position <= gameOf(QUARRY).walkthrough.length; position++) {
    await page.press("]");
    let marks = "";
    for (const tile of things) {
      await page.hover(tile);
      marks += /item|obstacle/.test(await page.text("#facts")) ? "o" : "-";
    }
    if (marks !== seen.at(-1)) seen.push(marks);
    if (/Pick up the hm_rock/.test(await page.text("#instruction"))) assert.equal(marks, "ooo");
  }
  assert.deepEqual(seen, ["ooo", "-oo", "--o", "---"]);
});

test("a diagnostic shows its help on the screen, and leads to its related places", async (t) => {
  const rooms = Array.from({ length: 14 }, (_, index) => `room cell_${index}`).join("\n");
  const source = GLEN.replace("  trigger gust", '  person twin lass at 8,3 say "Here."\n  trigger gust') + rooms;
  for (const viewport of [{ width: 1100, height: 560 }, { width: 420, height: 760 }]) {
    const page = await open(t, source, [], { viewport });
    await page.button(/shared_tile/).click();
    const [help, aside] = [await page.box(".details:visible .help"), await page.box("#browse")];
    assert.ok(help.y >= aside.y && help.y + help.height <= viewport.height + 1, JSON.stringify({ help, aside }));
    await page.button(/the other is here/).click();
    await page.page.mouse.move(0, 0);
    assert.equal(await page.text("#place"), "glen 8,3");
  }
});

test("people come, gates open and the reach grows along the story", async (t) => {
  const page = await open(t, GLEN, ["--map", "glen", "--after", "start"]);
  const facts = async () => {
    const all = [];
    for (const tile of [GUEST, [10, 6] as Point, BEYOND_THE_GATE]) {
      await page.hover(tile);
      all.push(await page.text("#facts"));
    }
    return all;
  };
  assert.deepEqual(await facts(), ["in reach", "gate meet_hermit · out of reach", "out of reach"]);
  const changed = await page.changed([GUEST, BEYOND_THE_GATE, [8, 1]], () => page.page.getByRole("slider").press("End"));
  assert.deepEqual(changed, [GUEST, BEYOND_THE_GATE]);
  const [guest, ...others] = await facts();
  assert.match(guest ?? "", /^person guest/);
  assert.deepEqual(others, ["in reach", "in reach"]);
});

test("--after opens at that step, with the reach shown", async (t) => {
  const page = await open(t, GLEN, ["--after", "meet_hermit"]);
  assert.equal(await page.text("#instruction"), "After meet_hermit");
  assert.equal(await page.button("Reach").getAttribute("aria-pressed"), "true");
});

test("a game with errors has no walkthrough, so the slider follows its steps", async (t) => {
  const page = await open(t, GLEN.replace("water", "watre"));
  const told = [];
  for (const key of "]]]") {
    await page.press(key);
    told.push(await page.text("#instruction"));
  }
  assert.deepEqual(told, ["A new game", "After meet_hermit", "After beat_kit"]);
  assert.match(await page.text("#diagnostics"), /error.*watre/);
});

test("a softlock is pinned on its tile, with its route drawn", async (t) => {
  const page = await open(t, SOFTLOCK);
  assert.equal(await page.text("#verdict"), "softlock");
  assert.match(await page.page.locator("#diagnostics").innerText(), /stuck for good[^]*game.mist:4[^]*Jump the ledge to 5,3/);
  const [[x, y], { scale }, pin] = [await page.locate([5, 2]), await page.view(), await page.box(".pin")];
  assert.ok(Math.abs(pin.x - x) < scale / 2 && Math.abs(pin.y + pin.height - y) < scale / 2);
  const [red, green] = await page.color([5, 1]);
  assert.ok(red > 180 && green < 80);
  assert.deepEqual(await page.changed([[5, 1], [3, 3]], () => page.page.locator(".pin").click()), [[5, 1]]);
  assert.ok(await page.page.locator(".details").isHidden());
});

test("a diagnostic in the list leads to its map", async (t) => {
  const page = await open(t, GLEN.replace("person hermit", `person hermit "${"Old ".repeat(9)}"`), ["--map", "glen"]);
  await page.button(/editor_limit/).click();
  assert.equal((await page.view()).map, "hut");
  assert.match(await page.text(".details:visible"), /game.mist:18/);
});
