import { LAYERS } from "../draw/layers.js";
import type { Point } from "../game.js";
import { tile } from "../geometry.js";
import { element } from "../ui/dom.js";
import { ZOOM_STEP, type Viewer } from "../viewer.js";
import { inWorld, placeAt, type Place } from "../world.js";
import { listenToReleases, playKey } from "./play.js";

/** In pixels. */
const PAN_STEP = 80;

type Keys = Partial<Record<string, (event: KeyboardEvent) => void>>;

export function listenToKeys(canvas: HTMLElement, viewer: Viewer): void {
  const { camera } = viewer;
  const anywhere: Keys = {
    w: () => camera.pan([0, PAN_STEP]),
    a: () => camera.pan([PAN_STEP, 0]),
    s: () => camera.pan([0, -PAN_STEP]),
    d: () => camera.pan([-PAN_STEP, 0]),
    "+": () => camera.zoom(ZOOM_STEP),
    "=": () => camera.zoom(ZOOM_STEP),
    "-": () => camera.zoom(1 / ZOOM_STEP),
    f: () => viewer.showMap(viewer.map),
    0: () => viewer.showMap(undefined),
    "[": () => viewer.slide(viewer.position - 1),
    "]": () => viewer.slide(viewer.position + 1),
    p: ({ shiftKey }) => void viewer.startPlaying(viewer.frame.checkpoint, shiftKey ? viewer.here() : null),
    "/": () => element("find").focus(),
    escape: () => viewer.dropPick(),
    ...Object.fromEntries(LAYERS.map(({ name }, index) => [index + 1, () => viewer.toggle(name)])),
  };
  const onCanvas: Keys = {
    ...anywhere,
    arrowup: ({ shiftKey }) => step(viewer, [0, -1], shiftKey),
    arrowdown: ({ shiftKey }) => step(viewer, [0, 1], shiftKey),
    arrowleft: ({ shiftKey }) => step(viewer, [-1, 0], shiftKey),
    arrowright: ({ shiftKey }) => step(viewer, [1, 0], shiftKey),
    enter: () => viewer.pick && viewer.click(viewer.pick),
  };
  document.addEventListener("keydown", (event) => {
    // Many keyboards need AltGr for the brackets, which Windows reports as Ctrl with Alt.
    const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
    if (isShortcut || (event.target instanceof Element && event.target.matches("#find, select"))) return;
    const key = event.key.toLowerCase();
    const whilePlaying = /^[-+=1-6]$/.test(key) ? anywhere[key] : undefined;
    const act = viewer.play
      ? (playKey(viewer, viewer.play, event, event.target === canvas) ?? whilePlaying)
      : (event.target === canvas ? onCanvas : anywhere)[key];
    if (!act) return;
    event.preventDefault();
    viewer.pointer = undefined;
    act(event);
  });
  listenToReleases(viewer);
}

/** Moves the pick, over the edge if another map lies there, or else stretches it. */
function step(viewer: Viewer, [dx, dy]: Point, stretches: boolean): void {
  const { game, pick } = viewer;
  if (pick && (!viewer.map || viewer.map === pick.map)) {
    const next: Place = { map: pick.map, at: [pick.at[0] + dx, pick.at[1] + dy] };
    if (stretches) viewer.pickTile(next, pick.from);
    else viewer.pickTile(placeAt(game, inWorld(next)) ?? next);
  } else {
    const map = viewer.map ?? game.maps[0];
    const [x = 0, y = 0] = map?.things.find(({ kind }) => kind === "spawn")?.area ?? [];
    if (map) viewer.pickTile({ map, at: [x, y] });
  }
  if (viewer.pick) viewer.camera.include(tile(inWorld(viewer.pick)));
}
