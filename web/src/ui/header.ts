import { LAYERS } from "../draw/layers.js";
import type { Viewer } from "../viewer.js";
import { element, make, write, type Render } from "./dom.js";

/** The title, the verdict and the switches of the layers. */
export function header(viewer: Viewer): Render {
  const switches = LAYERS.map(({ name, meaning, color }, index) => {
    const button = make("button", { title: `${meaning} (${index + 1})`, onclick: () => viewer.toggle(name) }, name);
    button.style.setProperty("--swatch", color);
    element("layers").append(button);
    return { name, button };
  });
  return () => {
    const { game, isPlaying } = viewer;
    const [verdict, meaning] = isPlaying ? ["playing", "the story is being played"] : [game.verdict, game.meaning];
    document.title = game.title;
    write("title", game.title);
    write("verdict", verdict.replace("_", " "));
    write("meaning", meaning);
    Object.assign(element("verdict"), { hidden: !verdict, title: meaning }).dataset.tone = verdict;
    for (const { name, button } of switches) button.ariaPressed = String(viewer.layers.has(name));
  };
}
