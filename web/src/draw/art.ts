import type { Area, Game, GameMap, Thing } from "../game.js";
import { overlap } from "../geometry.js";
import { bitmap } from "./bitmap.js";
import type { Brush } from "./brush.js";
import { SIDE, Sprite } from "./sprite.js";

/** Terrain is put together in squares of this many tiles a side, as they come onto the screen. */
const CHUNK = 32;
const MOST_CHUNKS = 400;
/** With fewer pixels a tile than this, a tile is one colour and nobody is drawn. */
const DETAILED = 4;

/** Draws the terrain and the figures of one game. */
export class Art {
  private readonly sprites: (Sprite | undefined)[] = [];
  private readonly grids = new Map<GameMap, Uint32Array>();
  private readonly thumbnails = new Map<GameMap, HTMLCanvasElement>();
  /** The one that was drawn longest ago comes first. */
  private readonly chunks = new Map<string, HTMLCanvasElement>();

  constructor(readonly game: Game) {}

  terrain(brush: Brush): void {
    const { map, view } = brush;
    const [, , width, height] = map.area;
    if (brush.scale < DETAILED) {
      brush.image(this.thumbnail(map), [0, 0, width, height]);
      return;
    }
    for (let y = view[1] - (view[1] % CHUNK); y < view[1] + view[3]; y += CHUNK) {
      for (let x = view[0] - (view[0] % CHUNK); x < view[0] + view[2]; x += CHUNK) {
        const area: Area = [x, y, Math.min(CHUNK, width - x), Math.min(CHUNK, height - y)];
        brush.image(this.chunk(map, area), area);
      }
    }
  }

  figures(brush: Brush, things: Pick<Thing, "sprite" | "area">[]): void {
    if (brush.scale < DETAILED) return;
    for (const { sprite, area } of things) {
      const seen = overlap(area, brush.view);
      if (sprite === null || !seen) continue;
      for (let y = seen[1]; y < seen[1] + seen[3]; y++) {
        for (let x = seen[0]; x < seen[0] + seen[2]; x++) brush.image(this.sprite(sprite).image, [x, y, 1, 1]);
      }
    }
  }

  private sprite(index: number): Sprite {
    return (this.sprites[index] ??= new Sprite(this.game.sprites[index] ?? ""));
  }

  /** The sprite of each tile. */
  private grid(map: GameMap): Uint32Array {
    const known = this.grids.get(map);
    if (known) return known;
    const grid = new Uint32Array(map.area[2] * map.area[3]);
    let end = 0;
    for (const [sprite, count] of map.terrain) grid.fill(sprite, end, (end += count));
    this.grids.set(map, grid);
    return grid;
  }

  private thumbnail(map: GameMap): HTMLCanvasElement {
    const image = this.thumbnails.get(map) ?? bitmap(this.grid(map).map((index) => this.sprite(index).average), map.area[2]);
    this.thumbnails.set(map, image);
    return image;
  }

  private chunk(map: GameMap, area: Area): HTMLCanvasElement {
    const key = String([map.area, area]);
    const image = this.chunks.get(key) ?? this.compose(map, area);
    this.chunks.delete(key);
    this.chunks.set(key, image);
    const [oldest] = this.chunks.keys();
    if (oldest && this.chunks.size > MOST_CHUNKS) this.chunks.delete(oldest);
    return image;
  }

  private compose(map: GameMap, [left, top, width, height]: Area): HTMLCanvasElement {
    const [grid, stride] = [this.grid(map), width * SIDE];
    const pixels = new Uint32Array(stride * height * SIDE);
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        const own = this.sprite(grid[(top + y) * map.area[2] + left + x] ?? 0).pixels;
        for (let row = 0, from = 0; row < SIDE; row++) {
          const start = (y * SIDE + row) * stride + x * SIDE;
          for (let to = start; to < start + SIDE; to++) pixels[to] = own[from++] ?? 0;
        }
      }
    }
    return bitmap(pixels, stride);
  }
}
