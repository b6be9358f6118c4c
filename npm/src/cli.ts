#!/usr/bin/env node

import { Process } from "../wasm/compiler.js";
import { load } from "./module.js";
import { nodeHost, toMistc } from "./node-host.js";
import { drive } from "./server.js";

load();
const mistc = new Process(nodeHost, process.argv.slice(2).map(toMistc));
if (mistc.status !== undefined) process.exit(mistc.status);

const receive = drive(mistc, (status) => process.exit(status));
process.stdin.on("data", receive).on("end", () => receive(new Uint8Array()));
