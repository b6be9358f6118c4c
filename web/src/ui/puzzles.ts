import type { GameMap, Route } from "../game.js";
import type { Viewer } from "../viewer.js";
import { element, make, refill, whenChanged, type Render } from "./dom.js";
import { prose } from "./wording.js";

const TONES: Record<Route["kind"], string> = { solved: "safe", impossible: "error", undecided: "undecided", jam: "warning" };

/** The routes through the puzzle of the map that is on show, or through all, of which one can be drawn. */
export function puzzles(viewer: Viewer): Render {
  let entries: ReturnType<typeof entry>[] = [];
  const fill = whenChanged(
    () => viewer.map ?? viewer.game,
    () => {
      const maps = viewer.map ? [viewer.map] : viewer.game.maps;
      entries = maps.flatMap((map) => map.puzzle?.routes.map((route, index) => entry(viewer, map, route, index)) ?? []);
      element("puzzles").hidden = entries.length === 0;
      refill(element("routes"), entries.map(({ button }) => make("li", {}, button)));
    },
  );
  return () => {
    fill();
    for (const { route, button } of entries) button.ariaPressed = String(route === viewer.puzzle?.route);
  };
}

function entry(viewer: Viewer, map: GameMap, route: Route, index: number) {
  const onclick = () => viewer.chooseRoute(map, index);
  const button = make("button", { onclick }, make("small", {}, `${route.kind} · ${map.name}`), ...prose(route.text));
  button.dataset.tone = TONES[route.kind];
  return { route, button };
}
