// Fills `dist/`. `tools/build-wasm compiler` comes first.

import { copyFileSync, rmSync } from "node:fs";
import { buildSync } from "esbuild";

rmSync("dist", { recursive: true, force: true });
buildSync({
  entryPoints: ["src/cli.ts", "src/download.ts", "src/index.ts", "src/site.ts"],
  bundle: true,
  platform: "node",
  format: "esm",
  target: "node20",
  outdir: "dist",
  outExtension: { ".js": ".mjs" },
});
copyFileSync("wasm/compiler_bg.wasm", "dist/mistc.wasm");
copyFileSync("../web/dist/page.html", "dist/page.html");
for (const name of ["LICENSE", "NOTICE"]) copyFileSync(`../${name}`, name);
