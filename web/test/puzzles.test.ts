import assert from "node:assert/strict";
import { test } from "node:test";

import type { Point } from "../src/game.js";
import { mistc } from "./support/mistc.js";
import { openPanel } from "./support/panel.js";
import { open } from "./support/preview.js";

/** One push down opens the way. The second boulder is in nobody's. */
const YARD = `step meet
city yard 9x8 spawn 3,0 {
  item hm_strength at 0,0
  fence 0,2 3x1 and 4,2 5x1
  obstacle strength at 3,2
  obstacle strength at 8,7
  person hermit elder_m at 0,7 completes meet say "Hello."
}`;

/** The boulder has to go sideways. */
const CORRIDOR = `step meet
city yard 7x7 spawn 0,0 {
  item hm_strength at 1,0
  fence 0,4 3x1 and 4,4 3x1 and 2,5 1x2 and 4,5 1x2
  obstacle strength at 3,3
  person hermit elder_m at 3,6 completes meet say "Hello."
}`;

const RINK = `step meet
city rink 9x8 spawn 1,7 {
  ice 0,2 9x5
  fence 1,3 1x1
  person hermit elder_m at 7,0 completes meet say "Hello."
}`;

test("a solution is listed as `mistc solve` tells it, and drawn while it is chosen", async (t) => {
  const page = await open(t, YARD);
  const told = /^ {2}from (the start.*hermit.*)$/m.exec(mistc(["solve"], YARD, []))?.[1] ?? "";
  const route = page.page.locator("#routes button", { hasText: told.replaceAll("`", "") });
  const [walked, pushedOnto, unneeded, lawn] = [[3, 1], [3, 4], [8, 7], [7, 4]] satisfies [Point, ...Point[]];
  assert.match(told, /2 pushes$/);
  assert.deepEqual(await page.changed([walked, pushedOnto, unneeded, lawn], () => route.click()), [walked, pushedOnto, unneeded]);
  await page.hover(unneeded);
  assert.match(await page.text("#facts"), /no solution needs it/);
  assert.deepEqual(await page.changed([walked, lawn], () => route.click()), [walked]);
});

test("the tiles where slides stop are marked", async (t) => {
  const page = await open(t, RINK);
  const [stop, passed] = [[1, 4], [5, 5]] satisfies [Point, ...Point[]];
  const route = page.page.locator("#routes button").first();
  assert.deepEqual(await page.changed([stop, passed], () => route.click()), [stop]);
  await page.hover(stop);
  assert.match(await page.text("#facts"), /a slide stops here/);
});

test("a jam is drawn, and the chosen route follows an edit", async (t) => {
  const panel = await openPanel(t, CORRIDOR);
  const jam = panel.page.locator("#routes button", { hasText: "can jam it" });
  await jam.click();
  const [red, green] = await panel.color([3, 4]);
  assert.ok(red > 180 && green < 80, String([red, green]));
  await panel.load(CORRIDOR.replace("Hello", "Goodbye"));
  assert.equal(await jam.getAttribute("aria-pressed"), "true");
});

test("a game with no puzzle has no list", async (t) => {
  assert.ok(await (await open(t, "city town 8x8 {}")).page.locator("#puzzles").isHidden());
});
