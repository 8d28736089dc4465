// usage: node.cjs WASM_EXEC_JS PROGRAM SETTINGS [SCRIPT...]
"use strict";
const { readFileSync } = require("node:fs");
const { resolve } = require("node:path");

const [glue, program, settings, ...scripts] = process.argv.slice(2);
const report = console.log;
// Go prints through the console, and standard output is for the report.
console.log = console.error;
for (const script of [glue, "harness/start.js", ...scripts]) require(resolve(script));
globalThis.benchStart(readFileSync(program), settings).then(report);
