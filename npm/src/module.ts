// The files that lie beside the bundle.

import { readFileSync } from "node:fs";

import { initSync } from "../wasm/compiler.js";

let isLoaded = false;

export function load(): void {
  if (!isLoaded) initSync({ module: readFileSync(new URL("mistc.wasm", import.meta.url)) });
  isLoaded = true;
}

export function page(): string {
  return readFileSync(new URL("page.html", import.meta.url), "utf8");
}
