// Properties of the editor's changes to text, over the files named on the command line. A Go test runs this.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { decode, encode } from "./encoding.js";
import { insert, remove, set } from "./json-edit.js";
import { find, parse } from "./json-parse.js";
import { Project } from "./project.js";

const stored = new Map();
globalThis.localStorage = { getItem: (key) => stored.get(key) ?? null, setItem: (key, value) => stored.set(key, value), removeItem: (key) => stored.delete(key) };
globalThis.CustomEvent ??= class extends Event {};

let seed = 1;
const random = (n) => (seed = (seed * 48271) % 2147483647) % n;
const plain = (value) => JSON.parse(JSON.stringify(value));
const commentsOf = (text) => text.replace(/"(?:[^"\\]|\\.)*"/g, '""').match(/\/\/[^\r\n]*|\/\*[^]*?\*\//g) ?? [];

function variantsOf(bytes) {
  const { text } = decode(bytes), bare = JSON.stringify(parse(text).value), spread = JSON.stringify(parse(text).value, null, "\t");
  const texts = [text.replace(/\r?\n/g, "\r\n"), text.replace(/\r?\n/g, "\r"), `\ufeff${text}`, bare, spread, spread.replace(/([^[{,])\n/g, "$1,\n"),
    spread.replace(/\n/g, " // a, b ]\n"), spread.replace(/,\n(\t*)/g, " /* , */\n$1, ")];
  return [bytes, ...texts.map((one) => encode(one, "utf-8")), encode(`\ufeff${text}`, "utf-16le"), encode(`\ufeff${text}`, "utf-16be"), encode(text, "utf-16le")];
}

/** Makes one change to both a text and its value, and returns the text with the span that may differ. */
function change(text, value) {
  const path = [];
  let span = parse(text);
  while (span.items?.length && (path.length === 0 || random(5) > 0)) {
    const i = random(span.items.length);
    path.push(span.items[i].key ?? i);
    span = span.items[i];
  }
  const owner = path.slice(0, -1).reduce((outer, step) => outer[step], value), key = path.at(-1);
  const fresh = [random(99), "żółw \"", { a: [1, 2] }, { name: "x", components: { Transform: { x: 1 } } }][random(4)];
  const kind = span.items && (path.length === 0 || random(2)) ? "add" : span.items || random(2) ? "remove" : "replace";
  if (kind === "replace") {
    owner[key] = fresh;
    return [set(text, 0, path, fresh), span];
  }
  if (kind === "remove") {
    if (Array.isArray(owner)) owner.splice(key, 1);
    else delete owner[key];
    return [remove(text, 0, path), find(parse(text), path.slice(0, -1)), span];
  }
  const target = path.length ? owner[key] : value, place = random(span.items.length + 1), name = `new${seed}`;
  if (Array.isArray(target)) target.splice(place, 0, fresh);
  else target[name] = fresh;
  return [insert(text, span, place, fresh, Array.isArray(target) ? undefined : name), span];
}

async function play(name, bytes) {
  let disk = bytes;
  const project = new Project({
    list: async () => ({ folder: name, files: { "a.json": "1" } }), read: async () => ({ bytes, version: "1" }), write: async (_, written) => ((disk = written), "1"),
  }, async () => assert.fail("nothing else writes"));
  await project.open();
  const value = plain(project.root("a.json").value), [newline] = /\r\n|\n|\r/.exec(project.text("a.json")) ?? ["\n"];
  for (let i = 0; i < 12; i++) {
    const before = project.text("a.json"), [after, within, removed] = change(before, value), told = `${name}, from\n${before}\nto\n${after}`;
    assert.deepEqual(plain(parse(after).value), value, told);
    assert.ok(after.startsWith(before.slice(0, within.start)) && after.endsWith(before.slice(within.end)), told);
    assert.deepEqual(commentsOf(after), commentsOf(removed ? before.slice(0, removed.head) + before.slice(removed.end) : before), told);
    assert.ok(!/[\r\n]/.test(after.replaceAll(newline, "")), told);
    project.edit(() => project.update("a.json", () => after));
  }
  await project.save();
  const edited = disk;
  assert.equal(decode(edited).encoding, decode(bytes).encoding);
  for (const [way, can, want] of [["undo", "canUndo", bytes], ["redo", "canRedo", edited]]) {
    while (project[can]) project[way]();
    await project.save();
    assert.ok(Buffer.from(disk).equals(want), `${name}: ${way} gives other bytes`);
  }
}

for (const [before, after, edit] of [
  ['{"a": 1.50, "B": 2}', '{"a": 1.50, "B": 3}', (text) => set(text, 0, [], { a: 1.5, b: 3 })],
  ['{\n  "a": 1 // one\n}', '{\n  "a": 1, // one\n  "b": {"c": 2}\n}', (text) => set(text, 0, ["b", "c"], 2)],
  ["[\n\t1,\n]", "[\n\t1,\n\t2,\n]", (text) => set(text, 0, [1], 2)],
  ["[1, 2, 3]", "[1]", (text) => remove(remove(text, 0, [2]), 0, [1])],
  ['{\n  "a": 1,\n  "b": 2\n}', '{\n  "a": 1\n}', (text) => remove(text, 0, ["b"])],
  ['{"entities": [\n  1\n]}', '{"entities": []}', (text) => remove(text, 0, ["entities", 0])],
]) assert.equal(edit(before), after);

for (const name of process.argv.slice(2)) for (const bytes of variantsOf(new Uint8Array(readFileSync(name)))) await play(name, bytes);
