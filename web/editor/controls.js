// The inputs for single values.

import { make } from "../element/dom.js";
import { oneLine } from "./json-format.js";
import { parse } from "./json-parse.js";
import { get, isObject } from "./values.js";
import { hinted, menu, textBox } from "./widgets.js";

/**
 * @typedef {object} Field
 * @property {string} label
 * @property {import("./types").Form} form
 * @property {any} value Undefined if neither the file nor the prefab gives one.
 * @property {(read: () => any) => void} write Is given what reads the value, or throws why it cannot. Undefined reverts.
 * @property {() => string[]} names
 * @property {(typed: string) => string[]} complete
 */

const NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;

/** @param {any} value */
export const shown = (value) => (value === undefined || value === null ? "" : typeof value === "object" ? oneLine(value) ?? JSON.stringify(value) : String(value));

/**
 * A number, true, false, a list or an object if it looks like one, and otherwise the text itself.
 * @param {string} typed
 */
export function readLoosely(typed) {
  const text = typed.trim();
  if (/^[-+]?\d+,\d+$/.test(text)) throw new Error(`Write a number with a point, as in ${text.replace(",", ".")}.`);
  if (NUMBER.test(text) && Number.isFinite(Number(text))) return Number(text);
  return text === "" ? undefined : /^(true|false|null)$|^\[|^\{\s*"/.test(text) ? readJSON(text) : typed;
}

/** @param {string} text */
function readJSON(text) {
  try {
    return text.trim() ? parse(text).value : undefined;
  } catch (cause) {
    throw new Error(`That is not JSON: ${/** @type {Error} */ (cause).message}.`, { cause });
  }
}

/**
 * @param {Field} field
 * @returns {HTMLElement}
 */
export function controlOf(field) {
  const { label, form, value, write } = field, fallback = shown(form.default);
  const loose = () => hinted(textBox(label, shown(value), (text) => write(() => readLoosely(text)), field.complete), fallback || (form.kind === "number" ? "0" : ""));
  if (isObject(value) && get(value, "expression") !== undefined) return loose();
  switch (form.kind) {
    case "number":
    case "expression":
      return loose();
    case "boolean":
      return typeof value === "string" ? loose() : checkBox(field);
    case "choice":
      return menu(label, [["", fallback ? `(${fallback})` : ""], ...(form.words ?? []).map((word) => /** @type {[string, string]} */ ([word, word]))],
        form.words?.find((word) => word.toLowerCase() === shown(value).toLowerCase()) ?? "", (word) => write(() => word || undefined));
    case "point":
      return pointBoxes(field);
    case "list":
      return form.item?.kind === "text" && form.name !== "rows" ? wordsBox(field) : jsonBox(field);
    case "json":
      return jsonBox(field);
  }
  if (shown(value).includes("\n")) return textArea(label, shown(value), (text) => write(() => text));
  const box = hinted(textBox(label, shown(value), (text) => write(() => (/^\{\s*"expression"/.test(text) ? readJSON(text) : text || undefined)), field.names), fallback);
  if (form.kind === "color") box.prepend(colorWell(field));
  return box;
}

/** @param {Field} field */
function checkBox({ label, form, value, write }) {
  const input = make("input", { type: "checkbox", "aria-label": label });
  return Object.assign(input, { checked: value ?? form.default ?? false, onchange: () => write(() => input.checked) });
}

/** @param {Field} field */
function colorWell({ label, form, value, write }) {
  const input = make("input", { type: "color", "aria-label": `Pick the colour of ${label.replaceAll(".", " ")}` }), pen = make("canvas").getContext("2d");
  const written = shown(value ?? form.default) || "white", [, hex, alpha = ""] = /^(#[\da-f]{6}|#[\da-f]{3})([\da-f]{0,2})$/i.exec(written) ?? [];
  if (pen) pen.fillStyle = hex ?? written;
  return Object.assign(input, { value: String(pen?.fillStyle).slice(0, 7), onchange: () => write(() => input.value + alpha.padEnd(alpha ? 2 : 0, alpha)) });
}

/** @param {Field} field */
function pointBoxes({ label, form, value, write, complete }) {
  const parts = ["x", "y"].map((axis, i) => get(value, i) ?? get(value, axis)), defaults = ["x", "y"].map((axis, i) => get(form.default, i) ?? get(form.default, axis) ?? 0);
  return make("span", { class: "box" }, ...["x", "y"].map((axis, i) => hinted(textBox(`${label}.${axis}`, shown(parts[i]), (text) => write(() => {
    const [x, y] = parts.map((part, j) => (j === i ? readLoosely(text) : part) ?? defaults[j]);
    return isObject(value) ? { x, y } : [x, y];
  }), complete), shown(defaults[i]))));
}

/** @param {Field} field */
function wordsBox({ label, value, write }) {
  const isPlain = Array.isArray(value) && value.length > 0 && value.every((word) => typeof word === "string" && !/,|^\[/.test(word));
  const read = (/** @type {string} */ text) => (/^\s*(\[|$)/.test(text) ? readJSON(text) : text.split(",").map((word) => word.trim()).filter(Boolean));
  return hinted(textBox(label, isPlain ? value.join(", ") : shown(value), (text) => write(() => read(text))), "one, another");
}

/** @param {Field} field */
function jsonBox({ label, form, value, write }) {
  const text = form.name === "rows" && Array.isArray(value) ? JSON.stringify(value, null, 1) : value === undefined ? "" : oneLine(value) ?? JSON.stringify(value);
  return textArea(label, text, (typed) => write(() => readJSON(typed)));
}

/**
 * Enter applies it, and Shift+Enter starts a line.
 * @param {string} label
 * @param {string} text
 * @param {(text: string) => void} apply
 */
function textArea(label, text, apply) {
  const area = make("textarea", { "aria-label": label, spellcheck: "false", rows: String(Math.min(text.split("\n").length, 10)) }, text);
  area.onchange = () => apply(area.value);
  area.onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    apply(area.value);
  };
  return area;
}
