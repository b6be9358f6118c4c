import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, type TestContext } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium, type BrowserContextOptions, type Page } from "playwright-core";

const executablePath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium")).find(existsSync);
assert.ok(executablePath, "chromium is not on the PATH: see .ci/web");
const browser = await chromium.launch({ executablePath });
after(() => browser.close());

export interface Options extends BrowserContextOptions {
  /** Runs before the page's own script. */
  script?: () => void;
  /** What the console is expected to say. */
  allowed?: RegExp;
}

/** Opens a file. The test fails if it throws, complains, shows a dialog or asks for anything but itself. */
export async function visit(t: TestContext, path: string, { script, allowed, ...options }: Options = {}): Promise<Page> {
  const url = pathToFileURL(path).href;
  const page = await browser.newPage({ viewport: { width: 1100, height: 720 }, ...options });
  const faults: string[] = [];
  page.on("pageerror", (error) => faults.push(String(error)));
  page.on("console", (message) => allowed?.test(message.text()) === true || faults.push(message.text()));
  page.on("dialog", (dialog) => {
    faults.push(`a dialog: ${dialog.message()}`);
    void dialog.dismiss();
  });
  await page.route(
    ({ href }) => href !== url,
    (route) => {
      faults.push(`a request: ${route.request().url()}`);
      return route.abort();
    },
  );
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  if (script) await page.addInitScript(script);
  await page.goto(url);
  return page;
}
