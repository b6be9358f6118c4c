import assert from "node:assert/strict";
import { test } from "node:test";

import type { Point } from "../src/game.js";
import { GLEN } from "./support/games.js";
import { open, type Preview } from "./support/preview.js";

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

async function factsAt(page: Preview, tiles: Point[]): Promise<string[]> {
  const all = [];
  for (const tile of tiles) {
    await page.hover(tile);
    all.push(await page.text("#facts"));
  }
  return all;
}

test("sight is drawn for those who would see the player at that moment, and all along a patrol", async (t) => {
  const battle = '{ say "Hi."; team bidoof 2; defeat "Oh." }';
  const source = `step win
step duel
step last
city lane 14x12 spawn 0,11 {
  trainer first youngster at 2,1 completes win ${battle}
  trainer waiting youngster at 5,1 requires win "Not yet." ${battle}
  trainer cued youngster at 8,1 on_cue completes duel ${battle}
  trigger ambush at 6,11 after win until duel { battle cued }
  trainer pacing youngster at 10,8 patrol 10,5 ${battle}
  person end lass at 0,9 after duel completes last say "Bye."
}`;
  const [ofFirst, ofWaiting, ofCued, ofPacing]: [Point, Point, Point, Point] = [[2, 3], [5, 3], [8, 3], [10, 3]];
  const drawnAfter = async (step: string) => {
    const page = await open(t, source, ["--after", step]);
    return page.changed([ofFirst, ofWaiting, ofCued, ofPacing], () => page.button("Sight").click());
  };
  assert.deepEqual(await drawnAfter("start"), [ofFirst, ofPacing]);
  assert.deepEqual(await drawnAfter("win"), [ofWaiting, ofPacing]);
});

test("whoever can be talked to is in reach, also across a counter", async (t) => {
  const source = `city shop 9x7 spawn 1,1 {
  person plain lass at 3,1 say "Hi."
  counter 0,3 9x1
  person clerk lass at 2,4 say "Hi."
  person aloof lass at 6,6 say "Hi."
}`;
  const facts = await factsAt(await open(t, source, ["--after", "start"]), [[3, 1], [2, 4], [6, 6]]);
  assert.deepEqual(facts.map((text) => text.replace(/.*· /, "")), ["in reach", "in reach", "out of reach"]);
});

test("nothing is in reach at a moment that cannot come", async (t) => {
  const source = `step meet
city yard 9x7 spawn 1,1 {
  fence 0,3 9x1
  person hermit lass at 4,5 completes meet say "Hi."
}`;
  const page = await open(t, source, ["--after", "meet"]);
  assert.deepEqual(await factsAt(page, [[2, 1], [2, 5]]), ["out of reach", "out of reach"]);
});
