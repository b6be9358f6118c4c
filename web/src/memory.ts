import { host } from "./host.js";
import type { Render } from "./ui/dom.js";
import type { Viewer } from "./viewer.js";

/** Browsers refuse a page that changes its history too often. In milliseconds. */
const DELAY = 200;

/** Keeps the view over a reload, and lets Back lead to the map before. */
export function keepView(viewer: Viewer): Render {
  let [last, timer] = [viewer.memory, 0];
  let hasBegun = false;
  const recall = () => {
    clearTimeout(timer);
    const memory = host.recall();
    if (memory) viewer.memory = memory;
    last = viewer.memory;
  };
  addEventListener("popstate", () => {
    viewer.stopPlaying();
    recall();
  });
  addEventListener("beforeunload", () => hasBegun && host.remember(last, false));
  return () => {
    if (viewer.game.maps.length === 0 || viewer.play) return;
    if (!hasBegun) recall();
    hasBegun = true;
    const now = viewer.memory;
    if (JSON.stringify(now) === JSON.stringify(last)) return;
    clearTimeout(timer);
    // The slider passes through many maps, and Back should not.
    if (now.map !== last.map && now.position === last.position) {
      host.remember(last, false);
      host.remember(now, true);
    } else {
      timer = window.setTimeout(() => host.remember(now, false), DELAY);
    }
    last = now;
  };
}
