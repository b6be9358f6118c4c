// Runs the compiler on games in a temporary folder. The tests run in `web/`.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

import type { Game } from "../../src/game.js";

/** The text of a game, or the path of one. */
export type Input = string | { path: string };

export const EXAMPLES = ["first_town.mist", "clockwork_vault.mist", "cinder_trail/main.mist"].map((name) => ({
  path: resolve("../examples", name),
}));

const root = mkdtempSync(join(tmpdir(), "mist-page-"));
process.on("exit", () => rmSync(root, { recursive: true, force: true }));

export function scratch(): string {
  return mkdtempSync(join(root, "game-"));
}

/** A game with errors is still shown, so the exit status may be 1. */
export function mistc(command: string[], input: Input, options: string[], cwd = scratch()): string {
  assert.ok(process.env.MISTC, "set MISTC to the path of the mistc to test");
  if (typeof input === "string") writeFileSync(join(cwd, "game.mist"), input);
  const file = typeof input === "string" ? "game.mist" : input.path;
  const run = spawnSync(resolve(process.env.MISTC), [...command, file, ...options], { cwd, encoding: "utf8" });
  assert.ok(run.status === 0 || run.status === 1, run.error ?? run.stderr);
  return run.stdout;
}

/** A city's maps, steps and people go by their titles, where those of a source have plain names. */
export function cityOf(source: string): Input {
  const folder = scratch();
  mistc([], source, ["-o", "game.city.json"], folder);
  return { path: join(folder, "game.city.json") };
}

/** The path of the file that was written. */
export function preview(input: Input, extension: string, options: string[] = []): string {
  const folder = scratch();
  const output = join(folder, `preview.${extension}`);
  mistc(["preview"], input, ["-o", output, ...options], folder);
  assert.ok(existsSync(output), "no preview was written");
  return output;
}

/** What stands in a page in the place of `"THE GAME"`. */
export function jsonOf(input: Input, options: string[] = []): string {
  const json = /id="game">(.*?)<\/script>/s.exec(readFileSync(preview(input, "html", options), "utf8"))?.[1];
  assert.ok(json);
  return json;
}

export function gameOf(input: Input): Game {
  return JSON.parse(jsonOf(input)) as Game;
}

/** The path of a page with the game in it. It is made from `dist/`, so that a change there needs no new `mistc`. */
export function pageOf(input: Input, options: string[] = []): string {
  const path = join(scratch(), "page.html");
  writeFileSync(path, readFileSync("dist/page.html", "utf8").replace('"THE GAME"', () => jsonOf(input, options)));
  return path;
}

export function walkthroughOf(input: Input): { text: string; map: string; presses: string[] }[] {
  return (JSON.parse(mistc(["walkthrough"], input, ["--format", "json"])) as { walkthrough: [] }).walkthrough;
}
