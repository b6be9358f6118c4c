// Where the page is: in VS Code, in the playground's frame, served by `mistc play`, or a file with its game in it.

import type { Game } from "./game.js";
import type { ToHost, ToPage } from "./messages.js";
import { element } from "./ui/dom.js";
import type { Memory } from "./viewer.js";

interface Host {
  /** Whether it has a use for a picked rectangle. */
  picks: boolean;
  post(message: ToHost): void;
  listen(take: (message: ToPage) => void): void;
  /** `isNewPlace` says that Back should lead to the one before. */
  remember(memory: Memory, isNewPlace: boolean): void;
  recall(): Memory | undefined;
}

interface VsCode {
  postMessage(message: ToHost): void;
  getState(): Memory | undefined;
  setState(memory: Memory): void;
}

declare const acquireVsCodeApi: (() => VsCode) | undefined;

/** In milliseconds. */
const [POLL, RETRY] = [250, 2000];

function inVsCode(api: VsCode): Host {
  return {
    picks: true,
    post: (message) => api.postMessage(message),
    listen(take) {
      addEventListener("message", (event: MessageEvent<ToPage>) => take(event.data));
      api.postMessage({ type: "ready" });
    },
    remember: (memory) => api.setState(memory),
    recall: () => api.getState(),
  };
}

const inFrame: Host = {
  picks: false,
  post: (message) => parent.postMessage(message, "*"),
  listen(take) {
    addEventListener("message", (event: MessageEvent<ToPage>) => event.source === parent && take(event.data));
    this.post({ type: "ready" });
  },
  remember: () => undefined,
  recall: () => undefined,
};

function inTab(listen: Host["listen"]): Host {
  return {
    picks: false,
    post: () => undefined,
    listen,
    remember: (memory, isNewPlace) => history[isNewPlace ? "pushState" : "replaceState"](memory, ""),
    recall: () => (history.state as Memory | null) ?? undefined,
  };
}

async function poll(take: (message: ToPage) => void): Promise<void> {
  const get = async (name: string) => (await fetch(name)).json() as Promise<unknown>;
  let [shown, hasBegun]: [unknown, boolean] = [0, false];
  for (;;) {
    const version = await get("version").catch(() => undefined);
    if (version === undefined) {
      take({ type: "notice", text: "mistc play has ended, so edits no longer arrive." });
    } else if (version !== shown) {
      const game = (await get("game.json").catch(() => null)) as Game | null;
      take(game ? { type: "game", game, playing: false } : { type: "notice", text: "There is no city to show." });
      const errors = game?.diagnostics.filter(({ severity }) => severity === "error") ?? [];
      if (errors[0]) take({ type: "notice", text: `error: ${errors[0].message}` });
      if (game && !hasBegun) take({ type: "play", here: false });
      hasBegun ||= game !== null;
    }
    shown = version;
    await new Promise((resolve) => setTimeout(resolve, version === undefined ? RETRY : POLL));
  }
}

function find(): Host {
  if (typeof acquireVsCodeApi === "function") return inVsCode(acquireVsCodeApi());
  const game = JSON.parse(element("game").textContent) as Game | string;
  if (game === "served") return inTab((take) => void poll(take));
  if (typeof game === "string") return inFrame;
  return inTab((take) => take({ type: "game", game, playing: false }));
}

export const host = find();
