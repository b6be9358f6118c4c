// The mouse, the pen and fingers on the canvas.

import type { Point } from "../game.js";
import type { Viewer } from "../viewer.js";
import { placeAt, type Place } from "../world.js";

/** A press that moves fewer pixels than this is a click. */
const SLACK = 4;

interface Drag {
  start: Point;
  isClick: boolean;
  /** The first corner, if it picks a rectangle. Otherwise it pans. */
  corner: Place | undefined;
}

export function listenToPointers(canvas: HTMLElement, viewer: Viewer): void {
  const { camera } = viewer;
  const pressed = new Map<number, Point>();
  let drag: Drag | undefined;
  const pointOf = ({ clientX, clientY }: MouseEvent): Point => {
    const { left, top } = canvas.getBoundingClientRect();
    return [clientX - left, clientY - top];
  };

  canvas.onpointerdown = (event) => {
    if (event.button > 1 || viewer.play) return;
    const start = (viewer.pointer = pointOf(event));
    canvas.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, start);
    const isClick = event.button === 0 && pressed.size === 1;
    drag = { start, isClick, corner: isClick && viewer.dragPicks !== event.shiftKey ? viewer.hovered : undefined };
  };

  canvas.onpointermove = (event) => {
    const [before, now] = [pressed.get(event.pointerId), (viewer.pointer = pointOf(event))];
    if (!drag || !before || (drag.isClick && distance(drag.start, now) < SLACK)) return;
    drag.isClick = false;
    pressed.set(event.pointerId, now);
    const other = [...pressed.values()].find((point) => point !== now);
    if (other) camera.zoom(Math.max(distance(other, now), 1) / Math.max(distance(other, before), 1), other);
    else if (drag.corner) stretch(viewer, drag.corner, now);
    else camera.pan([now[0] - before[0], now[1] - before[1]]);
  };

  canvas.onpointerup = canvas.onpointercancel = (event) => {
    if (!pressed.delete(event.pointerId) || !drag?.isClick || event.type !== "pointerup") return;
    const place = placeAt(viewer.game, camera.toWorld(drag.start));
    if (place) viewer.click(place);
    else viewer.dropPick();
  };

  canvas.onpointerleave = () => (viewer.pointer = undefined);

  const zoom = (event: WheelEvent) => {
    event.preventDefault();
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * 30;
    // A pinch on a touchpad comes as small turns of the wheel with Ctrl.
    camera.zoom(2 ** (-pixels / (event.ctrlKey ? 100 : 300)), pointOf(event));
  };
  canvas.parentElement?.addEventListener("wheel", zoom, { passive: false });
}

function stretch(viewer: Viewer, corner: Place, to: Point): void {
  // The game may have been replaced since the press.
  const map = viewer.game.maps.find(({ name }) => name === corner.map.name);
  const [x, y] = viewer.camera.toWorld(to);
  if (map) viewer.pickTile({ map, at: [Math.floor(x) - map.area[0], Math.floor(y) - map.area[1]] }, corner.at);
}

function distance(a: Point, b: Point): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}
