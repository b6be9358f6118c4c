import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { HOSTILE, named } from "./support/games.js";
import { pageOf, preview, scratch } from "./support/mistc.js";
import { engineSources, STAMP } from "./support/stamp.js";

const read = (path: string) => readFileSync(path, "utf8");

test("dist/page.html is what the sources build", () => {
  const fresh = join(scratch(), "page.html");
  execFileSync(process.execPath, ["build.js", fresh]);
  assert.ok(read("dist/page.html") === read(fresh), "run `npm run build`");
});

test("dist/engine is built from today's engine", () => {
  assert.equal(read(STAMP), engineSources(), "run `tools/build-wasm engine`");
});

test("it has one place for the game", () => {
  assert.equal(read("dist/page.html").split('"THE GAME"').length, 2);
});

test("mistc writes the page that the other tests try", () => {
  const source = named(HOSTILE.join(""));
  assert.ok(read(preview(source, "html")).startsWith(read(pageOf(source))), "build mistc again");
});
