import { accessSync, constants, statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, isAbsolute, join } from "node:path";

/** The full path of mistc, by the `mist.path` setting or else on the PATH. */
export function locate(setting: string, searchPath = process.env.PATH ?? ""): string | undefined {
  const wanted = setting.trim().replace(/^~(?=[\\/])/, homedir);
  const places = wanted ? [wanted] : searchPath.split(delimiter).map((folder) => join(folder, "mistc"));
  return (
    places
      // A relative path could name a program that came with a stranger's game.
      .filter(isAbsolute)
      .flatMap((path) => (process.platform === "win32" ? [`${path}.exe`, path] : [path]))
      .find(isProgram)
  );
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
