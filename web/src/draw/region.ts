import type { Area, GameMap } from "../game.js";
import { overlap } from "../geometry.js";

/** Some tiles of a map as shapes: what they cover, what they leave, and the line between the two. */
export class Region {
  readonly inside = new Path2D();
  readonly outside = new Path2D();
  readonly outline = new Path2D();

  constructor({ area: [, , width, height] }: GameMap, areas: Area[]) {
    const mask = new Uint8Array(width * height);
    for (const area of areas) {
      const [x, y, across, down] = overlap(area, [0, 0, width, height]) ?? [0, 0, 0, 0];
      for (let row = y; row < y + down; row++) mask.fill(1, row * width + x, row * width + x + across);
    }
    const has = (x: number, y: number) => x >= 0 && x < width && mask[y * width + x] === 1;
    for (let y = 0; y < height; y++) {
      runs(width, (x) => has(x, y), (x, length) => this.inside.rect(x, y, length, 1));
      runs(width, (x) => !has(x, y), (x, length) => this.outside.rect(x, y, length, 1));
    }
    for (let y = 0; y <= height; y++) {
      runs(width, (x) => has(x, y - 1) !== has(x, y), (x, length) => this.edge(x, y, x + length, y));
    }
    for (let x = 0; x <= width; x++) {
      runs(height, (y) => has(x - 1, y) !== has(x, y), (y, length) => this.edge(x, y, x, y + length));
    }
  }

  private edge(x: number, y: number, toX: number, toY: number): void {
    this.outline.moveTo(x, y);
    this.outline.lineTo(toX, toY);
  }
}

function runs(count: number, holds: (index: number) => boolean, take: (start: number, length: number) => void): void {
  for (let index = 0; index < count; index++) {
    const start = index;
    while (index < count && holds(index)) index++;
    if (index > start) take(start, index - start);
  }
}

const regions = new WeakMap<object, { version: unknown; region: Region }>();

/** The region that belongs to `owner`, which is worked out again only when `version` changes. */
export function regionOf(owner: object, map: GameMap, areas: () => Area[], version?: unknown): Region {
  const known = regions.get(owner);
  const region = known && known.version === version ? known.region : new Region(map, areas());
  regions.set(owner, { version, region });
  return region;
}
