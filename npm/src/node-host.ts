import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { createRequire } from "node:module";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { isatty } from "node:tty";
import { fileURLToPath, pathToFileURL } from "node:url";
import type * as Threads from "node:worker_threads";

import { failure, type Host, type Stats } from "./host.js";
import { page } from "./module.js";
import type { Order, Started } from "./site.js";

const IS_WINDOWS = process.platform === "win32";

/** `C:\game` is `/C:/game` to mistc, which knows only the paths of Unix. */
export function toMistc(path: string): string {
  return IS_WINDOWS ? path.replaceAll("\\", "/").replace(/^(?=[a-z]:\/)/i, "/") : path;
}

function toSystem(path: string): string {
  return IS_WINDOWS ? path.replace(/^\/(?=[a-z]:)/i, "").replace(/^[a-z]:$/i, "$&/") : path;
}

function plain({ mode, size, mtimeNs, birthtimeNs, dev, ino }: fs.BigIntStats): Stats {
  const [modified, created] = [Number(mtimeNs) / 1e6, Number(birthtimeNs) / 1e6];
  return { mode: Number(mode), size: Number(size), modified, created, identity: String([dev, ino]) };
}

function sleep(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}

/** A pipe that the parent process has made non-blocking is waited for all the same. */
function patiently(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      // That is how a pipe ends on Windows.
      if (code === "EOF") return 0;
      if (code !== "EAGAIN") throw error;
      sleep(1);
    }
  }
}

/** The one that the native build takes, so that the two share their downloads. */
function cacheFolder(): string | undefined {
  if (IS_WINDOWS) return process.env.LOCALAPPDATA && toMistc(process.env.LOCALAPPDATA);
  if (process.platform === "darwin") return join(homedir(), "Library/Caches");
  return process.env.XDG_CACHE_HOME?.startsWith("/") ? process.env.XDG_CACHE_HOME : join(homedir(), ".cache");
}

function download(url: string, limit: number, milliseconds: number): Uint8Array {
  const args = [fileURLToPath(new URL("download.mjs", import.meta.url)), url, String(limit), String(milliseconds)];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { maxBuffer: Infinity });
  if (status !== 0) throw new Error(String(stderr));
  return stdout;
}

let site: Threads.MessagePort | undefined;

/** This thread never gives way to Node's event loop, so the server has one of its own. */
function serve(port: number): string {
  const { MessageChannel, receiveMessageOnPort, Worker } = createRequire(import.meta.url)("node:worker_threads") as typeof Threads;
  const { port1, port2 } = new MessageChannel();
  new Worker(new URL("site.mjs", import.meta.url), { workerData: { port, orders: port2 }, transferList: [port2] }).unref();
  let started: Started | undefined;
  while (!(started = receiveMessageOnPort(port1)?.message as Started | undefined)) sleep(5);
  if ("code" in started) throw failure(started.code, started.message);
  site = port1;
  return started.address;
}

/** The real disk and terminal. */
export const nodeHost: Host = {
  stat: (path, followsLinks) => plain((followsLinks ? fs.statSync : fs.lstatSync)(toSystem(path), { bigint: true })),
  fstat: (file) => plain(fs.fstatSync(file, { bigint: true })),
  open: (path, flags) => fs.openSync(toSystem(path), flags),
  read: (file, buffer) => patiently(() => fs.readSync(file, buffer)),
  write: (file, bytes) => patiently(() => fs.writeSync(file, bytes)),
  fchmod: fs.fchmodSync,
  fsync: fs.fsyncSync,
  close: fs.closeSync,
  readdir: (path) => fs.readdirSync(toSystem(path)),
  realpath: (path) => toMistc(fs.realpathSync.native(toSystem(path))),
  readlink: (path) => toMistc(fs.readlinkSync(toSystem(path))),
  rename: (from, to) => fs.renameSync(toSystem(from), toSystem(to)),
  unlink: (path) => fs.unlinkSync(toSystem(path)),
  mkdir: (path) => fs.mkdirSync(toSystem(path) || ".", { recursive: true }),
  resolve: (path) => toMistc(resolve(toSystem(path))),
  pathOfUrl: (url) => toMistc(fileURLToPath(url)),
  urlOfPath: (path) => pathToFileURL(toSystem(path)).href,
  isatty,
  env: (name) => process.env[name],
  cacheFolder,
  download,
  now: () => performance.now(),
  sleep,
  page,
  serve,
  put: (name, mediaType, text) => site?.postMessage({ name, mediaType, text } satisfies Order),
  browse: () => site?.postMessage("browse" satisfies Order),
};
