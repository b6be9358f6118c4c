import type { Area, Point } from "./game.js";

export function contains([left, top, width, height]: Area, [x, y]: Point): boolean {
  return x >= left && x < left + width && y >= top && y < top + height;
}

export function covers(areas: Area[], point: Point): boolean {
  return areas.some((area) => contains(area, point));
}

export function overlap(a: Area, b: Area): Area | undefined {
  const [x, y] = [Math.max(a[0], b[0]), Math.max(a[1], b[1])];
  const [right, bottom] = [Math.min(a[0] + a[2], b[0] + b[2]), Math.min(a[1] + a[3], b[1] + b[3])];
  return right > x && bottom > y ? [x, y, right - x, bottom - y] : undefined;
}

export function around(a: Area, b: Area): Area {
  const [x, y] = [Math.min(a[0], b[0]), Math.min(a[1], b[1])];
  return [x, y, Math.max(a[0] + a[2], b[0] + b[2]) - x, Math.max(a[1] + a[3], b[1] + b[3]) - y];
}

export function tile([x, y]: Point): Area {
  return [x, y, 1, 1];
}

/** An area of a map, among all the maps. */
export function placed([x, y, width, height]: Area, [left, top]: Area): Area {
  return [left + x, top + y, width, height];
}

export function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}
