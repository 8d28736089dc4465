// usage: node.cjs WASM_EXEC_JS PROGRAM SETTINGS [SCRIPT...]
"use strict";
const fs = require("node:fs");
const { resolve } = require("node:path");

const [glue, program, settings, ...scripts] = process.argv.slice(2);
const report = console.log;
// A suite may read files. Standard output is for the report, so what Go prints goes to standard error.
globalThis.fs = { ...fs, write: (fd, ...rest) => fs.write(fd === 1 ? 2 : fd, ...rest), writeSync: (fd, ...rest) => fs.writeSync(fd === 1 ? 2 : fd, ...rest) };
console.log = console.error;
for (const script of [glue, "harness/start.js", ...scripts]) require(resolve(script));
globalThis.benchStart(fs.readFileSync(program), settings).then(report);
