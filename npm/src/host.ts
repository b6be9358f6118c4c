/**
 * All that mistc asks of the world outside. `src/os/hosted/host.rs` has the same methods.
 *
 * Those about files are as in `node:fs`, and fail as those do. Paths have `/` between their parts, and a full one starts
 * with it. Files 0, 1 and 2 are the standard streams.
 */
export interface Host {
  stat(path: string, followsLinks: boolean): Stats;
  fstat(file: number): Stats;
  open(path: string, flags: "r" | "w" | "wx"): number;
  read(file: number, buffer: Uint8Array): number;
  write(file: number, bytes: Uint8Array): number;
  fchmod(file: number, mode: number): void;
  fsync(file: number): void;
  close(file: number): void;
  readdir(path: string): string[];
  realpath(path: string): string;
  readlink(path: string): string;
  rename(from: string, to: string): void;
  unlink(path: string): void;
  /** With the folders above it. */
  mkdir(path: string): void;
  /** The full path, whether or not anything is there. */
  resolve(path: string): string;
  pathOfUrl(url: string): string;
  urlOfPath(path: string): string;
  isatty(file: number): boolean;
  env(name: string): string | undefined;
  cacheFolder(): string | undefined;
  /** At most `limit` bytes of it. */
  download(url: string, limit: number, milliseconds: number): Uint8Array;
  /** In milliseconds, like `sleep`. */
  now(): number;
  sleep(milliseconds: number): void;
  /** `web/dist/page.html` */
  page(): string;
  /** Starts the server of `mistc play`, and gives its address. */
  serve(port: number): string;
  put(name: string, mediaType: string, text: string): void;
  browse(address: string): void;
}

export interface Stats {
  /** As POSIX has it, with the file's type. */
  mode: number;
  size: number;
  modified: number;
  created: number;
  /** The same for two paths of one file. */
  identity: string;
}

export function failure(code: string, message = code): Error {
  return Object.assign(new Error(message), { code });
}
