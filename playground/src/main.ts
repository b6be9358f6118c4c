// The address says which game is open: `#example=NAME`, `#code=…` or `#game=ID`. The first two become a game of the
// third kind when they are first changed, so that opening one never replaces anybody's work.

import { element, make } from "../../web/src/ui/dom.js";
import { LanguageServer } from "./compiler.js";
import { diagnostics } from "./diagnostics.js";
import { Editor } from "./editor.js";
import { Panel } from "./panel.js";
import { downloadCity, downloadSource, importFile, linkToDreamMist } from "./transfer.js";
import { discard, examples, fromLink, keep, kept, keptIds, toLink, type Work } from "./work.js";

const FIRST = "example=first_town";
/** How long after a key the server hears of it, in milliseconds. */
const DELAY = 60;

let work: Work = { main: "", files: {} };
let id: string | undefined;
let timer = 0;

const tell = (...message: (string | Node)[]) => element("status").replaceChildren(...message);
const games = element("games") as HTMLSelectElement;
const verdicts = { notificationHandlers: { "mist/verdict": (): boolean => (panel.refresh(), true) } };
const server = new LanguageServer([diagnostics, verdicts], () => tell("mistc has stopped. Your work is kept: reload the page."));
const editor = new Editor(element("editor"), server.client, {
  edited(path, text) {
    tell();
    change(path, text);
    clearTimeout(timer);
    timer = window.setTimeout(() => server.client.sync(), DELAY);
  },
  moved: () => panel.follow(),
  play: (here) => panel.play(here),
});
const panel = new Panel(element("page") as HTMLIFrameElement, server.client, editor, ({ file, start }) => {
  if (!Object.hasOwn(work.files, file)) return;
  showFile(file);
  editor.pointOut(start[0]);
});

function change(path: string, text: string | undefined): void {
  if (text === undefined || work.files[path] === text) return;
  work = { ...work, files: { ...work.files, [path]: text } };
  save();
}

function save(): void {
  const own = id ?? String(Date.now());
  try {
    keep(own, work);
  } catch {
    tell("This browser does not keep the game: its storage is full or switched off. Download the source.");
    return;
  }
  if (id) return;
  id = own;
  history.replaceState(null, "", `#game=${id}`);
  listGames();
}

function showFile(path: string): void {
  if (path === editor.path) return;
  server.setFiles(work.files);
  editor.open(path, work.files[path] ?? "");
  const paths = [work.main, ...Object.keys(work.files).filter((own) => own !== work.main && !own.endsWith(".lock"))];
  const tabs = paths.map((own) => {
    const onclick = () => {
      showFile(own);
      editor.focus();
    };
    return Object.assign(make("button", { onclick }, own), { ariaPressed: String(own === path) });
  });
  element("files").replaceChildren(...tabs);
}

function show(own: Work, ownId?: string): void {
  const path = ownId !== undefined && ownId === id && Object.hasOwn(own.files, editor.path) ? editor.path : own.main;
  [work, id] = [own, ownId];
  editor.forget();
  showFile(path);
  panel.refresh();
  listGames();
}

/** Empty where the browser refuses its storage. */
function ownGames(): string[] {
  try {
    return keptIds();
  } catch {
    return [];
  }
}

function listGames(): void {
  const group = (label: string, options: HTMLOptionElement[]) => Object.assign(make("optgroup", {}, ...options), { label });
  const own = ownGames().map((key) => new Option(`${kept(key)?.main ?? ""}, ${new Date(Number(key)).toLocaleString()}`, `game=${key}`));
  const address = location.hash.slice(1);
  games.replaceChildren(
    ...(address.startsWith("code=") ? [new Option("From a link", address)] : []),
    ...(own.length > 0 ? [group("Kept in this browser", own)] : []),
    group("Examples", [...examples.keys()].map((name) => new Option(name, `example=${name}`))),
  );
  games.value = address;
  element("delete").hidden = id === undefined;
}

function openAddress(): void {
  const [newest] = ownGames();
  if (location.hash.length < 2) history.replaceState(null, "", `#${newest ? `game=${newest}` : FIRST}`);
  const [kind, value = ""] = location.hash.slice(1).split("=");
  try {
    const found = kind === "code" ? fromLink(value) : kind === "game" ? kept(value) : examples.get(value);
    if (!found) throw new Error("no such game");
    tell();
    show(found, kind === "game" ? value : undefined);
  } catch {
    if (location.hash === `#${FIRST}`) return;
    history.replaceState(null, "", `#${FIRST}`);
    openAddress();
    tell(kind === "code" ? "That link is damaged, cut short or too large." : "This browser does not have that game. To pass one on, use Copy link.");
  }
}

/** `act` gets the game as it is at the click, and a way to keep its lock file if that game is still the open one. */
function onClick(button: string, act: (own: Work, keepLock: (lock: string | undefined) => void) => Promise<void> | void): void {
  element(button).onclick = async () => {
    const [own, address] = [work, location.hash];
    tell();
    try {
      await act(own, (lock) => location.hash === address && change(`${own.main}.lock`, lock));
    } catch (error) {
      tell(error instanceof Error ? error.message : String(error));
    }
  };
}

const picked = element("picked") as HTMLInputElement;
picked.onchange = async () => {
  const [file] = picked.files ?? [];
  try {
    if (!file) return;
    show(await importFile(file));
    tell();
    save();
  } catch (error) {
    tell(error instanceof Error ? error.message : String(error));
  } finally {
    picked.value = "";
  }
};
onClick("import", () => picked.click());
onClick("source", downloadSource);
onClick("city", async (own, keepLock) => keepLock(await downloadCity(own)));
onClick("link", async (own) => {
  const href = new URL(`#code=${toLink(own)}`, location.href).href;
  tell(Object.assign(make("a", {}, "This link"), { href }), " carries the source.");
  await navigator.clipboard.writeText(href).then(() => element("status").append(" It is copied."), () => undefined);
});
onClick("dreammist", async (own, keepLock) => {
  const { link, lock } = await linkToDreamMist(own);
  keepLock(lock);
  // A browser may refuse a new tab this long after the click.
  tell(Object.assign(make("a", {}, "Play it in DreamMist"), { href: link, target: "_blank" }));
  open(link, "_blank", "noopener");
});
onClick("delete", () => {
  if (id === undefined || !confirm(`Delete ${work.main} from this browser?`)) return;
  discard(id);
  location.hash = "";
});
games.onchange = () => (location.hash = games.value);
addEventListener("hashchange", openAddress);
// Another tab has changed a game, and typing on in an old copy would undo that.
addEventListener("storage", () => {
  const newer = id === undefined ? undefined : kept(id);
  if (newer && JSON.stringify(newer) !== JSON.stringify(work)) show(newer, id);
  else listGames();
});
openAddress();
