import type { Source } from "../game.js";
import { make } from "./dom.js";

/** A sentence of the compiler's, with what is in backticks set as code. */
export function prose(text: string): (Node | string)[] {
  return text.split(/`([^`]+)`/).map((part, index) => (index % 2 === 1 ? make("code", {}, part) : part));
}

/** Without the folders, which would leave no room for the statement. */
export function lineOf({ file, start }: Source): string {
  return `${file.replace(/^.*[/\\]/s, "")}:${start[0]}`;
}
