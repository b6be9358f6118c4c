import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { TOWN } from "./support/games.js";
import { mistc, PATIENCE, program, scratch } from "./support/setup.js";

/** Prints the diagnostics of the file, and again after an edit that is not saved. */
const SESSION = `
local function print_once_there_are(count)
  vim.wait(${PATIENCE / 3}, function() return #vim.diagnostic.get(0) == count end)
  local found = vim.tbl_map(function(one) return { one.code, one.lnum + 1, one.col } end, vim.diagnostic.get(0))
  io.write(vim.json.encode(found), "\\n")
end
print_once_there_are(1)
vim.cmd("silent %s/hermet/hermit/")
print_once_there_are(0)
`;

test("the README's lines give Neovim diagnostics that follow the text", (t) => {
  const init = /^```lua\n([^]*?)^```/m.exec(readFileSync("../README.md", "utf8"))?.[1];
  assert.ok(init);
  const town = TOWN.replace("at 8,6", "at 8,6 after meet_hermet");
  const home = scratch(t, { "init.lua": init, "session.lua": SESSION, "town.mist": town });
  symlinkSync(mistc(), join(home, "mistc"));

  const args = ["--headless", "-u", "init.lua", "town.mist", "-c", "luafile session.lua", "-c", "quitall!"];
  const env = { HOME: home, PATH: home };
  const printed = execFileSync(program("nvim"), args, { cwd: home, env, encoding: "utf8", timeout: PATIENCE });

  assert.equal(printed, '[["unknown_step",6,39]]\n[]\n');
});
