// The games that this browser keeps, and the links that carry one.

import { deflateSync, Inflate, strFromU8, strToU8 } from "fflate";

/** A game's sources, with its lock file once it has been compiled. */
export interface Work {
  main: string;
  files: Record<string, string>;
}

declare const EXAMPLES: Record<string, Work>;
export const examples = new Map(Object.entries(EXAMPLES));

const PREFIX = "mist:game:";
/** Twice what mistc takes as one game's Mist, to leave room for the JSON's escapes. */
const LARGEST_LINKED = 8 << 20;

function parse(json: string): Work {
  const { main, files } = JSON.parse(json) as Partial<Record<keyof Work, unknown>>;
  const entries = Object.entries(files ?? {});
  const isPlain = (path: string) => path.split("/").every((part) => /^(?!\.)[^\\\p{C}]{1,100}$/u.test(part));
  const isSound = entries.length <= 500 && entries.every(([path, text]) => isPlain(path) && typeof text === "string");
  if (typeof main !== "string" || !isSound || !entries.some(([path]) => path === main)) throw new Error("not a game");
  return { main, files: Object.fromEntries(entries) };
}

export function toLink(work: Work): string {
  const bytes = deflateSync(strToU8(JSON.stringify(work)), { level: 9 });
  return btoa(strFromU8(bytes, true)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Throws if it is damaged or too large. */
export function fromLink(code: string): Work {
  const bytes = strToU8(atob(code.replaceAll("-", "+").replaceAll("_", "/")), true);
  const decoder = new TextDecoder();
  let json = "";
  const inflate = new Inflate((chunk) => (json += decoder.decode(chunk, { stream: true })));
  // A piece at a time, since a short code can stand for gigabytes.
  for (let start = 0; start < bytes.length; start += 1024) {
    inflate.push(bytes.subarray(start, start + 1024), start + 1024 >= bytes.length);
    if (json.length > LARGEST_LINKED) throw new Error("too large");
  }
  return parse(json);
}

/** The ids of the games that are kept, the newest first. An id is the time at which the game was first changed. */
export function keptIds(): string[] {
  return Object.keys(localStorage).flatMap((key) => (key.startsWith(PREFIX) ? [key.slice(PREFIX.length)] : [])).sort().reverse();
}

export function kept(id: string): Work | undefined {
  const json = localStorage.getItem(PREFIX + id);
  return json === null ? undefined : parse(json);
}

export function keep(id: string, work: Work): void {
  localStorage.setItem(PREFIX + id, JSON.stringify(work));
}

export function discard(id: string): void {
  localStorage.removeItem(PREFIX + id);
}
