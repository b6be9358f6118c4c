import { bitmap } from "./bitmap.js";

/** The side of a sprite, in pixels. */
export const SIDE = 16;

export class Sprite {
  readonly pixels: Uint32Array<ArrayBuffer>;
  private drawn: HTMLCanvasElement | undefined;
  private mean: number | undefined;

  constructor(base64: string) {
    const text = atob(base64);
    const bytes = new Uint8Array(text.length);
    for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
    this.pixels = new Uint32Array(bytes.buffer);
  }

  get image(): HTMLCanvasElement {
    return (this.drawn ??= bitmap(this.pixels, SIDE));
  }

  /** The one pixel that stands for it from afar. */
  get average(): number {
    const channel = (shift: number) =>
      (this.pixels.reduce((sum, pixel) => sum + ((pixel >>> shift) & 0xff), 0) / this.pixels.length) << shift;
    return (this.mean ??= channel(0) | channel(8) | channel(16) | channel(24));
  }
}
