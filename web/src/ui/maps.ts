import type { GameMap } from "../game.js";
import type { Viewer } from "../viewer.js";
import { element, make, refill, whenChanged, type Render } from "./dom.js";

/** The list of maps. */
export function maps(viewer: Viewer): Render {
  let buttons = new Map<GameMap | undefined, HTMLElement>();
  const button = (map: GameMap | undefined) =>
    make(
      "button",
      { onclick: () => viewer.showMap(map) },
      make("span", {}, map?.title ?? "All maps"),
      " ",
      make("small", {}, map?.name ?? ""),
    );
  const fill = whenChanged(
    () => viewer.game,
    (game) => {
      buttons = new Map([undefined, ...game.maps].map((map) => [map, button(map)]));
      refill(element("maps"), [...buttons.values()].map((own) => make("li", {}, own)));
    },
  );
  const scroll = whenChanged(
    () => viewer.map?.name,
    () => buttons.get(viewer.map)?.scrollIntoView({ block: "nearest", inline: "nearest" }),
  );
  return () => {
    fill();
    scroll();
    for (const [map, own] of buttons) own.ariaCurrent = String(map === viewer.map);
  };
}
