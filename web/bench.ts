// `MISTC=BINARY npm run bench -- FILE…` plays each game in Chromium for ten seconds, and prints how its frames kept time.

import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

import { pageOf } from "./test/support/mistc.js";
import { Player } from "./test/support/player.js";
import { program } from "./test/support/program.js";

const SECONDS = 10;
const ROUND = ["ArrowRight", "ArrowDown", "ArrowLeft", "ArrowUp"];

/** For each frame, the time since the last and the time that the page's own code took. */
function record(seconds: number): Promise<[gap: number, work: number][]> {
  const [frames, plain] = [[] as [number, number][], requestAnimationFrame];
  let [first, last] = [0, 0];
  return new Promise((done) => {
    window.requestAnimationFrame = (draw) =>
      plain((now) => {
        const start = performance.now();
        draw(now);
        if (first) frames.push([now - last, performance.now() - start]);
        [first, last] = [first || now, now];
        if (now - first > seconds * 1000) done(frames);
      });
  });
}

const browser = await chromium.launch({ executablePath: program("chromium") });
console.log("| Game | Tiles walked | Frames a second | Frames missed | Work in a frame, median | 99th percentile |\n| --- | --: | --: | --: | --: | --: |");
for (const file of process.argv.slice(2)) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 860 } });
  await page.goto(pathToFileURL(pageOf({ path: resolve(file) })).href);
  await page.keyboard.press("p");
  const player = new Player(page.keyboard, page);
  await player.phase();
  await page.locator("#wild").press("Space");
  const [recording, end, tiles] = [page.evaluate(record, SECONDS), Date.now() + SECONDS * 1000, new Set<string>()];
  for (let turn = 0; Date.now() < end; turn++) {
    const key = ["reading", "choosing"].includes((await page.getAttribute("body", "data-phase")) ?? "") ? "Enter" : (ROUND[(turn >> 3) % 4] ?? "");
    await page.keyboard.press(key, { delay: 140 });
    tiles.add(await player.text("#place"));
  }
  const frames = await recording;
  const work = frames.map(([, time]) => time).sort((a, b) => a - b);
  const [median, worst] = [0.5, 0.99].map((share) => `${work[Math.floor(work.length * share)]?.toFixed(1) ?? ""} ms`);
  const rate = (1000 * frames.length) / frames.reduce((sum, [gap]) => sum + gap, 0);
  console.log(`| ${[file, tiles.size, rate.toFixed(1), frames.filter(([gap]) => gap > 25).length, median, worst].join(" | ")} |`);
  await page.close();
}
await browser.close();
