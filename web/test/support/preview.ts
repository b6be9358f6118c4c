import assert from "node:assert/strict";
import type { TestContext } from "node:test";
import type { Locator, Page } from "playwright-core";

import type { Point } from "../../src/game.js";
import { visit, type Options } from "./browser.js";
import { pageOf, type Input } from "./mistc.js";

export type Color = [red: number, green: number, blue: number];

export async function open(t: TestContext, input: Input, flags: string[] = [], options?: Options): Promise<Preview> {
  const preview = new Preview(await visit(t, pageOf(input, flags), options));
  await preview.drawn();
  return preview;
}

/** What a user sees and does on the page. Tiles are those of the map in the middle of the canvas. */
export class Preview {
  constructor(readonly page: Page) {}

  async text(selector: string): Promise<string> {
    return (await this.page.locator(selector).textContent()) ?? "";
  }

  currentMap(): Promise<string> {
    return this.text("#maps [aria-current=true] span");
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  async showMap(name: string): Promise<void> {
    await this.page.locator("#maps button", { hasText: new RegExp(` ${name}$`) }).click();
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async box(selector: string): Promise<{ x: number; y: number; width: number; height: number }> {
    const box = await this.page.locator(selector).boundingBox();
    assert.ok(box, `${selector} is not shown`);
    return box;
  }

  /** Where the map lies on the screen, found by pointing at it. */
  async view(): Promise<{ map: string; x: number; y: number; scale: number }> {
    await this.drawn();
    const canvas = await this.box("#canvas");
    await this.page.mouse.move(canvas.x + canvas.width / 2 + 3, canvas.y + canvas.height / 2 + 3);
    const [map = "", x, y] = (await this.text("#place")).split(/[ ,]/);
    const { left, top, scale } = await this.page.locator("#hover").evaluate(({ style }) => ({
      left: parseFloat(style.left),
      top: parseFloat(style.top),
      scale: parseFloat(style.width),
    }));
    const corner = (start: number, tile: string | undefined) => Math.round(start - Number(tile) * scale + 0.01);
    return { map, x: corner(canvas.x + left, x), y: corner(canvas.y + top, y), scale };
  }

  /** The pixel in the middle of a tile. */
  async locate([x, y]: Point): Promise<Point> {
    const view = await this.view();
    return [view.x + (x + 0.5) * view.scale, view.y + (y + 0.5) * view.scale];
  }

  async hover(tile: Point): Promise<void> {
    await this.page.mouse.move(...(await this.locate(tile)));
  }

  async click(tile: Point): Promise<void> {
    await this.page.mouse.click(...(await this.locate(tile)));
  }

  async drag(from: Point, to: Point): Promise<void> {
    const [start, end] = [await this.locate(from), await this.locate(to)];
    await this.page.mouse.move(...start);
    await this.page.mouse.down();
    await this.page.mouse.move(...end, { steps: 3 });
    await this.page.mouse.up();
  }

  /** In the middle of a tile. */
  async color(tile: Point): Promise<Color> {
    return this.page.locator("#canvas").evaluate(
      (canvas: HTMLCanvasElement, [x, y]): Color => {
        // Reading the page's own canvas again and again makes Chromium complain.
        const copy = new OffscreenCanvas(1, 1).getContext("2d");
        const { left, top } = canvas.getBoundingClientRect();
        copy?.drawImage(canvas, Math.round((left - x) * devicePixelRatio), Math.round((top - y) * devicePixelRatio));
        const [red = 0, green = 0, blue = 0] = copy?.getImageData(0, 0, 1, 1).data ?? [];
        return [red, green, blue];
      },
      await this.locate(tile),
    );
  }

  /** Those of the tiles that look different once something has been done. */
  async changed(tiles: Point[], act: () => Promise<unknown>): Promise<Point[]> {
    const colors = async () => {
      const all: Color[] = [];
      for (const tile of tiles) all.push(await this.color(tile));
      return all;
    };
    const before = await colors();
    await act();
    const now = await colors();
    return tiles.filter((_, index) => String(before[index]) !== String(now[index]));
  }

  /** From 0 to 255. */
  async brightness(): Promise<number> {
    const color = await this.page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    return Number(/\d+/.exec(color)?.[0]);
  }

  async drawn(): Promise<void> {
    await this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  }
}
