import type { Area } from "../game.js";

/** Brings a part of the page up to date. */
export type Render = () => void;

export function element(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/** A string among the children becomes text, whatever is in it. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<Pick<HTMLElement, "className" | "title" | "onclick">>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Leaves the same text alone, so that it stays selected and is not read aloud again. */
export function write(id: string, text: string): void {
  if (element(id).textContent !== text) element(id).textContent = text;
}

/** Fills a list anew. The focus stays on the button at the same position. */
export function refill(list: HTMLElement, items: HTMLElement[]): void {
  const buttons = () => [...list.querySelectorAll("button")];
  const focused = buttons().findIndex((button) => button === document.activeElement);
  list.replaceChildren(...items);
  if (document.hasFocus()) buttons()[focused]?.focus({ preventScroll: true });
}

/** Runs `work` only when `value` is no longer the same. */
export function whenChanged<T>(value: () => T, work: (value: T) => void): Render {
  let last: { value: T } | undefined;
  return () => {
    if (last && last.value === value()) return;
    last = { value: value() };
    work(last.value);
  };
}

export function placeBox(box: HTMLElement, area: Area | undefined): void {
  box.hidden = !area;
  if (!area) return;
  const [left, top, width, height] = area.map((pixels) => `${pixels}px`);
  Object.assign(box.style, { left, top, width, height });
}
