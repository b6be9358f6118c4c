import assert from "node:assert/strict";
import { after, type TestContext } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium, firefox, type Browser, type BrowserContextOptions, type Page } from "playwright-core";

import { scratch } from "./mistc.js";
import { program } from "./program.js";

export const BROWSERS = ["Chromium", "Firefox"] as const;

/** Playwright does not hear of what Firefox downloads from a blob, so a test looks here. */
export const FIREFOX_DOWNLOADS = scratch();

const launched = new Map<string, Promise<Browser>>();
after(() => Promise.all([...launched.values()].map(async (browser) => (await browser).close())));

/** The system's own. Firefox is driven over WebDriver BiDi, where Playwright 1.66 needs a command that Firefox 153 lacks. */
function launch(name: (typeof BROWSERS)[number]): Promise<Browser> {
  const start = () =>
    name === "Firefox"
      ? firefox.launch({ channel: "moz-firefox", executablePath: program("firefox-esr", "firefox"), downloadsPath: FIREFOX_DOWNLOADS })
      : chromium.launch({ executablePath: program("chromium") });
  const browser = launched.get(name) ?? start();
  launched.set(name, browser);
  return browser;
}

export interface Options extends BrowserContextOptions {
  browser?: (typeof BROWSERS)[number];
  /** Runs before the page's own script. */
  script?: () => void;
  /** What the console is expected to say. */
  allowed?: RegExp;
}

/** Opens a file or a site. The test fails if it throws, complains, shows a dialog or asks for anything but itself. */
export async function visit(t: TestContext, place: string, { browser = "Chromium", script, allowed, ...options }: Options = {}): Promise<Page> {
  const url = place.startsWith("http://") ? place : pathToFileURL(place).href;
  const page = await (await launch(browser)).newPage({ viewport: { width: 1100, height: 720 }, ...options });
  page.setDefaultTimeout(60_000);
  const faults: string[] = [];
  page.on("pageerror", (error) => faults.push(String(error)));
  page.on("console", (message) => allowed?.test(message.text()) === true || faults.push(message.text()));
  page.on("dialog", (dialog) => {
    faults.push(`a dialog: ${dialog.message()}`);
    void dialog.dismiss();
  });
  await page.route(
    ({ href }) => !href.startsWith(url.replace(/#.*/, "")) && !/^(data|blob):/.test(href),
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
