import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { chromium, type Browser } from "playwright-core";

import { CodeServer } from "./code-server.js";
import { mistc, PATIENCE, program, write } from "./setup.js";
import { Workbench } from "./workbench.js";

/** Nothing that differs between machines. All that bears on typing is as users have it. */
const SETTINGS = {
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "files.autoSave": "off",
  "git.enabled": false,
  "terminal.integrated.gpuAcceleration": "off",
  "workbench.colorTheme": "Dark Modern",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
};

export interface Start {
  files: Record<string, string>;
  /** The one of `files` that is opened. */
  open: string;
  /** Opens that file without its folder. */
  isAlone?: boolean;
  settings?: object;
}

/** One VS Code for all tests of a file, with a fresh window and folder for each. */
export class VsCode {
  readonly server = new CodeServer();
  private host = "";
  private browser: Browser | undefined;
  private windows = 0;

  constructor({ hasMistc } = { hasMistc: true }) {
    before(async () => {
      if (hasMistc) this.installMistc();
      this.host = await this.server.start();
      this.browser = await chromium.launch({
        executablePath: program("chromium"),
        args: ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
        timeout: PATIENCE,
      });
    });
    after(async () => {
      this.server.stop();
      await this.browser?.close();
    });
  }

  installMistc(): void {
    mkdirSync(this.server.bin);
    symlinkSync(mistc(), join(this.server.bin, "mistc"));
  }

  /** On a busy machine VS Code now and then drops a key, so a test has to fail in two windows. */
  test(name: string, start: Start, body: (code: Workbench) => Promise<void>): void {
    test(name, async (context) => {
      try {
        await this.attempt(name, start, body);
      } catch (error) {
        context.diagnostic(`the first attempt failed: ${String(error)}`);
        await this.attempt(name, start, body);
      }
    });
  }

  /** Leaves a picture of how it ended in `build/screenshots`. */
  private async attempt(name: string, start: Start, body: (code: Workbench) => Promise<void>): Promise<void> {
    const code = await this.open(start);
    try {
      await code.loaded();
      await body(code);
    } finally {
      await code.page.screenshot({ path: `build/screenshots/${name.replace(/\W+/g, "-")}.png` });
      await code.page.close();
    }
  }

  private async open({ files, open, isAlone, settings }: Start): Promise<Workbench> {
    if (!this.browser) throw new Error("Chromium has not started");
    const folder = join(this.server.home, `window-${++this.windows}`, "game");
    write(folder, files);
    this.server.configure("Machine", {});
    this.server.configure("User", { ...SETTINGS, ...settings });
    const page = await this.browser.newPage({ viewport: { width: 1440, height: 860 }, colorScheme: "dark" });
    page.setDefaultTimeout(PATIENCE);
    const payload = JSON.stringify([["openFile", `vscode-remote://${this.host}${join(folder, open)}`]]);
    const query = new URLSearchParams({ ...(isAlone ? { ew: "true" } : { folder }), payload });
    await page.goto(`http://${this.host}/?${query.toString()}`);
    return new Workbench(page, folder);
  }
}
