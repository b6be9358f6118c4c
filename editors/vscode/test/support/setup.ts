// The programs and files that the tests run on. They run in the extension's folder.

import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import type { TestContext } from "node:test";

export const REPOSITORY = resolve("../..");
export const PATH = (process.env.PATH ?? "").split(delimiter);
/** In milliseconds. Only a failing test waits this long. */
export const PATIENCE = 90_000;

export function mistc(): string {
  if (!process.env.MISTC) throw new Error("set MISTC to the path of the mistc to test");
  return resolve(process.env.MISTC);
}

export function program(name: string): string {
  const path = PATH.map((folder) => join(folder, name)).find(existsSync);
  if (!path) throw new Error(`${name} is not on the PATH: see .ci/editors`);
  return path;
}

export function write(folder: string, files: Record<string, string>): void {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
}

export function temporaryFolder(): string {
  return realpathSync(mkdtempSync(join(tmpdir(), "mist-")));
}

export function remove(folder: string): void {
  rmSync(folder, { recursive: true, force: true, maxRetries: 10 });
}

/** A folder with these files, for as long as the test runs. */
export function scratch(t: TestContext, files: Record<string, string>): string {
  const folder = temporaryFolder();
  t.after(() => remove(folder));
  write(folder, files);
  return folder;
}
