import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { after, test, type TestContext } from "node:test";
import { setTimeout } from "node:timers/promises";
import { deflateRawSync } from "node:zlib";
import type { Page } from "playwright-core";

import { BROWSERS, FIREFOX_DOWNLOADS, visit, type Options } from "../../web/test/support/browser.js";
import { GLEN, HOSTILE, named } from "../../web/test/support/games.js";
import { mistc, walkthroughOf } from "../../web/test/support/mistc.js";
import { Player } from "../../web/test/support/player.js";

const TYPES: Partial<Record<string, string>> = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

// A plain static host, with the site in a folder.
const server = createServer(({ url = "" }, response) => {
  const path = `dist/${/^\/mist\/([\w.]*)$/.exec(url)?.[1] ?? "missing"}`.replace(/\/$/, "/index.html");
  if (existsSync(path)) response.writeHead(200, { "Content-Type": TYPES[extname(path)] ?? "application/wasm" }).end(readFileSync(path));
  else response.writeHead(404).end();
});
await once(server.listen(0, "127.0.0.1"), "listening");
after(() => server.close());
const SITE = `http://127.0.0.1:${(server.address() as AddressInfo).port}/mist/`;

const linkTo = (work: unknown) => `#code=${deflateRawSync(JSON.stringify(work)).toString("base64url")}`;
const linkOf = (source: string) => linkTo({ main: "game.mist", files: { "game.mist": source } });

const open = (t: TestContext, hash = "", options?: Options) => visit(t, SITE + hash, { viewport: { width: 1400, height: 860 }, ...options });
const preview = (page: Page) => page.frameLocator("#page");
const verdictIs = (page: Page, verdict: string) => preview(page).locator("#verdict").getByText(verdict, { exact: true }).waitFor();
const sourceIn = async (page: Page) => (await page.locator(".cm-line").allTextContents()).join("\n");

async function download(page: Page, button: string): Promise<{ name: string; bytes: Buffer }> {
  const [file] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name: button }).press("Enter")]);
  return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
}

async function downloadInFirefox(page: Page, button: string, name: string): Promise<{ name: string; bytes: Buffer }> {
  const path = join(FIREFOX_DOWNLOADS, name);
  await page.getByRole("button", { name: button }).press("Enter");
  // It is empty until it is whole.
  for (let tries = 0; !existsSync(path) || readFileSync(path).length === 0; tries++) {
    assert.ok(tries < 600, `${name} was not downloaded`);
    await setTimeout(100);
  }
  return { name, bytes: readFileSync(path) };
}

const START = "step meet_hermit\ncity glen 12x9 spawn 4,6 {\n  border tree\n}";
const FINISHED = START.replace("tree\n", 'tree\n  person hermit elder_m at 2,3 say "Hello." completes meet_hermit\n');

for (const browser of BROWSERS) {
  test(`in ${browser}, a mistake is written and fixed, and the game is played, kept and downloaded`, async (t) => {
    const page = await open(t, linkOf(START), { browser });
    await preview(page).locator("#title").getByText("Glen").waitFor();
    await page.locator(".cm-content").press("Control+End");
    await page.keyboard.press("ArrowUp");
    await page.keyboard.press("End");
    await page.keyboard.press("Enter");
    await page.keyboard.type('person hermit elder_m at 2,3 say "Hello." completes meet_hermet');
    await page.locator(".cm-lintRange-error", { hasText: /^meet_hermet$/ }).waitFor();
    // The squiggle of a word that was half typed has grown with it, and its fix is no longer good.
    for (let tries = 0; (await sourceIn(page)) !== FINISHED; tries++) {
      assert.ok(tries < 300, await sourceIn(page));
      await page.keyboard.press("Control+.", { delay: 100 });
    }
    await verdictIs(page, "safe");

    await page.keyboard.press("Control+Enter");
    const player = new Player(page.keyboard, page.frames()[1] ?? page);
    await player.follow(walkthroughOf(FINISHED).flatMap(({ presses }) => presses));
    assert.ok(await preview(page).locator("#finished").isVisible());

    await page.reload();
    await verdictIs(page, "safe");
    assert.equal(await sourceIn(page), FINISHED);
    const file = browser === "Firefox" ? downloadInFirefox(page, "Download city", "game.city.json") : download(page, "Download city");
    assert.deepEqual(await file, { name: "game.city.json", bytes: Buffer.from(mistc([], FINISHED, ["-o", "-"])) });
  });
}

test("it opens on an example, completes, and keeps a change apart from the example and from links", async (t) => {
  const page = await open(t);
  await verdictIs(page, "safe");
  await page.locator(".cm-line", { hasText: "red_house at" }).click();
  await page.keyboard.press("End");
  await page.keyboard.type("; flowe");
  await page.locator(".cm-tooltip-autocomplete [aria-selected]", { hasText: "flowers" }).waitFor();
  await page.keyboard.press("Enter");
  assert.match(await sourceIn(page), /; flowe\n/);
  const own = page.url();
  await page.goto(SITE + linkOf(GLEN));
  await preview(page).locator("#title").getByText("Glen").waitFor();
  await page.getByLabel("Game", { exact: true }).selectOption("first_town");
  await preview(page).locator("#title").getByText("Bramblewick").waitFor();
  assert.doesNotMatch(await sourceIn(page), /; flowe\n/);
  await page.goto("about:blank");
  await page.goto(SITE);
  await page.locator(".cm-line", { hasText: /; flowe$/ }).waitFor();
  assert.equal(page.url(), own);
});

test("in a game of several files, an edit of one reaches the others", async (t) => {
  const page = await open(t, linkTo({ main: "main.mist", files: { "main.mist": FINISHED.replace("step meet_hermit", 'import "é parts"'), "é parts/story.mist": "step meet_hermit" } }));
  await verdictIs(page, "safe");
  await page.getByRole("button", { name: "é parts/story.mist" }).click();
  await page.keyboard.press("Control+End");
  await page.keyboard.type("s");
  await verdictIs(page, "not run");
  await preview(page).getByRole("button", { name: /unknown_step/ }).click();
  await page.locator(".cm-line.lit", { hasText: "person hermit" }).waitFor();
  await page.locator(".cm-lintRange-error", { hasText: "meet_hermit" }).waitFor();
  await page.getByRole("button", { name: "Download city" }).click();
  await page.locator("#status", { hasText: "unknown_step" }).waitFor();
  assert.equal((await download(page, "Download source")).name, "main.zip");
});

test("a city is imported, passed on by link, and handed to DreamMist", async (t) => {
  const script = () => Object.assign(window, { open: (link: string) => (document.title = link) });
  const page = await open(t, "", { script });
  await page.locator("#picked").setInputFiles({ name: "broken.json", mimeType: "application/json", buffer: Buffer.from("{") });
  await page.locator("#status", { hasText: /broken\.json.*not valid JSON/ }).waitFor();
  await page.locator("#picked").setInputFiles({ name: "My Glen.city.json", mimeType: "application/json", buffer: Buffer.from(mistc([], GLEN, ["-o", "-"])) });
  await preview(page).locator("#title").getByText("Glen").waitFor();
  const source = String((await download(page, "Download source")).bytes);
  await page.getByRole("button", { name: "Copy link" }).click();
  const other = await visit(t, (await page.getByRole("link").getAttribute("href")) ?? "");
  assert.equal(String((await download(other, "Download source")).bytes), source);
  await page.getByRole("button", { name: "Play in DreamMist" }).click();
  await page.getByRole("link", { name: "Play it in DreamMist" }).waitFor();
  assert.equal(await page.title(), mistc(["share"], source, []).trim());
});

test("a link's words stay text, and one that is damaged or too large is refused", async (t) => {
  const text = `${HOSTILE.join("")} \`\`\` ![a](x.png) [b](y)`;
  const page = await open(t, linkTo({ main: "<img src=x>.mist", files: { "<img src=x>.mist": named(text) } }));
  await preview(page).locator("#title", { hasText: "alert(1)" }).waitFor();
  await page.locator(".cm-line", { hasText: "person sage" }).hover({ position: { x: 90, y: 10 } });
  await page.locator(".cm-tooltip-hover", { hasText: "x.png" }).waitFor();
  assert.equal(await page.locator("img[src], a").count(), 0);
  const files = (content: object) => linkTo({ main: "a.mist", files: { "a.mist": "", ...content } });
  for (const hash of [linkOf(GLEN).slice(0, -30), "#code=%", linkOf(" ".repeat(9 << 20)), files({ "../b.mist": "" }), files({ b: 1 }), linkTo(null)]) {
    await page.locator("#status").evaluate((status) => status.replaceChildren());
    await page.goto(SITE + hash);
    await page.locator("#status", { hasText: "That link is damaged" }).waitFor();
  }
});

test("typing goes on while the server is busy", async (t) => {
  const page = await open(t, linkOf(START));
  await preview(page).locator("#title").getByText("Glen").waitFor();
  // No game is sure to take long on every machine, so the server's thread is held up by hand.
  void page.workers()[0]?.evaluate("for (;;);").catch(() => undefined);
  await page.locator(".cm-content").press("Control+End");
  await page.keyboard.type(" // still here");
  assert.match(await sourceIn(page), /still here$/);
});
