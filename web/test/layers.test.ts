import assert from "node:assert/strict";
import { test } from "node:test";

import type { Point } from "../src/game.js";
import { GLEN } from "./support/games.js";
import { open } from "./support/preview.js";

const TILES = {
  lawn: [7, 6],
  fence: [10, 3],
  meadow: [2, 6],
  trigger: [5, 10],
  watched: [13, 4],
  beyondTheGate: [12, 9],
} satisfies Record<string, Point>;

const MARKED = {
  Collision: [TILES.fence],
  Zones: [TILES.meadow],
  Hidden: [TILES.trigger],
  Sight: [TILES.watched],
  Reach: [TILES.fence, TILES.watched, TILES.beyondTheGate],
};

for (const [name, marked] of Object.entries(MARKED)) {
  test(`the layer ${name} marks its tiles and no others`, async (t) => {
    const page = await open(t, GLEN, ["--map", "glen", "--after", "start"]);
    const wasOn = await page.button(name).getAttribute("aria-pressed");
    assert.deepEqual(await page.changed(Object.values(TILES), () => page.button(name).click()), marked);
    assert.notEqual(await page.button(name).getAttribute("aria-pressed"), wasOn);
  });
}

test("the sky is drawn at first, and can be switched off", async (t) => {
  const page = await open(t, "city town 12x10 time night", ["--map", "town"]);
  assert.equal(await page.button("Sky").getAttribute("aria-pressed"), "true");
  assert.deepEqual(await page.changed([TILES.lawn], () => page.button("Sky").click()), [TILES.lawn]);
});
