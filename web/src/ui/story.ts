import type { Viewer } from "../viewer.js";
import { element, write, type Render } from "./dom.js";

/** The slider along the walkthrough. */
export function story(viewer: Viewer): Render {
  const slider = element("slider") as HTMLInputElement;
  slider.oninput = () => viewer.slide(slider.valueAsNumber);
  element("earlier").onclick = () => viewer.slide(viewer.position - 1);
  element("later").onclick = () => viewer.slide(viewer.position + 1);
  return () => {
    const { frames, frame, position } = viewer;
    slider.max = String(frames.length - 1);
    slider.valueAsNumber = position;
    slider.ariaValueText = frame.text;
    write("count", position > 0 ? `${position}/${frames.length - 1}` : "");
    write("instruction", frame.text);
  };
}
