import type { Direction, Point, Puzzle, Route, Tile } from "../game.js";
import { clamp } from "../geometry.js";
import { INK, type Brush } from "./brush.js";
import { arrow, drawTrail } from "./trails.js";

const COLORS: Record<Route["kind"], string> = { solved: "#1d7d46", impossible: "#cc2936", undecided: "#a85d00", jam: "#cc2936" };
const [STOP, PUSH] = ["#2767cf", "#ffb020"];
const STEPS: Record<Direction, Point> = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] };
/** With fewer pixels a tile than this, pushes are not numbered. */
const NUMBERED = 20;

/** One route, with a dot wherever a slide stops and a cross on each piece that no solution needs. */
export function drawPuzzle(brush: Brush, { stops, unneeded }: Puzzle, route: Route | undefined): void {
  const [dots, crosses] = [new Path2D(), new Path2D()];
  for (const stop of stops) dots.addPath(circle(stop, 0.27));
  for (const { x, y } of unneeded) crosses.addPath(new Path2D(`M${x + 0.2} ${y + 0.2}l.6 .6m0 -.6l-.6 .6`));
  brush.stroke(dots, "white", 3);
  brush.fill(dots, STOP);
  outline(brush, crosses, INK);
  if (!route) return;
  const color = COLORS[route.kind];
  for (const end of [route.from, route.to]) if (end) outline(brush, circle(end, 0.44), color);
  drawTrail(brush, route.trail.map(({ x, y }) => [x, y]), color);
  drawPushes(brush, route.pushes, route.kind === "jam" ? color : PUSH);
}

/** An arrow from each boulder to where it goes. Pushes in a line are one, and only the first has its number. */
function drawPushes(brush: Brush, pushes: Route["pushes"], color: string): void {
  const [lines, heads] = [new Path2D(), new Path2D()];
  const goesOn = (index: number) => {
    const [before, push] = [pushes[index - 1], pushes[index]];
    return before && before.dir === push?.dir && before.x + STEPS[push.dir][0] === push.x && before.y + STEPS[push.dir][1] === push.y;
  };
  for (const [index, { x, y, dir }] of pushes.entries()) {
    const from: Point = [x + 0.5, y + 0.5];
    const to: Point = [from[0] + STEPS[dir][0], from[1] + STEPS[dir][1]];
    lines.moveTo(...from);
    lines.lineTo(...to);
    if (!goesOn(index + 1)) heads.addPath(arrow(from, to));
  }
  brush.stroke(heads, INK, 3);
  outline(brush, lines, color, INK);
  brush.fill(heads, color);
  for (const [index, { x, y }] of brush.scale < NUMBERED ? [] : pushes.entries()) {
    if (!goesOn(index)) brush.label(String(index + 1), [x, y], 60, 4);
  }
}

function circle({ x, y }: Tile, radius: number): Path2D {
  const path = new Path2D();
  path.arc(x + 0.5, y + 0.5, radius, 0, 2 * Math.PI);
  return path;
}

function outline(brush: Brush, path: Path2D, color: string, edge = "white"): void {
  const width = clamp(brush.scale / 10, 1.5, 4);
  brush.stroke(path, edge, width + 2.5);
  brush.stroke(path, color, width);
}
