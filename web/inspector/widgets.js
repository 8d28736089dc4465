import { make } from "../element/dom.js";

/**
 * @param {string} text
 * @param {() => void} onclick
 * @param {Record<string, string>} [attributes]
 */
export const button = (text, onclick, attributes) => Object.assign(make("button", { type: "button", ...attributes }, text), { onclick });

/** @type {WeakMap<Element, string>} */
const shown = new WeakMap();

/**
 * Rebuilds an element only when its data has changed, so that clicks, focus and selected text survive.
 * @param {Element} parent
 * @param {unknown} data
 * @param {() => (Node | string)[]} build
 */
export function fill(parent, data, build = () => [String(data)]) {
  const key = JSON.stringify(data);
  if (shown.get(parent) === key) return;
  shown.set(parent, key);
  parent.replaceChildren(...build());
}

/**
 * @param {Element} list
 * @param {string[] | null} lines
 */
export const fillLog = (list, lines) => fill(list, lines, () => (lines ?? []).map((line) => make("li", {}, line)).reverse());
