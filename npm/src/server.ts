import type { Process } from "../wasm/compiler.js";

/** Keeps `mistc lsp` working. Gives the function that takes its input, of which no bytes are the end. */
export function drive(server: Process, exit: (status: number) => void): (bytes: Uint8Array) => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const workIn = (milliseconds: number) => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      const rest = server.work();
      if (server.status === undefined) workIn(Math.ceil(rest));
      else exit(server.status);
    }, milliseconds);
  };
  // All that is waiting is taken in first, so that a burst of keys costs one analysis.
  return (bytes) => {
    server.receive(bytes);
    workIn(0);
  };
}
