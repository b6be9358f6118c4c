// The keys of play mode.

import type { Direction } from "../game.js";
import type { Play } from "../play/play.js";
import type { Viewer } from "../viewer.js";

/** By where a key lies, so that every layout has the four together. */
const WAYS: Partial<Record<string, Direction>> = {
  ArrowUp: "up",
  ArrowDown: "down",
  ArrowLeft: "left",
  ArrowRight: "right",
  KeyW: "up",
  KeyS: "down",
  KeyA: "left",
  KeyD: "right",
};

/** What a key does, if anything. Enter and Space are left to a button that has the focus. */
export function playKey(viewer: Viewer, play: Play, event: KeyboardEvent, isOnCanvas: boolean): (() => void) | undefined {
  const [key, dir, { prompt }] = [event.key.toLowerCase(), WAYS[event.code], play];
  // A key that is still down from a walk must not answer what the walk led to.
  const once = (act: () => void) => () => event.repeat || act();
  const choose = (option: number) => once(() => play.send({ do: "choose", option }));
  if (key === "z" || key === "backspace") return () => play.send({ do: "undo" });
  if (key === "enter" || key === " ") return isOnCanvas ? once(() => play.confirm()) : undefined;
  if (key === "escape") return typeof prompt?.cancel === "number" ? choose(prompt.cancel) : once(() => viewer.stopPlaying());
  if (prompt) {
    const { length } = prompt.options;
    const option = prompt.options.findIndex(([, letter]) => letter === key);
    if (option >= 0) return choose(option);
    return dir && once(() => (play.marked = (play.marked + (dir === "up" || dir === "left" ? length - 1 : 1)) % length));
  }
  if (key === "m") return once(() => play.act({ do: "menu" }));
  if (!dir) return undefined;
  return once(() => {
    play.held = event.shiftKey ? undefined : dir;
    play.act({ do: event.shiftKey ? "face" : "walk", dir });
  });
}

export function listenToReleases(viewer: Viewer): void {
  const release = () => viewer.play && (viewer.play.held = undefined);
  addEventListener("keyup", ({ code }) => WAYS[code] === viewer.play?.held && release());
  addEventListener("blur", release);
}
