import type { Area } from "../../../../web/src/game.js";

/** An area as Mist writes it, kept apart from the text on either side. */
export function spell([x, y, width, height]: Area, before: string, after: string): string {
  const size = width === 1 && height === 1 ? "" : ` ${width}x${height}`;
  return `${/[^\s(]$/.test(before) ? " " : ""}${x},${y}${size}${/^[^\s);]/.test(after) ? " " : ""}`;
}
