import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";

import snippets from "../snippets.json";
import { mistc, PATIENCE } from "./support/setup.js";

/** The text that VS Code inserts when every default is kept. */
function expand(body: string[]): string {
  const defaults = new Map<string, string>();
  const keep = (_: string, stop: string, text: string | undefined, choice: string | undefined) => {
    defaults.set(stop, text ?? choice ?? "");
    return `$${stop}`;
  };
  return body
    .join("\n")
    .replace(/\$\{(\d+)(?::([^}]*)|\|([^,]*)[^}]*)\}/g, keep)
    .replace(/\$(\d+)/g, (_, stop: string) => defaults.get(stop) ?? "")
    .replaceAll("\t", "  ");
}

const game = expand(snippets["A new game"].body);
const besideTheTown = (text: string) => `${game}\n\n${text}`;
const inTheTown = (text: string) => game.replace(/\}$/, () => `${text}\n}`);

const PLACES: Record<keyof typeof snippets, (text: string) => string> = {
  "A new game": (text) => text,
  "A route": besideTheTown,
  "A trainer": inTheTown,
  "A question": inTheTown,
  "A sketch": inTheTown,
};

for (const [name, place] of Object.entries(PLACES)) {
  const { prefix, body } = snippets[name as keyof typeof snippets];
  test(`the snippet ${prefix} compiles without a warning`, () => {
    const options = { input: place(expand(body)), encoding: "utf8", timeout: PATIENCE } as const;
    const { status, stderr } = spawnSync(mistc(), ["--strict", "--format", "short", "-", "-o", "-"], options);
    assert.deepEqual({ status, stderr }, { status: 0, stderr: "" });
  });
}
