// mistc as a library. It works on files in memory, and touches no disk.

import { load, page } from "./module.js";
import type { Files, Outcome, Report } from "./report.js";
import { runInMemory } from "./run.js";

export type * from "./report.js";

export interface Options {
  /** The file that holds the `city`. By default it is the first. */
  main?: string;
  /** Warnings fail too. */
  strict?: boolean;
  /** Matters of craft are reported too. */
  advice?: boolean;
  /** Codes to silence. */
  allow?: string[];
}

export interface Compiled extends Report {
  /** The text of the `.city.json`, if the game is `ok`. */
  city?: string;
  /** Pass it back as the file `MAIN.lock`, and players' saves stay valid in the next version. */
  lock?: string;
}

/** Any command of `mistc` that ends by itself. */
export function run(args: string[], files: Files = {}): Outcome {
  load();
  return runInMemory(args, files, page);
}

/** Checks and compiles a game, which may be the text of a single file. Throws for wrong options. */
export function compile(game: string | Files, options: Options = {}): Compiled {
  const { report, files, main } = runOn(game, options, ["-o", "/out.json"]);
  const [city, lock] = [files["/out.json"], files[`${main}.lock`]].map((bytes) => bytes && new TextDecoder().decode(bytes));
  return { ...report, ...(city !== undefined && { city }), ...(lock !== undefined && { lock }) };
}

/** Checks a game, or a city if its file's name ends in `.json`. Throws for wrong options. */
export function check(game: string | Files, options: Options = {}): Report {
  return runOn(game, options, ["check"]).report;
}

/** Lays a source out in the one style. Throws if it has a syntax error. */
export function format(source: string): string {
  return rewritten(["fmt", "main.mist"], { "main.mist": source });
}

/** Turns the text of a `.city.json`, or a share code, into Mist. Throws if it is neither. */
export function decompile(city: string): string {
  return rewritten(["decompile", "main.city.json"], { "main.city.json": city });
}

function runOn(game: string | Files, options: Options, command: string[]) {
  const given = typeof game === "string" ? { [options.main ?? "main.mist"]: game } : game;
  const { main = Object.keys(given)[0] ?? "main.mist", strict, advice, allow = [] } = options;
  const flags = [...(strict ? ["--strict"] : []), ...(advice ? ["--advice"] : []), ...allow.map((code) => `--allow=${code}`)];
  const { stdout, stderr, files } = run([...command, "--format=json", ...flags, "--", main], given);
  if (stdout === "") throw new Error(stderr.trim());
  return { report: JSON.parse(stdout) as Report, files, main };
}

function rewritten(args: string[], given: Files): string {
  const { status, stderr, files } = run(args, given);
  if (status !== 0) throw new Error(stderr.trim());
  return new TextDecoder().decode(files["main.mist"]);
}
