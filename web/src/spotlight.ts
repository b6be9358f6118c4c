// From an editor's cursor to its map and its statement's tiles.

import type { Area, Game, GameMap, Position, Source } from "./game.js";
import { sourceOf } from "./world.js";

export interface Cursor {
  file: string;
  line: number;
  column: number;
}

export interface Spotlight {
  map: GameMap | undefined;
  /** A stamp's statement can paint on many maps. */
  tiles: Map<GameMap, Area[]>;
}

export function spotlightOf(game: Game, cursor: Cursor): Spotlight {
  const isOnLine = (index: number | null) => {
    const source = sourceOf(game, index);
    return source?.file === cursor.file && source.start[0] <= cursor.line && cursor.line <= source.end[0];
  };
  const parts = game.maps.flatMap((map) =>
    [...map.strokes, ...map.things.map(({ source, area }) => [source, [area]] as const)]
      .filter(([source]) => source !== map.source && isOnLine(source))
      .map(([source, areas]) => ({ map, source: sourceOf(game, source), areas })),
  );
  const statement = nearest(parts, cursor)?.source;
  const tiles = new Map<GameMap, Area[]>();
  for (const { map, areas } of parts.filter(({ source }) => source === statement)) {
    tiles.set(map, (tiles.get(map) ?? []).concat(areas));
  }
  const maps = game.maps.filter(({ source }) => isOnLine(source));
  const enclosing = nearest(maps.map((map) => ({ map, source: sourceOf(game, map.source) })), cursor);
  return { map: enclosing?.map ?? [...tiles.keys()][0], tiles };
}

/** The innermost that holds the cursor, or else the last before it, or else the first. */
function nearest<T extends { source: Source | undefined }>(all: T[], { line, column }: Cursor): T | undefined {
  const compare = (a: Position = [0, 0], b: Position = [0, 0]) => a[0] - b[0] || a[1] - b[1];
  const sorted = all.toSorted((a, b) => compare(a.source?.start, b.source?.start));
  const begun = sorted.filter(({ source }) => compare(source?.start, [line, column]) <= 0);
  return begun.findLast(({ source }) => compare(source?.end, [line, column]) >= 0) ?? begun.at(-1) ?? sorted[0];
}
