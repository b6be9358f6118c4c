import type { Viewer } from "../viewer.js";
import { element, whenChanged, write, type Render } from "./dom.js";
import { prose } from "./wording.js";

/** The slider along the walkthrough. */
export function story(viewer: Viewer): Render {
  const slider = element("slider") as HTMLInputElement;
  slider.oninput = () => viewer.slide(slider.valueAsNumber);
  element("earlier").onclick = () => viewer.slide(viewer.position - 1);
  element("later").onclick = () => viewer.slide(viewer.position + 1);
  const instruct = whenChanged(
    () => viewer.frame.text,
    (text) => element("instruction").replaceChildren(...prose(text)),
  );
  return () => {
    const { frame, frames, game, position } = viewer;
    slider.max = String(frames.length - 1);
    slider.valueAsNumber = position;
    write("count", frame.number ? `${frame.number}/${game.walkthrough.length}` : "");
    instruct();
    slider.ariaValueText = element("instruction").textContent;
  };
}
