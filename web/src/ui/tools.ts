import { placed, tile } from "../geometry.js";
import { wayFrom } from "../tile.js";
import { areaOf, ZOOM_STEP, type Viewer } from "../viewer.js";
import { inWorld } from "../world.js";
import { element, placeBox, write, type Render } from "./dom.js";

/** What floats over the canvas: its buttons, the notice, and the boxes round the hovered and the picked tiles. */
export function tools(viewer: Viewer): Render {
  const { camera } = viewer;
  element("drag-picks").onclick = () => (viewer.dragPicks = !viewer.dragPicks);
  element("zoom-in").onclick = () => camera.zoom(ZOOM_STEP);
  element("zoom-out").onclick = () => camera.zoom(1 / ZOOM_STEP);
  element("fit").onclick = () => viewer.showMap(viewer.map);
  return () => {
    const { game, hovered, pick, notice, dragPicks } = viewer;
    placeBox(element("hover"), hovered && camera.toScreen(tile(inWorld(hovered))));
    placeBox(element("pick"), pick && camera.toScreen(placed(areaOf(pick), pick.map.area)));
    element("canvas").dataset.click = hovered && wayFrom(game, hovered) ? "door" : hovered && dragPicks ? "pick" : "";
    element("drag-picks").ariaPressed = String(dragPicks);
    element("notice").hidden = notice === undefined;
    write("notice", notice ?? "");
  };
}
