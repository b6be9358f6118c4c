/** A picture from pixels of RGBA, row by row. */
export function bitmap(pixels: Uint32Array<ArrayBuffer>, width: number): HTMLCanvasElement {
  const image = new ImageData(new Uint8ClampedArray(pixels.buffer), width);
  const canvas = Object.assign(document.createElement("canvas"), { width, height: image.height });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}
