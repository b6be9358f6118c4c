import { resolve } from "node:path";
import type { TestContext } from "node:test";

import type { ToHost, ToPage } from "../../src/messages.js";
import { visit } from "./browser.js";
import { gameOf, type Input } from "./mistc.js";
import { Preview } from "./preview.js";

declare const posted: ToHost[];

export async function openPanel(t: TestContext, input?: Input): Promise<Panel> {
  const script = () => {
    const api = { postMessage: (message: ToHost) => posted.push(message), getState: () => undefined, setState: () => undefined };
    Object.assign(window, { posted: [], acquireVsCodeApi: () => api });
  };
  const panel = new Panel(await visit(t, resolve("dist/page.html"), { script, viewport: { width: 560, height: 800 } }));
  if (input) {
    await panel.load(input);
    await panel.messages();
  }
  return panel;
}

/** The page with no game in it, and the test in the place of the editor. */
export class Panel extends Preview {
  /** Those since the last call. */
  messages(): Promise<ToHost[]> {
    return this.page.evaluate(() => posted.splice(0));
  }

  async send(message: ToPage): Promise<void> {
    await this.page.evaluate((data) => dispatchEvent(new MessageEvent("message", { data })), message);
    await this.drawn();
  }

  load(input: Input): Promise<void> {
    return this.send({ type: "game", game: gameOf(input), playing: false });
  }

  /** Puts the cursor after the first `text` of the source. */
  cursorAfter(source: string, text: string): Promise<void> {
    const lines = source.slice(0, source.indexOf(text) + text.length).split("\n");
    return this.send({ type: "cursor", file: "game.mist", line: lines.length, column: lines.at(-1)?.length ?? 0 });
  }
}
