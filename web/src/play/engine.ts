// The engine, as WebAssembly. It is unpacked when play first starts.

import init, { Session } from "../../dist/engine/engine.js";
import packed from "../../dist/engine/engine_bg.wasm.gz";
import type { Command, Reply } from "./protocol.js";

export interface Engine {
  /** `null` if there is nothing new to show. */
  take(command: Command): Reply | null;
  reload(bundle: string): Reply;
  close(): void;
}

let loaded: Promise<unknown> | undefined;

export async function openEngine(bundle: string): Promise<Engine> {
  const unpacked = () => new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip")));
  await (loaded ??= init({ module_or_path: unpacked().arrayBuffer() }));
  const session = new Session(bundle, Math.random() * 2 ** 32);
  return {
    take: (command) => JSON.parse(session.take(JSON.stringify(command))) as Reply | null,
    reload: (newer) => JSON.parse(session.reload(newer)) as Reply,
    close: () => session.free(),
  };
}
