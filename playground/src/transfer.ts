// Games on their way in and out.

import { strFromU8, strToU8, zipSync } from "fflate";

import { run } from "./compiler.js";
import type { Work } from "./work.js";

/** The most that mistc reads of a city. */
const LARGEST_IMPORT = 64 << 20;

function stemOf(name: string): string {
  return name.replace(/^.*\/|(\.city)?\.\w+$/g, "");
}

function download(name: string, bytes: Uint8Array): void {
  const href = URL.createObjectURL(new Blob([new Uint8Array(bytes)], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Throws with the first lines of the report unless the command ends well. Gives the lock file that it has left. */
async function runOn({ main, files }: Work, command: string[]) {
  const outcome = await run([...command, "--format=short", "--", main], files);
  if (outcome.status !== 0) throw new Error(outcome.stderr.split("\n").slice(0, 3).join("\n").trim());
  const lock = outcome.files[`${main}.lock`];
  return { ...outcome, lock: lock && strFromU8(lock) };
}

/** Gives the lock file. */
export async function downloadCity(work: Work): Promise<string | undefined> {
  const { files, lock } = await runOn(work, ["-o", "/out.json"]);
  download(`${stemOf(work.main)}.city.json`, files["/out.json"] ?? new Uint8Array());
  return lock;
}

export async function linkToDreamMist(work: Work): Promise<{ link: string; lock: string | undefined }> {
  const { stdout, lock } = await runOn(work, ["share"]);
  return { link: stdout.trim(), lock };
}

/** An archive, if there is more than one file. */
export function downloadSource({ main, files }: Work): void {
  const entries = Object.entries(files).map(([path, text]) => [path, strToU8(text)] as const);
  if (entries.length === 1) download(`${stemOf(main)}.mist`, strToU8(files[main] ?? ""));
  else download(`${stemOf(main)}.zip`, zipSync(Object.fromEntries(entries)));
}

/** A source, or a city's JSON or share code. */
export async function importFile(file: File): Promise<Work> {
  if (file.size > LARGEST_IMPORT) throw new Error(`${file.name} is larger than 64 MB.`);
  const main = `${stemOf(file.name).replace(/[^\p{L}\p{N}_-]+/gu, "_").slice(0, 60) || "game"}.mist`;
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (/\.mist$/i.test(file.name)) return { main, files: { [main]: decode(file.name, bytes) } };
  const { status, stderr, files } = await run(["decompile", "--format=short", "/import.json", `--output=${main}`], { "/import.json": bytes });
  if (status !== 0) throw new Error(stderr.replaceAll("/import.json", file.name).trim());
  const written = Object.entries(files).filter(([path]) => !path.startsWith("/"));
  return { main, files: Object.fromEntries(written.map(([path, content]) => [path, strFromU8(content)])) };
}

function decode(name: string, bytes: Uint8Array): string {
  const marks: Partial<Record<string, string>> = { "255,254": "utf-16le", "254,255": "utf-16be" };
  try {
    return new TextDecoder(marks[String(bytes.subarray(0, 2))] ?? "utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error(`${name} cannot be read as text. Save it as UTF-8.`);
  }
}
