import { failure, type Host, type Stats } from "./host.js";

/** The current folder. */
export const HOME = "/game";

const [FILE, FOLDER] = [0o100644, 0o040755];

interface Entry {
  parts: Uint8Array<ArrayBuffer>[];
  modified: number;
}

function bytesOf(entry: Entry): Uint8Array<ArrayBuffer> {
  if (entry.parts.length === 1 && entry.parts[0]) return entry.parts[0];
  const whole = new Uint8Array(entry.parts.reduce((sum, part) => sum + part.length, 0));
  entry.parts.reduce((offset, part) => (whole.set(part, offset), offset + part.length), 0);
  entry.parts = [whole];
  return whole;
}

/** Files in memory, with no links, no terminal and no network. A folder is there while a file is in it. */
export class MemoryHost implements Host {
  private readonly entries = new Map<string, Entry>();
  private readonly opened = new Map<number, { entry: Entry; position: number }>();
  private counter = 2;

  /** `output` takes what is written to standard output and standard error. */
  constructor(
    private readonly output: (file: 1 | 2, bytes: Uint8Array<ArrayBuffer>) => void,
    readonly page: () => string = () => "",
  ) {}

  /** By their paths from the current folder. */
  get files(): Map<string, Uint8Array<ArrayBuffer>> {
    return new Map([...this.entries].map(([path, entry]) => [path.replace(`${HOME}/`, ""), bytesOf(entry)]));
  }

  set(path: string, content: string | Uint8Array): void {
    const bytes = typeof content === "string" ? new TextEncoder().encode(content) : new Uint8Array(content);
    this.entries.set(this.resolve(path), { parts: [bytes], modified: ++this.counter });
  }

  stat(path: string): Stats {
    const identity = this.resolve(path);
    const entry = this.entries.get(identity);
    if (entry) return { mode: FILE, size: bytesOf(entry).length, modified: entry.modified, created: 0, identity };
    if (identity !== HOME && this.under(identity).length === 0) throw failure("ENOENT");
    return { mode: FOLDER, size: 0, modified: 0, created: 0, identity };
  }

  fstat(file: number): Stats {
    const { entry } = this.handle(file);
    return { mode: FILE, size: bytesOf(entry).length, modified: entry.modified, created: 0, identity: "" };
  }

  open(path: string, flags: string): number {
    const full = this.resolve(path);
    if (flags === "wx" && this.entries.has(full)) throw failure("EEXIST");
    if (flags !== "r") this.set(full, "");
    const entry = this.entries.get(this.realpath(full));
    if (!entry) throw failure("EISDIR");
    this.opened.set(++this.counter, { entry, position: 0 });
    return this.counter;
  }

  read(file: number, buffer: Uint8Array): number {
    if (file === 0) return 0;
    const handle = this.handle(file);
    const part = bytesOf(handle.entry).subarray(handle.position, handle.position + buffer.length);
    buffer.set(part);
    handle.position += part.length;
    return part.length;
  }

  write(file: number, bytes: Uint8Array): number {
    // The bytes lie in the module's memory, which is used again.
    const copy = new Uint8Array(bytes);
    if (file === 1 || file === 2) this.output(file, copy);
    else this.handle(file).entry.parts.push(copy);
    return bytes.length;
  }

  close(file: number): void {
    this.opened.delete(file);
  }

  readdir(path: string): string[] {
    return [...new Set(this.under(this.realpath(path)).map((rest) => rest.replace(/\/.*/s, "")))];
  }

  realpath(path: string): string {
    return this.stat(path).identity;
  }

  rename(from: string, to: string): void {
    const entry = this.entries.get(this.resolve(from));
    if (!entry) throw failure("ENOENT");
    this.unlink(from);
    this.entries.set(this.resolve(to), entry);
  }

  unlink(path: string): void {
    if (!this.entries.delete(this.resolve(path))) throw failure("ENOENT");
  }

  resolve(path: string): string {
    const parts: string[] = [];
    for (const part of (path.startsWith("/") ? path : `${HOME}/${path}`).split("/")) {
      if (part === "..") parts.pop();
      else if (part !== "" && part !== ".") parts.push(part);
    }
    return `/${parts.join("/")}`;
  }

  pathOfUrl = (url: string) => decodeURIComponent(new URL(url).pathname);
  urlOfPath = (path: string) => `file://${path.split("/").map(encodeURIComponent).join("/")}`;
  now = () => performance.now();
  isatty = () => false;
  env = () => undefined;
  cacheFolder = () => undefined;
  fchmod = () => undefined;
  fsync = () => undefined;
  mkdir = () => undefined;
  put = () => undefined;
  browse = () => undefined;

  readlink(): never {
    throw failure("EINVAL");
  }

  serve(): never {
    throw failure("ENOSYS", "there is no network here");
  }

  download(): never {
    return this.serve();
  }

  sleep(): never {
    throw failure("ENOSYS", "files in memory cannot be watched");
  }

  /** The paths of a folder's files, from there on. */
  private under(folder: string): string[] {
    const prefix = folder.replace(/\/?$/, "/");
    return [...this.entries.keys()].filter((path) => path.startsWith(prefix)).map((path) => path.slice(prefix.length));
  }

  private handle(file: number) {
    const handle = this.opened.get(file);
    if (!handle) throw failure("EBADF");
    return handle;
  }
}
