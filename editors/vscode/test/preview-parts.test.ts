import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";

import { spell } from "../src/preview/area.js";
import { coalesce } from "../src/preview/coalesce.js";

test("an area is spelt as a tile or a rectangle, with spaces only where they are missing", () => {
  assert.equal(spell([3, 4, 1, 1], "sign at ", ""), "3,4");
  assert.equal(spell([3, 4, 6, 1], "water", "; tree 1,1"), " 3,4 6x1");
  assert.equal(spell([3, 4, 1, 1], "sign at", '"Hello"'), " 3,4 ");
  assert.equal(spell([3, 4, 1, 2], "pond(", ")"), "3,4 1x2");
});

test("a burst of keystrokes during one request makes one more", async () => {
  const finishers: (() => void)[] = [];
  const refresh = coalesce(() => new Promise((finish) => finishers.push(finish)));
  for (let keystroke = 0; keystroke < 5; keystroke++) refresh();
  assert.equal(finishers.length, 1);
  finishers[0]?.();
  await setImmediate();
  assert.equal(finishers.length, 2);
  finishers[1]?.();
  await setImmediate();
  assert.equal(finishers.length, 2);
});
