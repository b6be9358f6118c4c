// Input changes the viewer, and then every part of the page is brought up to date with it.

import { Stage } from "./draw/stage.js";
import { host } from "./host.js";
import { listenToKeys } from "./input/keyboard.js";
import { listenToPointers } from "./input/pointer.js";
import { keepView } from "./memory.js";
import { diagnostics } from "./ui/diagnostics.js";
import { element } from "./ui/dom.js";
import { find } from "./ui/find.js";
import { header } from "./ui/header.js";
import { inspector } from "./ui/inspector.js";
import { maps } from "./ui/maps.js";
import { pins } from "./ui/pins.js";
import { play } from "./ui/play.js";
import { puzzles } from "./ui/puzzles.js";
import { story } from "./ui/story.js";
import { tools } from "./ui/tools.js";
import { Viewer } from "./viewer.js";

const viewer = new Viewer(render);
const canvas = element("canvas") as HTMLCanvasElement;
const stage = new Stage(canvas, viewer);
const parts = [keepView, header, play, tools, pins, inspector, story, find, maps, diagnostics, puzzles].map((part) => part(viewer));
let isDrawDue = false;

function render(): void {
  for (const part of parts) part();
  if (isDrawDue) return;
  isDrawDue = true;
  requestAnimationFrame(() => {
    isDrawDue = false;
    viewer.advance();
    stage.draw();
    if (viewer.play) render();
  });
}

listenToPointers(canvas, viewer);
listenToKeys(canvas, viewer);
// An event comes to the window last, once it has had its effect.
for (const type of ["click", "input", "keydown", "pointermove", "pointerup", "popstate", "wheel"]) addEventListener(type, render);
canvas.addEventListener("pointerleave", render);

new ResizeObserver(() => {
  // A panel that is hidden has no size.
  if (canvas.clientWidth === 0) return;
  viewer.camera.resize([canvas.clientWidth, canvas.clientHeight]);
  render();
  stage.draw();
}).observe(canvas);

host.listen((message) => {
  if (message.type === "game") viewer.load(message.game, message.playing);
  else if (message.type === "cursor") viewer.follow(message);
  else if (message.type === "play") void (message.here ? viewer.playAtCursor() : viewer.startPlaying(null));
  else viewer.notice = message.text;
  render();
});
render();
