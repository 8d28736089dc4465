// Writes new values the way that people write scenes: on one line where that fits, and a component to a line.

const WIDTH = 110;
/** Keys whose members always get a line each, so that more can follow. */
const SPREAD = new Set(["components", "entities", "ui", "children", "prefabs", "include", "rows"]);

/** A value's text as it stood elsewhere, with its comments. Its later lines have no indent of their own left. */
export class Raw {
  /** @param {string} text */
  constructor(text) {
    this.text = text;
  }
}

/**
 * @typedef {{indent: string, unit: string, newline: string}} Style
 * @param {any} value
 * @returns {[string, any][]}
 */
const entriesOf = (value) => (Array.isArray(value) ? value.map((item) => ["", item]) : Object.entries(value).map(([key, item]) => [`${JSON.stringify(key)}: `, item]));

/** @param {any} value */
const isNested = (value) => typeof value === "object" && value !== null;

/**
 * Returns undefined if the value needs several lines.
 * @param {any} value
 * @param {string} [key]
 * @returns {string | undefined}
 */
export function oneLine(value, key = "") {
  if (value instanceof Raw) return value.text.includes("\n") ? undefined : value.text;
  if (!isNested(value)) return JSON.stringify(value);
  const parts = Object.entries(value).map(([name, item]) => oneLine(item, name));
  if (parts.includes(undefined) || (SPREAD.has(key) && parts.length > 0)) return undefined;
  const inner = entriesOf(value).map(([label], i) => label + parts[i]).join(", ");
  return Array.isArray(value) ? `[${inner}]` : `{${inner}}`;
}

/**
 * @param {any} value
 * @param {Style} style That of the line on which the value starts.
 * @param {string} [key]
 * @returns {string}
 */
export function format(value, style, key = "") {
  const { indent, unit, newline } = style;
  if (value instanceof Raw) return value.text.replace(/\n(?!\n)/g, `\n${indent}`).replaceAll("\n", newline);
  const line = oneLine(value, key);
  if (line !== undefined && (!isNested(value) || indent.length + key.length + line.length <= WIDTH)) return line;

  const entries = entriesOf(value), keys = Object.keys(value), [open, close] = Array.isArray(value) ? "[]" : "{}";
  const last = entries.length - 1;
  // An entity's name and prefab share the line that opens its components.
  if (open === "{" && !SPREAD.has(key) && entries.every(([, item], i) => (i < last ? !isNested(item) || SPREAD.has(keys[i]) : isNested(item)))) {
    return `{${entries.map(([label, item], i) => label + format(item, style, keys[i])).join(", ")}}`;
  }
  const inner = { ...style, indent: indent + unit };
  const lines = entries.map(([label, item], i) => inner.indent + label + format(item, inner, keys[i]));
  return open + newline + lines.join(`,${newline}`) + newline + indent + close;
}

/**
 * Returns the text of a new file.
 * @param {object} value
 */
export function formatFile(value) {
  const style = { indent: "  ", unit: "  ", newline: "\n" };
  return `{\n${Object.entries(value).map(([key, item]) => `  ${JSON.stringify(key)}: ${format(item, style, key)}`).join(",\n")}\n}\n`;
}

/** @param {string} key */
export const spreads = (key) => SPREAD.has(key);
