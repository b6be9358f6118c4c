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
