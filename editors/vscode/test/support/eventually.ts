import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";

import { PATIENCE } from "./setup.js";

/** Tries again until `attempt` no longer throws. */
export async function eventually<T>(attempt: () => T | Promise<T>): Promise<T> {
  const deadline = Date.now() + PATIENCE;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await setTimeout(100);
    }
  }
}

export function comesToMatch(read: () => string | Promise<string>, pattern: RegExp): Promise<void> {
  return eventually(async () => assert.match(await read(), pattern));
}

export function comesToEqual<T>(read: () => T | Promise<T>, expected: T): Promise<void> {
  return eventually(async () => assert.deepEqual(await read(), expected));
}
