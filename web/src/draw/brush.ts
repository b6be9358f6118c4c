import type { Camera } from "../camera.js";
import type { Area, GameMap, Point } from "../game.js";
import { overlap, placed } from "../geometry.js";

export const INK = "#11131a";
export const FONT = "bold 11px system-ui, sans-serif";
/** In letters, of one that has to be cut. */
const LONGEST_LABEL = 60;

/** Draws on one map. Places are in its tiles, and the widths of lines in pixels. */
export class Brush {
  /** The tiles of the map that are on the screen. */
  readonly view: Area;
  readonly scale: number;

  constructor(
    private readonly context: CanvasRenderingContext2D,
    private readonly camera: Camera,
    readonly map: GameMap,
  ) {
    const [x, y, width, height] = camera.view;
    const [left, top] = [Math.floor(x) - map.area[0], Math.floor(y) - map.area[1]];
    const whole: Area = [0, 0, map.area[2], map.area[3]];
    this.view = overlap([left, top, Math.ceil(width) + 1, Math.ceil(height) + 1], whole) ?? [0, 0, 0, 0];
    this.scale = camera.scale;
  }

  /** Its edges fall between the device's pixels, so that no seam shows between neighbours. */
  image(image: HTMLCanvasElement, area: Area): void {
    const [x, y, width, height] = this.toScreen(area);
    const snap = (value: number) => Math.round(value * devicePixelRatio) / devicePixelRatio;
    this.context.drawImage(image, snap(x), snap(y), snap(x + width) - snap(x), snap(y + height) - snap(y));
  }

  fill(path: Path2D, color: string): void {
    this.inTiles(() => {
      this.context.fillStyle = color;
      this.context.fill(path);
    });
  }

  stroke(path: Path2D, color: string, width: number): void {
    this.inTiles(() => {
      this.context.strokeStyle = color;
      this.context.lineWidth = width / this.scale;
      this.context.lineCap = this.context.lineJoin = "round";
      this.context.stroke(path);
    });
  }

  /** A line of text on a plate, cut to `room` pixels. `at` is its top left corner, before it is raised by `lift`. */
  label(text: string, at: Point, room: number, lift = 0): void {
    const { context } = this;
    const [x, y] = this.toScreen([...at, 0, 0]);
    const widthOf = (own: string) => context.measureText(own).width + 10;
    let shown = text;
    for (const letters = Array.from(text).slice(0, LONGEST_LABEL); widthOf(shown) > room && letters.pop(); ) {
      shown = `${letters.join("").trimEnd()}…`;
    }
    const plate = new Path2D();
    plate.roundRect(x, y - lift, widthOf(shown), 17, 4);
    context.fillStyle = `${INK}cc`;
    context.fill(plate);
    context.fillStyle = "white";
    context.fillText(shown, x + 5, y - lift + 12.5);
  }

  private toScreen(area: Area): Area {
    return this.camera.toScreen(placed(area, this.map.area));
  }

  private inTiles(draw: () => void): void {
    const [x, y] = this.toScreen([0, 0, 0, 0]);
    this.context.save();
    this.context.transform(this.scale, 0, 0, this.scale, x, y);
    draw();
    this.context.restore();
  }
}
