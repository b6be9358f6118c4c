import assert from "node:assert/strict";
import { chmodSync } from "node:fs";
import { delimiter, join, relative } from "node:path";
import { test, type TestContext } from "node:test";

import { locate } from "../src/locate.js";
import { scratch } from "./support/setup.js";

/** Only `first` and `second` have a mistc that can be run. */
function folders(t: TestContext): (name: string) => string {
  const root = scratch(t, { "text/mistc": "", "folder/mistc/file": "", "first/mistc": "", "second/mistc": "" });
  for (const name of ["first", "second"]) chmodSync(join(root, name, "mistc"), 0o755);
  return (name) => join(root, name);
}

test("the first program of that name on the PATH is taken", (t) => {
  const at = folders(t);
  assert.equal(locate("", ["none", "text", "folder", "first", "second"].map(at).join(delimiter)), at("first/mistc"));
});

test("the setting wins over the PATH, even when it is wrong", (t) => {
  const at = folders(t);
  assert.equal(locate(at("second/mistc"), at("first")), at("second/mistc"));
  assert.equal(locate(at("none/mistc"), at("first")), undefined);
});

test("the setting may start at the home folder", (t) => {
  const at = folders(t);
  process.env.HOME = at(".");
  assert.equal(locate("~/second/mistc", ""), at("second/mistc"));
});

test("a relative path is never run", (t) => {
  const nearby = relative(".", folders(t)("first"));
  assert.equal(locate("", nearby), undefined);
  assert.equal(locate(join(nearby, "mistc"), ""), undefined);
});
