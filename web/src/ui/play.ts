import type { Game } from "../game.js";
import { placed } from "../geometry.js";
import type { Status } from "../play/protocol.js";
import type { Viewer } from "../viewer.js";
import { element, make, whenChanged, write, type Render } from "./dom.js";

/** Play mode's buttons, its text box, and what the player has. */
export function play(viewer: Viewer): Render {
  const [canvas, restart] = [element("canvas"), element("restart") as HTMLSelectElement];
  element("play").onclick = () => void viewer.startPlaying(viewer.frame.checkpoint);
  element("play-here").onclick = () => void viewer.startPlaying(viewer.frame.checkpoint, viewer.here());
  element("stop").onclick = () => viewer.stopPlaying();
  element("dialog").onclick = ({ target }) => {
    if (viewer.play?.speech && !(target instanceof HTMLButtonElement)) viewer.play.confirm();
    canvas.focus();
  };
  restart.onchange = () => {
    void viewer.startPlaying(restart.value === "new" ? null : Number(restart.value));
    restart.selectedIndex = 0;
  };
  element("options").onchange = () => {
    const isOn = (id: string) => (element(id) as HTMLInputElement).checked;
    viewer.options = { wild: isOn("wild"), roam: isOn("roam"), period: (element("period") as HTMLSelectElement).value };
    viewer.play?.set(viewer.options);
    canvas.focus();
  };
  const parts = [
    whenChanged(
      () => viewer.play,
      (own) => {
        document.body.classList.toggle("playing", own !== undefined);
        if (own) canvas.focus();
      },
    ),
    whenChanged(
      () => viewer.game,
      (game) => restart.replaceChildren(...startsOf(game)),
    ),
    whenChanged(
      () => viewer.play?.log,
      (log = []) => fill("log", log),
    ),
    whenChanged(
      () => JSON.stringify([viewer.play?.status, viewer.game.steps]),
      () => viewer.play?.status && showStatus(viewer.game, viewer.play.status),
    ),
    dialog(viewer),
  ];
  return () => {
    for (const part of parts) part();
    document.body.dataset.phase = viewer.play?.phase ?? "";
    element("modes").hidden = viewer.game.play.bundle === null;
  };
}

function startsOf({ moments, steps }: Game): HTMLOptionElement[] {
  const afterSteps = moments.flatMap(({ after, checkpoint }) =>
    after === null ? [] : [new Option(`After ${steps[after] ?? ""}`, String(checkpoint))],
  );
  return [Object.assign(new Option("Start again…", "", true, true), { disabled: true }), new Option("A new game", "new"), ...afterSteps];
}

function fill(id: string, lines: string[]): void {
  element(id).replaceChildren(...lines.map((line) => make("li", {}, line)));
}

function showStatus({ steps }: Game, { done, finished, money, badges, bag, party, boxed }: Status): void {
  element("finished").hidden = !finished;
  element("steps").replaceChildren(...steps.map((name, step) => make("li", { className: done.includes(step) ? "done" : "" }, name)));
  fill("party", [...party, ...boxed.map((pokemon) => `${pokemon}, in the box`)]);
  fill("bag", [`${money} money`, `${badges} ${badges === 1 ? "badge" : "badges"}`, ...bag.map(([item, count]) => `${count} ${item}`)]);
}

function dialog(viewer: Viewer): Render {
  const choices = element("choices");
  const fillChoices = whenChanged(
    () => viewer.play?.prompt,
    (prompt) => {
      const items = prompt?.options.map(([label, key], option) => {
        const onclick = () => viewer.play?.send({ do: "choose", option });
        return make("li", {}, make("button", { onclick }, label, ...(key ? [" ", make("kbd", {}, key.toUpperCase())] : [])));
      });
      choices.replaceChildren(...(items ?? []));
    },
  );
  const mark = whenChanged(
    () => choices.querySelectorAll("button")[viewer.play?.marked ?? 0],
    (marked) => {
      for (const button of choices.querySelectorAll("button")) button.ariaCurrent = String(button === marked);
      marked?.scrollIntoView({ block: "nearest" });
    },
  );
  return () => {
    const [speech, prompt] = [viewer.play?.speech, viewer.play?.prompt];
    element("dialog").hidden = !speech && !prompt;
    // The box keeps off the player.
    const scene = viewer.play?.scene;
    const map = scene && viewer.game.maps[scene.map];
    const top = map ? viewer.camera.toScreen(placed([0, scene.player[1], 1, 1], map.area))[1] : 0;
    element("dialog").classList.toggle("high", top > viewer.camera.size[1] * 0.6);
    write("speaker", speech?.speaker ?? "");
    write("speech", speech?.text ?? prompt?.text ?? "");
    fillChoices();
    mark();
  };
}
