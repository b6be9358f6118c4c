import type { Area, Point } from "./game.js";
import { clamp, overlap } from "./geometry.js";

/** In pixels a tile. */
const [SMALLEST, LARGEST, LARGEST_FIT] = [0.1, 128, 48];
/** The pixels kept free round what is fitted. */
const MARGIN = 28;

/** All that it takes to look at the same again. */
export interface Viewpoint {
  scale: number;
  centre: Point;
  fitted: Area | undefined;
}

/** Which part of the world is on the screen. The world is measured in tiles, and the screen in CSS pixels. */
export class Camera {
  scale = 16;
  size: Point = [0, 0];
  private centre: Point = [0, 0];
  /** Fitted again when the screen changes its size, until the view is moved. */
  private fitted: Area | undefined;

  get view(): Area {
    return [...this.toWorld([0, 0]), this.size[0] / this.scale, this.size[1] / this.scale];
  }

  get viewpoint(): Viewpoint {
    return { scale: this.scale, centre: this.centre, fitted: this.fitted };
  }

  set viewpoint({ scale, centre, fitted }: Viewpoint) {
    [this.scale, this.centre, this.fitted] = [scale, centre, undefined];
    if (fitted) this.fit(fitted);
  }

  /** Keeps a point in the middle, as far as that leaves no room beside a map that could be filled. */
  follow(point: Point, map: Area): void {
    const along = (axis: 0 | 1, length: number) => {
      const half = Math.min((this.size[axis] / 2 - MARGIN) / this.scale, length / 2);
      return clamp(point[axis], map[axis] + half, map[axis] + length - half);
    };
    [this.centre, this.fitted] = [[along(0, map[2]), along(1, map[3])], undefined];
  }

  toWorld([x, y]: Point): Point {
    const { centre, size, scale } = this;
    return [centre[0] + (x - size[0] / 2) / scale, centre[1] + (y - size[1] / 2) / scale];
  }

  toScreen([x, y, width, height]: Area): Area {
    const [left, top] = this.view;
    return [(x - left) * this.scale, (y - top) * this.scale, width * this.scale, height * this.scale];
  }

  sees(area: Area): boolean {
    return overlap(this.view, area) !== undefined;
  }

  resize(size: Point): void {
    this.size = size;
    if (this.fitted) this.fit(this.fitted);
  }

  fit(area: Area): void {
    const [x, y, width, height] = area;
    const scale = Math.min((this.size[0] - 2 * MARGIN) / width, (this.size[1] - 2 * MARGIN) / height);
    this.scale = clamp(scale, SMALLEST, LARGEST_FIT);
    this.centre = [x + width / 2, y + height / 2];
    this.fitted = area;
  }

  /** Pans no further than it takes to show the area, or its top left corner. */
  include(area: Area): void {
    const [x, y, width, height] = this.toScreen(area);
    const by = (start: number, length: number, room: number) =>
      start >= 0 && start + length <= room ? 0 : Math.max(MARGIN - start, Math.min(0, room - MARGIN - start - length));
    const shift: Point = [by(x, width, this.size[0]), by(y, height, this.size[1])];
    if (shift.some(Boolean)) this.pan(shift);
  }

  /** Moves the world by some pixels. */
  pan([x, y]: Point): void {
    this.centre = [this.centre[0] - x / this.scale, this.centre[1] - y / this.scale];
    this.fitted = undefined;
  }

  /** What is at the pixel `about` stays there. */
  zoom(factor: number, about: Point = [this.size[0] / 2, this.size[1] / 2]): void {
    const held = this.toWorld(about);
    this.scale = clamp(this.scale * factor, SMALLEST, LARGEST);
    const [x, y] = this.toScreen([...held, 0, 0]);
    this.pan([about[0] - x, about[1] - y]);
  }

  /** Keeps a map where it is on the screen, now that it lies elsewhere in the world. */
  track(before: Area, now: Area): void {
    if (before.every((value, index) => value === now[index])) return;
    this.pan([(before[0] - now[0]) * this.scale, (before[1] - now[1]) * this.scale]);
  }
}
