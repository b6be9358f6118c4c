// mistc, off the thread that takes the typing. One worker is the language server, and another runs commands.

import { MemoryHost } from "../../npm/src/memory-host.js";
import type { Files } from "../../npm/src/report.js";
import { runInMemory } from "../../npm/src/run.js";
import { drive } from "../../npm/src/server.js";
import init, { Process } from "../../npm/wasm/compiler.js";

export type Order =
  /** It is answered with an `Outcome`. */
  | { type: "run"; args: string[]; files: Files }
  /** What the language server finds on its disk, in the place of all that was there. */
  | { type: "files"; files: Files }
  /** For the language server, whose own messages come back as text. */
  | { type: "message"; json: string };

const loaded = init({ module_or_path: fetch("mistc.wasm").then((response) => response.arrayBuffer()) });
// The server writes each message at once, with its header.
const disk = new MemoryHost((file, bytes) => file === 1 && postMessage(new TextDecoder().decode(bytes).replace(/^.*?\r\n\r\n/s, "")));
let receive: ((bytes: Uint8Array) => void) | undefined;

function take(order: Order): void {
  if (order.type === "run") {
    postMessage(runInMemory(order.args, order.files));
  } else if (order.type === "files") {
    for (const path of disk.files.keys()) disk.unlink(path);
    for (const [path, content] of Object.entries(order.files)) disk.set(path, content);
  } else {
    receive ??= drive(new Process(disk, ["lsp"]), () => close());
    const body = new TextEncoder().encode(order.json);
    receive(new TextEncoder().encode(`Content-Length: ${body.length}\r\n\r\n`));
    receive(body);
  }
}

onmessage = ({ data }: MessageEvent<Order>) => void loaded.then(() => take(data)).catch(reportError);
