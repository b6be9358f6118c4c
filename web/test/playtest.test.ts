// The page that `mistc playtest` writes.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test, type TestContext } from "node:test";

import { visit, type Options } from "./support/browser.js";
import { EXAMPLES, cityOf, mistc, scratch, type Input } from "./support/mistc.js";

const CINDER_TRAIL = EXAMPLES.find(({ path }) => path.includes("cinder_trail"));
assert.ok(CINDER_TRAIL);

interface Figures {
  battles: { foe: string; first_try: number }[];
}

async function playtest(t: TestContext, input: Input, options?: Options) {
  const path = join(scratch(), "playtest.html");
  const report = mistc(["playtest"], input, ["--runs", "45", "--format", "json", "-o", path]);
  return { page: await visit(t, path, options), figures: (JSON.parse(report) as { playtest: Figures }).playtest };
}

const WALL = (title: string) => `step win
city town ${title} 14x10 spawn 2,2 {
  trainer rex ${title} hiker at 11,7 completes win { say "Go!"; team onix 40; defeat "Oh." }
}`;

test("the charts show the figures of the report", async (t) => {
  const { page, figures } = await playtest(t, CINDER_TRAIL);
  for (const name of ["Levels at each battle", "Money at each step", "Minutes played at each step"]) {
    assert.ok((await page.getByRole("img", { name }).locator("circle").count()) > 10, name);
  }
  const tips = await page.getByRole("img", { name: "Wins at the first try" }).locator(".typical title").allTextContents();
  const last = figures.battles.at(-1);
  assert.ok(last);
  const shown = Number(/(\d+)%/.exec(tips.find((tip) => tip.startsWith(last.foe)) ?? "")?.[1]);
  assert.ok(Math.abs(shown - 100 * last.first_try) <= 0.5);
  assert.ok((await page.getByRole("img", { name: "ashfall_way" }).locator(".steps").count()) > 30);
});

test("a blackout is marked on its tile, and its wall is listed", async (t) => {
  const { page } = await playtest(t, WALL('"Rex"'));
  await page.getByText("difficulty_wall").waitFor();
  const marks = await page.locator(".blackout title").allTextContents();
  assert.ok(marks.length > 0 && marks.every((mark) => /^1[0-2],[6-9]: /.test(mark)), marks.join());
});

test("the page does not scroll sideways on a phone", async (t) => {
  const { page } = await playtest(t, CINDER_TRAIL, { viewport: { width: 375, height: 700 } });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
});

test("an author's names stay text", async (t) => {
  for (const text of ["<img src=x onerror=f()>", `"><b x='`]) {
    const { page } = await playtest(t, cityOf(WALL(JSON.stringify(text))));
    assert.equal(await page.locator("h1").textContent(), `Playtest of ${text}`);
    assert.equal(await page.locator(".maps svg").getAttribute("aria-label"), text);
    assert.equal(await page.locator("img, script").count(), 0);
  }
});
