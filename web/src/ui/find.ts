import type { Game } from "../game.js";
import type { Viewer } from "../viewer.js";
import { element, make, refill, whenChanged, type Render } from "./dom.js";

const MOST_FOUND = 30;

/** Without case and accents, and with a space for a `_`. */
function plain(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "").replaceAll("_", " ").toLowerCase();
}

function matches({ maps }: Game, query: string) {
  const words = plain(query).split(" ").filter(Boolean);
  const all = words.length > 0 ? maps.flatMap((map) => map.things.map((thing) => ({ map, thing }))) : [];
  const hasAll = (text: string) => words.every((word) => plain(text).includes(word));
  const found = all.filter(({ thing }) => hasAll(`${thing.title ?? ""} ${thing.text}`));
  // Someone goes before all that only mentions them.
  const rank = ({ thing }: (typeof found)[number]) => Number(!hasAll(thing.title ?? ""));
  return found.sort((a, b) => rank(a) - rank(b)).slice(0, MOST_FOUND);
}

/** Finds people, items, triggers and marks by their names in the source or in the game. */
export function find(viewer: Viewer): Render {
  const [input, list] = [element("find") as HTMLInputElement, element("found")];
  const fill = () => {
    const items = matches(viewer.game, input.value).map(({ map, thing }) => {
      const where = make("small", {}, [thing.title, `${map.name} ${thing.area[0]},${thing.area[1]}`].filter(Boolean).join(" · "));
      return make("li", {}, make("button", { onclick: () => viewer.find(map, thing) }, thing.text, where));
    });
    refill(list, items.length === 0 && input.value.trim() ? [make("li", { className: "none" }, "Nothing has that name.")] : items);
  };
  input.oninput = fill;
  input.onkeydown = ({ key }) => {
    if (key === "Enter") list.querySelector("button")?.click();
  };
  return whenChanged(() => viewer.game, fill);
}
