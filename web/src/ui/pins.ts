import type { Diagnostic, Point } from "../game.js";
import { tile } from "../geometry.js";
import type { Viewer } from "../viewer.js";
import { inWorld, placeOf } from "../world.js";
import { element, make, whenChanged, type Render } from "./dom.js";

/** How far apart the pins of one tile are, in pixels. */
const SPREAD = 18;

interface Pin {
  diagnostic: Diagnostic;
  at: Point;
  /** How many are on the tile before it. */
  rank: number;
  marker: HTMLElement;
}

/** The diagnostics on their tiles, numbered as in the list. */
export function pins(viewer: Viewer): Render {
  let all: Pin[] = [];
  const fill = whenChanged(
    () => viewer.game,
    (game) => {
      all = [];
      for (const [index, diagnostic] of game.diagnostics.entries()) {
        const place = placeOf(game, diagnostic.at);
        if (!place) continue;
        const onclick = () => viewer.choose(diagnostic);
        const marker = make("div", { className: "pin", title: diagnostic.message, onclick }, String(index + 1));
        marker.dataset.tone = diagnostic.severity;
        const at = inWorld(place);
        all.push({ diagnostic, at, marker, rank: all.filter((pin) => pin.at[0] === at[0] && pin.at[1] === at[1]).length });
      }
      element("pins").replaceChildren(...all.map(({ marker }) => marker));
    },
  );
  return () => {
    fill();
    for (const { diagnostic, at, rank, marker } of all) {
      const [x, y, side] = viewer.camera.toScreen(tile(at));
      Object.assign(marker.style, { left: `${x + side * 0.7 + rank * SPREAD}px`, top: `${y + side * 0.3}px` });
      marker.classList.toggle("open", diagnostic === viewer.diagnostic);
    }
  };
}
