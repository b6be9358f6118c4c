import assert from "node:assert/strict";
import type { FrameLocator, Locator, Page } from "playwright-core";

import type { Point } from "../../../../web/src/game.js";
import { comesToEqual, eventually } from "./eventually.js";
import type { Workbench } from "./workbench.js";

/** Opens the preview, and waits for it to show the map of this name. */
export async function openPanel(code: Workbench, map: string): Promise<Panel> {
  await code.run("Mist: Open Preview to the Side");
  const panel = new Panel(code.page);
  await panel.mapIs(map);
  return panel;
}

/** What a user sees and does in the preview. Tiles are those of the map in the middle of the canvas. */
export class Panel {
  readonly frame: FrameLocator;
  readonly canvas: Locator;

  constructor(private readonly page: Page) {
    this.frame = page.frameLocator("iframe.webview").frameLocator("#active-frame");
    this.canvas = this.frame.locator("#canvas");
  }

  async text(selector: string): Promise<string> {
    return (await this.frame.locator(selector).textContent()) ?? "";
  }

  mapIs(name: string): Promise<void> {
    return comesToEqual(() => this.text("#maps [aria-current=true] small"), name);
  }

  /** The place and the statement that it tells of while the pointer is on a tile. */
  async inspect(tile: Point): Promise<string> {
    await this.page.mouse.move(...(await this.locate(tile)));
    await this.drawn();
    return `${await this.text("#place")}: ${await this.text("#quote")}`;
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

  /** In the middle of a tile, as `r,g,b,a`. */
  async color(tile: Point): Promise<string> {
    const [[x, y], box] = [await this.locate(tile), await boxOf(this.canvas)];
    return this.canvas.evaluate(
      (canvas: HTMLCanvasElement, at) => String(canvas.getContext("2d")?.getImageData(at.x, at.y, 1, 1).data),
      { x: x - box.x, y: y - box.y },
    );
  }

  /** The pixel in the middle of a tile, worked out from what the page says of another. */
  private locate([x, y]: Point): Promise<Point> {
    return eventually(async () => {
      const canvas = await boxOf(this.canvas);
      await this.page.mouse.move(canvas.x + canvas.width / 2 + 3, canvas.y + canvas.height / 2 + 3, { steps: 2 });
      await this.drawn();
      const [, column, row] = (await this.text("#place")).split(/[ ,]/).map(Number);
      const tile = await boxOf(this.frame.locator("#hover"));
      assert.ok(column !== undefined && row !== undefined);
      return [tile.x + (x - column + 0.5) * tile.width, tile.y + (y - row + 0.5) * tile.height];
    });
  }

  private async drawn(): Promise<void> {
    await this.canvas.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  }
}

export async function boxOf(part: Locator): Promise<{ x: number; y: number; width: number; height: number }> {
  const box = await part.boundingBox();
  assert.ok(box, `${part.toString()} is not shown`);
  return box;
}
