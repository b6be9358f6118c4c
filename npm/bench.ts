// `MISTC=BINARY npm run bench -- FILE…` times `check` in the warm module against the native binary, and prints the module's size.

import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { brotliCompressSync, constants, gzipSync } from "node:zlib";

import type * as Library from "./src/index.js";
import { native } from "./test/parity.js";

const { run } = (await import(resolve("dist/index.mjs"))) as typeof Library;
const [WARM_UP, ROUNDS] = [10, 21];

function time(work: () => unknown): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

const median = (times: number[]) => times.sort((a, b) => a - b)[times.length >> 1] ?? NaN;
const timeNative = (...args: string[]) => time(() => spawnSync(native()[0], args, { env: {}, stdio: "ignore" }));

console.log("| Game | Native | WebAssembly | Times as slow |\n| --- | --: | --: | --: |");
for (const file of process.argv.slice(2)) {
  const [folder, main] = [dirname(file), basename(file)];
  const names = main === "main.mist" ? readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".mist")) : [main];
  const files = Object.fromEntries(names.map((name) => [name, readFileSync(join(folder, name))]));
  // What it takes to start a process is not counted against the native binary.
  const round = () => [timeNative("check", file) - timeNative("--version"), time(() => run(["check", main], files))] as const;
  const rounds = Array.from({ length: WARM_UP + ROUNDS }, round).slice(WARM_UP);
  const [own, hosted] = [median(rounds.map(([first]) => first)), median(rounds.map(([, second]) => second))];
  console.log(`| ${file} | ${own.toFixed(1)} ms | ${hosted.toFixed(1)} ms | ${(hosted / own).toFixed(1)} |`);
}

const module = readFileSync("dist/mistc.wasm");
const packed = [module, gzipSync(module, { level: 9 }), brotliCompressSync(module, { params: { [constants.BROTLI_PARAM_LGWIN]: 24 } })];
console.log(`\n| The module | With gzip | With Brotli |\n| --: | --: | --: |\n| ${packed.map(({ length }) => `${(length / 1e6).toFixed(2)} MB`).join(" | ")} |`);
