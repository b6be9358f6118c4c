import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Locator, Page } from "playwright-core";

import { comesToMatch, eventually } from "./eventually.js";
import { PATIENCE } from "./setup.js";

/** What a user sees and does in a window of VS Code. */
export class Workbench {
  constructor(
    readonly page: Page,
    readonly folder: string,
  ) {}

  get editor(): Locator {
    return this.page.locator(".editor-instance .monaco-editor").first();
  }

  async loaded(): Promise<void> {
    await comesToMatch(() => this.statusBar(), /\bMist\b/);
  }

  /** The lines that are on the screen, with their inlay hints. */
  async text(): Promise<string> {
    const lines = await this.editor
      .locator(".view-lines > .view-line")
      .evaluateAll((all) => all.map((line) => ({ top: parseInt(line.style.top), text: line.textContent })));
    return plain(lines.sort((a, b) => a.top - b.top).map(({ text }) => text));
  }

  /** The lines on which the preview has pointed a statement out, by their numbers. */
  litLines(): Promise<number[]> {
    return this.editor
      .locator(".view-overlays > div:has([class*=TextEditorDecorationType])")
      .evaluateAll((all) => all.map(({ style }) => parseInt(style.top) / parseInt(style.height) + 1));
  }

  onDisk(file: string): string {
    return readFileSync(join(this.folder, file), "utf8");
  }

  async statusBar(): Promise<string> {
    return plain(await this.page.locator(".statusbar-item").allInnerTexts());
  }

  async verdictIs(verdict: string): Promise<void> {
    await comesToMatch(() => this.statusBar(), new RegExp(`Story: ${verdict}$`, "m"));
  }

  async notifications(): Promise<string> {
    return plain(await this.page.locator(".notification-list-item-message").allTextContents());
  }

  async answer(button: string): Promise<void> {
    await this.page.locator(".notification-list-item").getByRole("button", { name: button }).click();
  }

  /** The rows of the Problems view, which must be open. */
  async problems(): Promise<string> {
    return plain(await this.page.locator(".markers-panel .monaco-list-row").allTextContents());
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** A command gives the keyboard back some time after it is picked, and a key pressed before that is lost. */
  async type(text: string): Promise<void> {
    await this.page.locator(".quick-input-widget").waitFor({ state: "hidden" });
    await this.page.locator(".editor-instance .monaco-editor.focused").first().waitFor();
    await this.page.keyboard.type(text);
  }

  async run(command: string): Promise<void> {
    await this.ask(`>${command}`);
    await this.pick(command);
  }

  /** A window that has just opened ignores the commands for tasks, and does not show when that ends. */
  async runTask(command: string, task: string): Promise<void> {
    await eventually(async () => {
      await this.run(command);
      await this.entry(task).waitFor({ timeout: PATIENCE / 15 });
    });
    await this.pick(task);
  }

  /** Opens a hover or a menu afresh until it shows `pattern`: one that has been dismissed does not come back by itself. */
  async popUp(open: () => Promise<void>, selector: string, pattern: RegExp): Promise<void> {
    await eventually(async () => {
      await this.press("Escape");
      await open();
      await this.page.locator(selector, { hasText: pattern }).first().waitFor({ timeout: PATIENCE / 15 });
    });
  }

  /** Takes an entry of the list that is open. */
  async pick(label: string): Promise<void> {
    await this.entry(label).click();
  }

  /** Puts the cursor after the first `text` of the file that is open, which must start at the top of the screen. */
  async goAfter(text: string): Promise<void> {
    const source = await eventually(async () => {
      const shown = await this.text();
      assert.ok(shown.includes(text), `no "${text}" in\n${shown}`);
      return shown;
    });
    const lines = source.slice(0, source.indexOf(text) + text.length).split("\n");
    await this.goTo(lines.length, (lines.at(-1)?.length ?? 0) + 1);
  }

  async goTo(line: number, column: number): Promise<void> {
    await this.editor.locator(".native-edit-context, textarea.inputarea").first().focus();
    await this.ask(`:${line}:${column}`);
    await this.page.locator(".quick-input-list").getByText(`line ${line}`).waitFor();
    await this.press("Enter");
    await comesToMatch(() => this.statusBar(), new RegExp(`Ln ${line}, Col ${column}$`, "m"));
  }

  async openFile(name: string): Promise<void> {
    await this.ask(name);
    await this.pick(name);
    await this.page.locator(".tab.active", { hasText: name }).waitFor();
  }

  private entry(label: string): Locator {
    return this.page.locator(".quick-input-list .label-name").getByText(label, { exact: true }).first();
  }

  private async ask(query: string): Promise<void> {
    const input = this.page.locator(".quick-input-box input");
    await this.press("F1");
    await input.fill(query);
  }
}

function plain(lines: string[]): string {
  return lines.join("\n").replaceAll("\u00a0", " ");
}
