import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The first of these that is on the PATH. */
export function program(...names: string[]): string {
  const path = (process.env.PATH ?? "").split(delimiter).flatMap((folder) => names.map((name) => join(folder, name))).find(existsSync);
  assert.ok(path, `${names.join(" or ")} is not on the PATH: see .ci/browsers`);
  return path;
}
