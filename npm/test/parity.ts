// Holds another way to run mistc against the native binary.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";

/** A program and its first arguments. */
export type Command = [string, ...string[]];

export function native(): Command {
  assert.ok(process.env.MISTC, "set MISTC to the path of the mistc to test");
  return [resolve(process.env.MISTC)];
}

function filesIn(folder: string): string[] {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" });
  return names.sort().filter((name) => statSync(join(folder, name)).isFile());
}

/** All that a command shows and leaves behind, in a folder that `prepare` has filled. It has no PATH, and so no Rust. */
export function effectOf([program, ...first]: Command, args: string[], prepare: (folder: string) => void, input = "") {
  const folder = mkdtempSync(join(tmpdir(), "mist-parity-"));
  try {
    prepare(folder);
    const { status, stdout, stderr } = spawnSync(program, [...first, ...args], { cwd: folder, env: {}, input, maxBuffer: Infinity });
    const files = filesIn(folder).map((name) => [name, statSync(join(folder, name)).mode, readFileSync(join(folder, name), "latin1")]);
    return { status, stdout: String(stdout), stderr: String(stderr), files };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** The main files of the examples, and of the games in the folder that `MISTC_SHARED` names. */
export function games(project: string): string[] {
  const folders = [join(project, "examples"), process.env.MISTC_SHARED ?? []].flat();
  const sources = folders.flatMap((folder) => filesIn(folder).map((name) => join(folder, name))).filter((path) => path.endsWith(".mist"));
  const isPart = (path: string) => [".", ".."].some((up) => existsSync(join(dirname(path), up, "main.mist")));
  return sources.filter((path) => basename(path) === "main.mist" || !isPart(path));
}

export function assertSameOnEveryGame(command: Command, project: string): number {
  const all = games(project);
  for (const game of all) {
    const prepare = (folder: string) => cpSync(dirname(game), folder, { recursive: true, filter: (path) => !/\.(json|lock)$/.test(path) || path.includes("extra") });
    const args = [basename(game), "--format", "json", "--advice"];
    assert.deepEqual(effectOf(command, args, prepare), effectOf(native(), args, prepare), game);
  }
  return all.length;
}
