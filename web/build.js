// Puts the script and the style into the page. Usage: node build.js [OUTPUT]

import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";

const loader = /** @type {const} */ ({ ".gz": "binary" });

/** @param {string} entry */
function bundle(entry) {
  const built = buildSync({ entryPoints: [entry], bundle: true, minify: true, target: "es2022", loader, write: false });
  return built.outputFiles.map(({ text }) => text.trim()).join("");
}

/** @param {string} text */
function hash(text) {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}

const [script, style] = [bundle("src/main.ts"), bundle("src/page.css")];
const policy = `default-src 'none'; script-src ${hash(script)} 'wasm-unsafe-eval'; style-src ${hash(style)}; img-src data:; connect-src 'none'; base-uri 'none'; form-action 'none'`;
const page = readFileSync("src/page.html", "utf8")
  .replace("THE POLICY", policy)
  .replace("<style></style>", () => `<style>${style}</style>`)
  .replace("<script></script>", () => `<script>${script}</script>`);
writeFileSync(process.argv[2] ?? "dist/page.html", page);
