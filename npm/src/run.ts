import { Process } from "../wasm/compiler.js";
import { MemoryHost } from "./memory-host.js";
import type { Files, Outcome } from "./report.js";

/** Runs the command line on files in memory. The module must be loaded. */
export function runInMemory(args: string[], files: Files, page?: () => string): Outcome {
  const streams = { 1: "", 2: "" };
  const decoders = { 1: new TextDecoder(), 2: new TextDecoder() };
  const host = new MemoryHost((file, bytes) => (streams[file] += decoders[file].decode(bytes, { stream: true })), page);
  for (const [path, content] of Object.entries(files)) host.set(path, content);
  const mistc = new Process(host, args);
  const { status } = mistc;
  mistc.free();
  if (status === undefined) throw new Error("the language server needs standard input: run `mistc lsp`");
  return { status, stdout: streams[1], stderr: streams[2], files: Object.fromEntries(host.files) };
}
