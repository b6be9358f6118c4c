// The package as it is packed, installed outside the project.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, cpSync, linkSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";

import type * as Library from "../src/index.js";
import { assertSameOnEveryGame, effectOf, native, type Command } from "./parity.js";

const home = mkdtempSync(join(tmpdir(), "mist-npm-"));
after(() => rmSync(home, { recursive: true }));
const npm = (cwd: string, ...args: string[]) => execFileSync("npm", args, { cwd, encoding: "utf8" }).trim();
const tarball = npm(".", "pack", "--silent", "--pack-destination", home);
writeFileSync(join(home, "package.json"), '{ "type": "module" }');
npm(home, "install", "--offline", "--no-audit", "--no-fund", `./${tarball}`);
const installed = join(home, "node_modules/mistc/dist");
const mistc: Command = [process.execPath, join(home, "node_modules/.bin/mistc")];

const TOWN = readFileSync("../examples/first_town.mist", "utf8");

async function eventually(test: () => Promise<boolean> | boolean): Promise<void> {
  for (let tries = 0; !(await test()); tries++) {
    assert.ok(tries < 1200, "it did not happen");
    await setTimeout(50);
  }
}

test("npx runs it, and it has the crate's version", () => {
  const { version } = JSON.parse(readFileSync("package.json", "utf8")) as { version: string };
  assert.equal(npm(home, "exec", "--offline", "--", "mistc", "--version"), `mistc ${version}`);
});

// One careless dependency can add a megabyte.
test("the module is at most 3 MB with gzip", (t) => {
  const { length } = gzipSync(readFileSync(join(installed, "mistc.wasm")), { level: 9 });
  t.diagnostic(`${length} bytes`);
  assert.ok(length <= 3_000_000);
});

test("every game gives the bytes and the report of the native binary", (t) => {
  const count = assertSameOnEveryGame(mistc, resolve(".."));
  t.diagnostic(`${count} games`);
  assert.ok(count >= 3);
});

test("so does every command, also where it fails", () => {
  const city = effectOf(native(), ["-", "-o", "-"], () => undefined, TOWN).stdout;
  const prepare = (folder: string) => {
    const files = {
      "town.mist": TOWN,
      "é 街.mist": TOWN.replace("  water", "water").replace("hedgerow {", "hedgerows {"),
      "vault.mist": readFileSync("../examples/clockwork_vault.mist", "utf8"),
      "deep.mist": `city t 8x8 { trigger t at 1,1 { ${'ask "?" { '.repeat(61)}heal${" }".repeat(61)} } }`,
      "deep.json": "[".repeat(299) + "]".repeat(299),
      "export.city.json": city,
      "mine.json": "my own notes",
      "frozen.json": "{}",
    };
    for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
    chmodSync(join(folder, "mine.json"), 0o600);
    chmodSync(join(folder, "frozen.json"), 0o444);
    symlinkSync("mine.json", join(folder, "link.json"));
    linkSync(join(folder, "town.mist"), join(folder, "twin.json"));
    mkdirSync(join(folder, "folder"));
  };
  const commands = [
    ...["", "--help", "--nonsense", "guide", "explain softlock", "lookup ralts", "completions bash", "new a/b", "fmt ."],
    ...["missing.mist", "folder", "deep.mist", "check deep.json", "check export.city.json", "check -", "- -o -"],
    ...["mine.json", "link.json", "frozen.json", "twin.json", "folder", "no/such.json"].map((out) => `town.mist -o ${out}`),
    ...["txt", "png", "svg", "html"].map((form) => `preview town.mist -o out.${form}`),
    ...["walkthrough town.mist", "solve vault.mist --format json", "diff export.city.json vault.mist", "text town.mist", "playtest town.mist --runs 6"],
    ...["graph town.mist", "share town.mist", "decompile export.city.json --split parts"],
  ].map((line) => line.split(" ").filter(Boolean));
  for (const args of [...commands, ["é 街.mist", "--color", "always"], ["fix", "é 街.mist", "--unsafe"]]) {
    assert.deepEqual(effectOf(mistc, args, prepare, TOWN), effectOf(native(), args, prepare, TOWN), args.join(" "));
  }
});

test("art downloads from the site that it is given", async (t) => {
  // In a process of its own, since this one waits for mistc.
  const script = `const server = require("node:http").createServer(({ url }, reply) => reply.writeHead(url.includes("/empty/") ? 200 : 404).end("[]"));
    server.listen(0, "127.0.0.1", () => console.log(server.address().port));`;
  const site = spawn(process.execPath, ["-e", script], { stdio: ["ignore", "pipe", "ignore"] });
  t.after(() => site.kill());
  const [port] = (await once(createInterface(site.stdout), "line")) as [string];
  const said = (folder: string) => effectOf(mistc, ["art", "--site", `http://127.0.0.1:${port}/${folder}`], () => undefined).stderr;
  assert.match(said("empty"), /lists none of the Emerald sheets/);
  assert.match(said("other"), /index\.json: http status: 404; the cache is as it was/);
});

test("play serves the game at its address only, and follows saves", async (t) => {
  const file = join(home, "played.mist");
  writeFileSync(file, TOWN);
  const child = spawn(mistc[0], [...mistc.slice(1), "play", file, "--no-open"], { stdio: ["ignore", "pipe", "ignore"] });
  t.after(() => child.kill());
  const [address] = (await once(createInterface(child.stdout), "line")) as [string];
  assert.match(address, /^http:\/\/127\.0\.0\.1:\d+\/\w{32}\/$/);
  const has = (text: string) => eventually(async () => (await (await fetch(`${address}game.json`)).text()).includes(text));
  await has("person marjory");
  assert.equal((await fetch(new URL("/game.json", address))).status, 404);
  writeFileSync(file, TOWN.replace("marjory", "margery"));
  await has("person margery");
  const taken = effectOf(mistc, ["play", file, "--no-open", "--port", new URL(address).port], () => undefined);
  assert.match(taken.stderr, /cannot serve on port \d+: address already in use/);
});

test("the language server answers messages that come in pieces, and sees a file change", async () => {
  cpSync("../examples/cinder_trail", join(home, "trail"), { recursive: true });
  const child = spawn(mistc[0], [...mistc.slice(1), "lsp"]);
  let heard = "";
  child.stdout.on("data", (chunk) => (heard += String(chunk)));
  const send = async (message: object) => {
    const body = JSON.stringify({ jsonrpc: "2.0", ...message });
    const bytes = Buffer.from(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
    for (const piece of [bytes.subarray(0, 17), bytes.subarray(17, 40), bytes.subarray(40)]) await setTimeout(20, child.stdin.write(piece));
  };
  const path = join(home, "trail/story.mist");
  await send({ id: 1, method: "initialize", params: { capabilities: {} } });
  const textDocument = { uri: pathToFileURL(path).href, languageId: "mist", version: 1, text: readFileSync(path, "utf8") };
  await send({ method: "textDocument/didOpen", params: { textDocument } });
  await eventually(() => heard.includes('"verdict":"safe"'));
  writeFileSync(join(home, "trail/wildlife.mist"), "");
  await eventually(() => heard.includes("unknown_zone"));
  await send({ id: 2, method: "shutdown" });
  const exit = once(child, "exit");
  await send({ method: "exit" });
  assert.deepEqual(await exit, [0, null]);
});

test("the library compiles, checks, formats and decompiles in memory", async () => {
  const { check, compile, decompile, format, run } = (await import(join(installed, "index.mjs"))) as typeof Library;
  const { ok, playthrough, city = "", lock = "" } = compile(TOWN);
  assert.deepEqual([ok, playthrough], [true, "safe"]);
  assert.equal(city, effectOf(native(), ["-", "-o", "-"], () => undefined, TOWN).stdout);
  const idOf = (json = "") => (JSON.parse(json) as { id: string }).id;
  const renamed = TOWN.replace("city bramblewick", 'city bramblewick "New Name"');
  assert.equal(idOf(compile({ "main.mist": renamed, "main.mist.lock": lock }).city), idOf(city));
  const broken = compile({ "a.mist": 'import "parts"\ncity t 8x8 {}', "parts/b.mist": "stpe x" });
  assert.deepEqual([broken.ok, broken.city, broken.diagnostics[0]?.file], [false, undefined, "parts/b.mist"]);
  assert.equal(check({ "town.city.json": city }).playthrough, "safe");
  assert.equal(format("city  t 8x8{\nborder tree\n}"), "city t 8x8 {\n  border tree\n}\n");
  assert.ok(compile(decompile(city)).ok);
  assert.throws(() => compile(TOWN, { allow: ["nonsense"] }), /no code called/);
  assert.throws(() => decompile("{"), /not valid JSON/);
  assert.match(run(["lookup", "ralts"]).stdout, /psychic/i);
});

test("its types are found by a project that imports it", () => {
  writeFileSync(join(home, "use.ts"), 'import { compile } from "mistc";\nexport const line: number | undefined = compile("").diagnostics[0]?.line;\n');
  execFileSync(resolve("node_modules/.bin/tsc"), ["--noEmit", "--strict", "--module", "nodenext", "--lib", "es2022", "use.ts"], { cwd: home });
});
