// Fills `dist/`, which any static host can serve. `tools/build-wasm compiler` comes first.

import { copyFileSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { buildSync } from "esbuild";

const read = (path: string) => readFileSync(`../examples/${path}`, "utf8");

/** A file, or a folder with a `main.mist`. */
function example(entry: string): [string, object] {
  if (entry.endsWith(".mist")) return [entry.slice(0, -".mist".length), { main: entry, files: { [entry]: read(entry) } }];
  const names = readdirSync(`../examples/${entry}`, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".mist"));
  const files = names.sort().map((name) => [name.replaceAll("\\", "/"), read(`${entry}/${name}`)]);
  return [entry, { main: "main.mist", files: Object.fromEntries(files) as object }];
}

const entries = readdirSync("../examples").filter((entry) => entry.endsWith(".mist") || !entry.includes("."));
rmSync("dist", { recursive: true, force: true });
buildSync({
  entryPoints: ["src/main.ts", "src/worker.ts", "src/style.css"],
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  outdir: "dist",
  define: { EXAMPLES: JSON.stringify(Object.fromEntries(entries.sort().map(example))) },
});
copyFileSync("src/index.html", "dist/index.html");
copyFileSync("../web/dist/page.html", "dist/page.html");
copyFileSync("../npm/wasm/compiler_bg.wasm", "dist/mistc.wasm");
