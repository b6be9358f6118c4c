// An author's text stays text, and nothing is fetched.

import assert from "node:assert/strict";
import { test } from "node:test";

import { visit } from "./support/browser.js";
import { GLEN, HOSTILE, named } from "./support/games.js";
import { cityOf, preview } from "./support/mistc.js";
import { openPanel } from "./support/panel.js";
import { open, type Preview } from "./support/preview.js";

/** With an error whose message quotes the text. */
function faulty(text: string): string {
  return named(text).replace("person aunt", `person ${JSON.stringify(text)}`);
}

async function assertShown(page: Preview, text: string): Promise<void> {
  const quoted = JSON.stringify(text);
  assert.equal(await page.text("#title"), text);
  await page.showMap("town");
  assert.equal(await page.currentMap(), text);
  await page.hover([3, 3]);
  assert.ok((await page.text("#quote")).startsWith(`person sage ${quoted}`));
  assert.ok((await page.page.locator("#diagnostics code").allTextContents()).some((code) => code.includes(quoted)));
  assert.ok((await page.button(/error expected/).innerText()).includes(quoted.slice(0, 20)));
  assert.equal(await page.page.locator("script, img").count(), 2);
}

for (const text of HOSTILE) {
  test(`${JSON.stringify(text)} is text in the page and the panel`, async (t) => {
    await assertShown(await open(t, faulty(text)), text);
    await assertShown(await openPanel(t, faulty(text)), text);
  });

  test(`${JSON.stringify(text)} is text in the page of a city`, async (t) => {
    const page = await open(t, cityOf(named(text)));
    assert.equal(await page.text("#maps li:last-child small"), text);
    await page.page.locator("#canvas").focus();
    await page.press("ArrowDown", "ArrowDown", "ArrowDown", "ArrowRight", "ArrowRight");
    assert.equal(await page.text("#place"), `${text} 3,3`);
    assert.ok((await page.text("#facts")).startsWith(`person ${text}`));
  });

  test(`${JSON.stringify(text)} is text in the SVG`, async (t) => {
    const page = await visit(t, preview(cityOf(named(text)), "svg"));
    const tags = await page.evaluate(() => [...new Set([...document.querySelectorAll("*")].map((own) => own.localName))]);
    assert.deepEqual(tags.sort(), ["defs", "g", "path", "pattern", "rect", "svg", "text", "title"]);
    assert.deepEqual(await page.locator("text").allTextContents(), [text.replace("\n", " ")]);
    assert.ok((await page.locator("title").allTextContents()).some((title) => title.includes(text.replace("\n", " "))));
  });
}

test("the policy forbids requests, and scripts that are not the page's own", async (t) => {
  const { page } = await open(t, GLEN, [], { allowed: /Content Security Policy/ });
  const outcome = await page.evaluate(async () => {
    document.body.append(Object.assign(document.createElement("script"), { textContent: "document.title = 'ran'" }));
    // Without the policy this would succeed, and it goes nowhere.
    return [document.title, await fetch("data:,").then(() => "fetched", () => "refused")];
  });
  assert.deepEqual(outcome, ["Glen", "refused"]);
  const policy = await page.locator("meta[http-equiv]").getAttribute("content");
  assert.match(policy ?? "", /^default-src 'none'(; [a-z-]+ ('none'|'sha256-[^']+'( 'wasm-unsafe-eval')?|data:))+$/);
});
