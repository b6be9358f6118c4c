import type { Point, Trail } from "../game.js";
import { clamp } from "../geometry.js";
import type { Brush } from "./brush.js";

/** Draws the part of a route that is on the map of this index: a dot where it enters, an arrow where it stops. */
export function drawTrails(brush: Brush, map: number, trails: Trail[], color: string): void {
  const [lines, ends] = [new Path2D(), new Path2D()];
  for (const { tiles } of trails.filter((trail) => trail.map === map)) {
    const points = tiles.map(([x, y]): Point => [x + 0.5, y + 0.5]);
    const [first, beforeLast, last] = [points[0], points.at(-2), points.at(-1)];
    if (!first) continue;
    lines.moveTo(...first);
    for (const point of points) lines.lineTo(...point);
    ends.moveTo(first[0] + 0.18, first[1]);
    ends.arc(...first, 0.18, 0, 2 * Math.PI);
    if (beforeLast && last) ends.addPath(arrow(beforeLast, last));
  }
  const width = clamp(brush.scale / 7, 2, 6);
  brush.stroke(lines, "white", width + 3);
  brush.stroke(ends, "white", 3);
  brush.stroke(lines, color, width);
  brush.fill(ends, color);
}

export function drawTrail(brush: Brush, tiles: Point[], color: string): void {
  drawTrails(brush, 0, [{ map: 0, tiles }], color);
}

export function arrow(from: Point, [x, y]: Point): Path2D {
  const angle = (Math.atan2(y - from[1], x - from[0]) * 180) / Math.PI;
  const path = new Path2D();
  path.addPath(new Path2D("M-.2-.26L.3 0L-.2.26z"), new DOMMatrix().translate(x, y).rotate(angle));
  return path;
}
