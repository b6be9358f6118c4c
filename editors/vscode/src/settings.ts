import { workspace } from "vscode";

export interface Settings {
  path: string;
  advice: boolean;
  allowOutside: boolean;
}

export function settings(): Settings {
  const section = workspace.getConfiguration("mist");
  return {
    path: section.get("path", ""),
    advice: section.get("advice", false),
    allowOutside: section.get("allowOutside", false),
  };
}

/** The settings as the command line takes them, so that a compile agrees with the squiggles. */
export function flags(): string[] {
  const { advice, allowOutside } = settings();
  return [...(advice ? ["--advice"] : []), ...(allowOutside ? ["--allow-outside"] : [])];
}
