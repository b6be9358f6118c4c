import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";

import { BROWSERS, visit } from "./support/browser.js";
import { GLEN, HOSTILE, named, QUARRY, SOFTLOCK } from "./support/games.js";
import { scratch, walkthroughOf, type Input } from "./support/mistc.js";
import { openPanel } from "./support/panel.js";
import { Player } from "./support/player.js";
import { open, type Preview } from "./support/preview.js";

const FIRST_TOWN = { path: resolve("../examples/first_town.mist") };

const playerOf = ({ page }: Preview) => new Player(page.keyboard, page);

async function playToTheEnd(page: Preview, game: Input): Promise<void> {
  const player = playerOf(page);
  await page.press("p");
  await player.calm();
  assert.ok(await page.page.locator("#finished").isHidden());
  await player.follow(walkthroughOf(game).flatMap(({ presses }) => presses));
  assert.ok(await page.page.getByText("The story is finished.").isVisible(), await player.text("#place"));
}

for (const browser of BROWSERS) {
  test(`in ${browser}, the first example is played to its end by keyboard`, async (t) => {
    const page = await open(t, FIRST_TOWN, [], { browser });
    await playToTheEnd(page, FIRST_TOWN);
    assert.deepEqual(await page.page.locator("#steps .done").allTextContents(), ["meet_partner", "first_win"]);
    assert.match(await page.text("#bag"), /^3160 money/);
  });
}

test("rocks are smashed and boulders pushed", async (t) => {
  await playToTheEnd(await open(t, QUARRY), QUARRY);
});

test("a cutscene is seen to move, names its line, and can be undone", async (t) => {
  const source = `city yard 12x8 spawn 2,6 no_partner {
  person ida lass at 9,1 say "Hi."
  trigger scene at 2,5 {
    move ida left 6
    say ida "Here I am."
  }
}`;
  const page = await open(t, source);
  const player = playerOf(page);
  await page.press("p");
  await player.phase();
  const pictures = () =>
    page.page.locator("#canvas").evaluate(async (canvas: HTMLCanvasElement) => {
      const seen = new Set<string>();
      while (document.body.dataset.phase !== "reading") {
        await new Promise(requestAnimationFrame);
        seen.add(canvas.toDataURL());
      }
      return seen.size;
    });
  const [count] = await Promise.all([pictures(), page.press("ArrowUp")]);
  assert.ok(count > 5, `${count} pictures`);
  assert.deepEqual([await player.text("#speaker"), await player.text("#line"), await player.text("#place")], ["Ida", "game.mist:5", "yard 2,5"]);
  await page.press("z", "ArrowUp");
  assert.deepEqual(await player.read(), ["Here I am."]);
});

test("a battle is fought out by a key, and told in the log", async (t) => {
  const page = await open(t, 'city yard 12x8 spawn 1,1 { trainer kit youngster at 2,4 facing up { say "Go!"; team mewtwo 70; defeat "Oh." } }');
  const player = playerOf(page);
  await page.press("p");
  await player.follow(["right"]);
  await page.press("f");
  assert.match((await player.read())[0] ?? "", /^You lose after/);
  assert.match(await page.text("#log"), /Mewtwo uses/);
});

test("a key that is held walks on", async (t) => {
  const page = await open(t, "city yard 12x8 spawn 1,1 no_partner {}");
  await page.press("p");
  await playerOf(page).phase();
  await page.page.keyboard.down("ArrowRight");
  await page.page.locator("#place", { hasText: "yard 11,1" }).waitFor();
});

test("play starts after a step, and beside a picked tile", async (t) => {
  const page = await open(t, GLEN, ["--map", "glen"]);
  const player = playerOf(page);
  await page.click([8, 1]);
  await page.press("Shift+P");
  await player.phase();
  assert.equal(await player.text("#place"), "glen 8,1");
  await page.page.getByLabel("Start again").selectOption("After meet_hermit");
  await page.page.locator("#steps .done", { hasText: "meet_hermit" }).waitFor();
  assert.match(await player.text("#place"), /^hut /);
  await page.press("Escape");
  assert.equal(await page.currentMap(), "Hut");
});

test("play starts just before a softlock", async (t) => {
  const page = await open(t, SOFTLOCK);
  const player = playerOf(page);
  await page.button("Play from just before").click();
  await player.phase();
  assert.match(await player.text("#place"), /^bluff \d,1$/);
  await player.follow(["down"]);
  assert.match(await player.text("#place"), /^bluff \d,3$/);
});

test("in an editor it starts at the cursor, reports the line that runs, and takes an edit under the player's feet", async (t) => {
  const panel = await openPanel(t, GLEN);
  const player = playerOf(panel);
  await panel.cursorAfter(GLEN, "person herm");
  await panel.send({ type: "play", here: true });
  await player.follow(["talk"]);
  assert.deepEqual((await panel.messages()).map((sent) => sent.type === "reveal" && sent.source.start[0]), [18]);
  await panel.load(`step earlier\n${GLEN.replace("Few find the way.", "Back again?")}`);
  await panel.press("Enter");
  assert.deepEqual([await player.read(), await player.text("#place"), await player.text("#steps .done")], [["Back again?"], "hut 3,4", "meet_hermit"]);
});

test("an author's words stay text", async (t) => {
  const text = HOSTILE.join("");
  const page = await open(t, named(text).replace("spawn 1,1", "spawn 3,2 no_partner"));
  const player = playerOf(page);
  await page.press("p");
  await player.phase();
  await page.press("Enter");
  assert.deepEqual([await player.text("#speaker"), await player.read()], [text, [text]]);
  assert.equal(await page.page.locator("img").count(), 0);
});

test("`mistc play` starts the game, and follows each save", async (t) => {
  const file = join(scratch(), "game.mist");
  const source = 'city yard 8x8 spawn 3,2 no_partner { sign at 3,4 "First." }';
  writeFileSync(file, source);
  const server = spawn(resolve(process.env.MISTC ?? ""), ["play", file, "--no-open"], { stdio: ["ignore", "pipe", "ignore"] });
  const [address] = (await once(createInterface(server.stdout), "line")) as [string];
  const page = await visit(t, address, { allowed: /ERR_CONNECTION/ }).catch((error: unknown) => (server.kill(), Promise.reject(error as Error)));
  t.after(() => server.kill());
  const player = new Player(page.keyboard, page);
  await player.follow(["down"]);
  writeFileSync(file, source.replace("sign", "sing"));
  await page.getByRole("alert").getByText("sing").waitFor();
  writeFileSync(file, source.replace("First", "Second"));
  await page.getByRole("alert").waitFor({ state: "hidden" });
  await page.keyboard.press("Enter");
  assert.deepEqual(await player.read(), ["Second."]);
  server.kill();
  await page.getByRole("alert").getByText("has ended").waitFor();
});

test("a dark map is lit for the player", async (t) => {
  const page = await open(t, "city town 14x8 spawn 1,1 no_partner dark {}");
  const middle = () => page.page.locator("#canvas").evaluate((canvas: HTMLCanvasElement) => {
    const copy = new OffscreenCanvas(1, 1).getContext("2d");
    copy?.drawImage(canvas, -canvas.width / 2, -canvas.height / 2);
    return copy?.getImageData(0, 0, 1, 1).data[1] ?? 0;
  });
  assert.ok((await middle()) < 40);
  await page.press("p");
  await playerOf(page).phase();
  await page.drawn();
  assert.ok((await middle()) > 100);
});
