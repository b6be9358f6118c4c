import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test, type TestContext } from "node:test";
import type { Mermaid } from "mermaid";

import { visit } from "./support/browser.js";
import { GLEN, HOSTILE, named } from "./support/games.js";
import { cityOf, EXAMPLES, gameOf, mistc, scratch, type Input } from "./support/mistc.js";

declare const mermaid: Mermaid;

/** Has Mermaid parse and draw a graph, and gives the text of the picture. */
async function renderer(t: TestContext): Promise<(input: Input, kind: string) => Promise<string>> {
  const blank = join(scratch(), "blank.html");
  writeFileSync(blank, "<!doctype html><body>");
  const page = await visit(t, blank);
  await page.addScriptTag({ path: "node_modules/mermaid/dist/mermaid.min.js" });
  return (input, kind) =>
    page.evaluate(async (graph) => {
      await mermaid.parse(graph);
      const picture = new DOMParser().parseFromString((await mermaid.render("graph", graph)).svg, "text/html");
      for (const style of picture.querySelectorAll("style")) style.remove();
      return picture.body.textContent;
    }, mistc(["graph"], input, [kind]));
}

test("Mermaid draws every step and every map of the examples", async (t) => {
  const render = await renderer(t);
  for (const input of [...EXAMPLES, GLEN.replace("completes beat_kit", "")]) {
    const [game, story, maps] = [gameOf(input), await render(input, "--story"), await render(input, "--maps")];
    assert.deepEqual(game.steps.filter((step) => !story.includes(step)), []);
    assert.deepEqual(game.maps.filter(({ name }) => !maps.includes(name)), []);
  }
});

test("an author's text stays text in a graph", async (t) => {
  const render = await renderer(t);
  for (const text of HOSTILE) {
    const city = cityOf(named(text));
    for (const shown of [await render(named(text), "--story"), await render(city, "--story"), await render(city, "--maps")]) {
      // Mermaid drops the space where it wraps a line.
      assert.ok(shown.replace(/\s/g, "").includes(text.replace(/\s/g, "")), `no ${text} in ${shown}`);
    }
  }
});

test("names that are Mermaid's own words stay names", async (t) => {
  const render = await renderer(t);
  const source = GLEN.replaceAll("hut", "subgraph").replaceAll("shore", "flowchart").replaceAll("beat_kit", "end");
  assert.match(await render(source, "--story"), /end/);
  assert.match(await render(source, "--maps"), /subgraph.*flowchart/s);
});
