import type { Diagnostic } from "../game.js";
import type { Viewer } from "../viewer.js";
import { placeOf, sourceOf } from "../world.js";
import { element, make, refill, whenChanged, type Render } from "./dom.js";
import { lineOf, prose } from "./wording.js";

/** The list of diagnostics, of which one can be open. */
export function diagnostics(viewer: Viewer): Render {
  let entries: ReturnType<typeof entry>[] = [];
  const fill = whenChanged(
    () => viewer.game,
    (game) => {
      entries = game.diagnostics.map((diagnostic, index) => entry(viewer, diagnostic, index));
      element("all-clear").hidden = entries.length > 0;
      refill(element("diagnostics"), entries.map(({ item }) => item));
    },
  );
  const scroll = whenChanged(
    () => viewer.diagnostic?.message,
    () => {
      const open = entries.find(({ details }) => !details.hidden);
      // As much of it as fits, and of that the message and the help.
      for (const part of [open?.item, open?.button, open?.item.querySelector(".help")]) part?.scrollIntoView({ block: "nearest" });
    },
  );
  return () => {
    fill();
    for (const { diagnostic, button, details } of entries) {
      details.hidden = diagnostic !== viewer.diagnostic;
      button.ariaExpanded = String(!details.hidden);
    }
    scroll();
  };
}

function entry(viewer: Viewer, diagnostic: Diagnostic, index: number) {
  const { severity, code, message, help, related, trace, checkpoint } = diagnostic;
  const source = sourceOf(viewer.game, diagnostic.source);
  const button = make(
    "button",
    { onclick: () => viewer.choose(diagnostic) },
    make("span", { className: "number" }, String(index + 1)),
    make("span", {}, make("small", {}, `${severity} ${code}`), ...prose(message)),
  );
  const details = make("div", { className: "details" });
  if (help !== null) details.append(make("p", { className: "help" }, ...prose(help)));
  if (source) details.append(make("p", {}, make("small", {}, lineOf(source)), make("code", {}, source.text)));
  for (const other of related) {
    const [place, statement] = [placeOf(viewer.game, other.at), sourceOf(viewer.game, other.source)];
    const where = [statement && lineOf(statement), place && `${place.map.name} ${String(place.at)}`].filter(Boolean);
    const onclick = () => viewer.goToPlace(place, other.source);
    details.append(make("button", { className: "related", onclick }, make("small", {}, where.join(" · ")), ...prose(other.message)));
  }
  if (checkpoint !== null) {
    details.append(make("button", { onclick: () => void viewer.startPlaying(checkpoint) }, "Play from just before"));
  }
  if (trace.length > 0) details.append(make("ol", {}, ...trace.map((line) => make("li", {}, ...prose(line)))));
  const item = make("li", {}, button, details);
  item.dataset.tone = severity;
  return { diagnostic, item, button, details };
}
