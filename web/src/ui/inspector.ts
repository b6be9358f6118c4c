import { contains } from "../geometry.js";
import { factsAt, statementAt } from "../tile.js";
import { areaOf, type Viewer } from "../viewer.js";
import type { Place } from "../world.js";
import { write, type Render } from "./dom.js";
import { lineOf } from "./wording.js";

/** Tells of the tile under the pointer, or else of the one that is picked. */
export function inspector(viewer: Viewer): Render {
  return () => {
    const { game, frame, play } = viewer;
    if (play) {
      const { running, scene } = play;
      const tile = scene?.player.slice(0, 2).map((along) => Math.round(Number(along)));
      write("place", scene ? `${game.maps[scene.map]?.name ?? ""} ${String(tile)}` : "");
      write("facts", "Arrows walk · Enter talks · M menu · Z undo · Esc stops");
      write("line", running ? lineOf(running) : "");
      write("quote", running?.text ?? "");
      return;
    }
    const place = viewer.hovered ?? viewer.pick;
    const source = place && statementAt(game, place, frame);
    write("place", place ? `${place.map.name} ${coordinates(viewer, place)}` : "");
    write("facts", place ? factsAt(game, place, frame).join(" · ") : "Point at a tile, or click a door.");
    write("line", source ? lineOf(source) : "");
    write("quote", source?.text ?? "");
  };
}

/** As Mist writes them. Inside a picked rectangle, that follows. */
function coordinates({ pick }: Viewer, { map, at }: Place): string {
  const area = pick?.map === map ? areaOf(pick) : undefined;
  if (!area || area[2] * area[3] === 1 || !contains(area, at)) return at.join(",");
  return `${at.join(",")} in ${area[0]},${area[1]} ${area[2]}x${area[3]}`;
}
