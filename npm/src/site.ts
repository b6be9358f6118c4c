// The server of `mistc play`, in a thread of its own. It does what `src/os/native/site.rs` does.

import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { workerData, type MessagePort } from "node:worker_threads";

export type Order = "browse" | { name: string; mediaType: string; text: string };
export type Started = { address: string } | { code: string; message: string };

const OPENERS: Partial<Record<string, string>> = { darwin: "open", win32: "explorer.exe" };

const { port, orders } = workerData as { port: number; orders: MessagePort };
const folder = `/${randomBytes(16).toString("hex")}/`;
const files = new Map<string, { mediaType: string; text: string }>();

const server = createServer(({ url = "" }, response) => {
  const file = files.get(url);
  response.writeHead(file ? 200 : 404, { "Content-Type": file?.mediaType ?? "text/plain", "Cache-Control": "no-store" });
  response.end(file?.text ?? "Open the address that `mistc play` printed.\n");
});
const address = () => `http://127.0.0.1:${(server.address() as AddressInfo).port}${folder}`;

server.on("error", ({ code = "", message }: NodeJS.ErrnoException) => orders.postMessage({ code, message } satisfies Started));
server.listen(port, "127.0.0.1", () => orders.postMessage({ address: address() } satisfies Started));
orders.on("message", (order: Order) => {
  if (order !== "browse") {
    files.set(folder + order.name, order);
    return;
  }
  // If there is no browser, the address has been printed.
  spawn(OPENERS[process.platform] ?? "xdg-open", [address()], { detached: true, stdio: "ignore" }).on("error", () => undefined);
});
