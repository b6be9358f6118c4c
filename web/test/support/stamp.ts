import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";

export const STAMP = "dist/engine/sources.txt";

/** Play mode, and the layers whose code ends up in its module. */
const FOLDERS = ["src/battle", "src/catalog", "src/city", "src/duel", "src/engine", "src/play_mode", "wasm/src"];

/** A hash for each folder. The module's own bytes would differ with the version of Rust. */
export function engineSources(): string {
  const lines = FOLDERS.map((folder) => {
    const hash = createHash("sha256");
    const names = readdirSync(`../${folder}`, { recursive: true, encoding: "utf8" }).map((name) => name.replaceAll("\\", "/"));
    for (const name of names.sort().filter((own) => statSync(`../${folder}/${own}`).isFile())) {
      hash.update(`${name}\0`).update(readFileSync(`../${folder}/${name}`));
    }
    return `${hash.digest("hex")} ${folder}\n`;
  });
  return lines.join("");
}
