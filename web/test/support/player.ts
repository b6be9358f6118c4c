import type { Frame, Keyboard, Page } from "playwright-core";

const KEYS: Partial<Record<string, string>> = { talk: "Enter", yes: "y", no: "n", win: "w", catch: "c", flee: "r", lose: "l" };
const ANSWER = /^(pick_.*|yes|no|win|catch|flee|lose)$/;

/** Play mode, by keyboard. */
export class Player {
  constructor(
    private readonly keyboard: Keyboard,
    readonly frame: Frame | Page,
  ) {}

  async text(selector: string): Promise<string> {
    return (await this.frame.locator(selector).textContent()) ?? "";
  }

  /** Waits for all motion to end. */
  async phase(): Promise<string> {
    return this.frame.evaluate(async () => {
      const phase = () => document.body.dataset.phase ?? "";
      for (let tries = 0; ["", "moving"].includes(phase()); tries++) {
        if (tries > 3000) throw new Error(`play mode is stuck at "${phase()}": ${document.body.innerText}`);
        await new Promise((resolve) => setTimeout(resolve, 10));
      }
      return phase();
    });
  }

  /** Takes chance out of the game, as a walkthrough does. */
  async calm(): Promise<void> {
    await this.phase();
    for (const option of ["#wild", "#roam"]) await this.frame.locator(option).press("Space");
  }

  /** Turns pages until there are no more, and gives them. */
  async read(): Promise<string[]> {
    const pages = [];
    while ((await this.phase()) === "reading") {
      pages.push(await this.text("#speech"));
      await this.keyboard.press("Enter");
    }
    return pages;
  }

  /** The `presses` of a walkthrough. */
  async follow(presses: string[]): Promise<void> {
    for (const press of presses) {
      await this.read();
      // A walkthrough may leave out an answer that goes without saying.
      if (!ANSWER.test(press) && (await this.phase()) === "choosing") {
        await this.keyboard.press("Enter");
        await this.read();
      }
      const [, verb, word = ""] = /^(face_|pick_)?(.*)$/.exec(press) ?? [];
      if (verb === "pick_") {
        const names = await this.frame.locator("#choices button").allTextContents();
        for (let left = names.findIndex((name) => name.toLowerCase() === word); left > 0; left--) await this.keyboard.press("ArrowDown");
        await this.keyboard.press("Enter");
      } else {
        await this.keyboard.press(KEYS[word] ?? `${verb ? "Shift+" : ""}Arrow${word.replace(/^./, (first) => first.toUpperCase())}`);
      }
    }
    await this.read();
  }
}
