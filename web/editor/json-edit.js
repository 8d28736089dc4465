// Changes to a JSON text that touch only the characters that they must.
//
// Each takes the offset of the value that its path starts from. An edit moves nothing that lies before it, so many can
// be made from one reading of a file, if they go from its end to its start.

import { format, Raw, spreads } from "./json-format.js";
import { find, parse, skipBlank } from "./json-parse.js";

/** @typedef {import("./types").Span} Span */
/** @typedef {import("./types").Path} Path */

/** What may follow a value on its line. */
const REST_OF_LINE = /(?:[ \t]|\/\*(?:(?!\*\/).)*\*\/)*(?:\/\/[^\r\n]*)?(?=\r|\n)/y;

/**
 * @param {string} text
 * @param {number} from
 * @param {number} to
 * @param {string} [insert]
 */
const splice = (text, from, to, insert = "") => text.slice(0, from) + insert + text.slice(to);

/**
 * @param {string} text
 * @param {number} at
 */
function lineStart(text, at) {
  while (at > 0 && text[at - 1] !== "\n" && text[at - 1] !== "\r") at--;
  return at;
}

/**
 * Returns the end of the line if only comments are left on it, and otherwise undefined.
 * @param {string} text
 * @param {number} at
 */
function lineEnd(text, at) {
  REST_OF_LINE.lastIndex = at;
  return REST_OF_LINE.test(text) ? REST_OF_LINE.lastIndex : undefined;
}

/**
 * @param {string} text
 * @param {number} at
 */
const startsLine = (text, at) => text.slice(lineStart(text, at), at).trim() === "";

/**
 * @param {string} text
 * @param {number} at
 * @returns {import("./json-format.js").Style}
 */
function styleAt(text, at) {
  return {
    indent: /^[ \t]*/.exec(text.slice(lineStart(text, at), at))?.[0] ?? "",
    unit: /^[ \t]+(?=["{[])/m.exec(text)?.[0] ?? "  ",
    newline: /\r\n|\n|\r/.exec(text)?.[0] ?? "\n",
  };
}

/**
 * Returns a value's text, to be put elsewhere.
 * @param {string} text
 * @param {Span} span
 */
export function rawOf(text, span) {
  const { indent } = styleAt(text, span.head);
  return new Raw(text.slice(span.start, span.end).split(/\r\n|\n|\r/).map((line) => (line.startsWith(indent) ? line.slice(indent.length) : line)).join("\n"));
}

/**
 * Writes a value, and makes the objects on the way to it. An index past a list's end appends.
 * @param {string} text
 * @param {number} from
 * @param {Path} path
 * @param {any} value
 */
export function set(text, from, path, value) {
  let span = parse(text, from);
  for (const [i, step] of path.entries()) {
    const next = find(span, [step]);
    if (next) {
      span = next;
      continue;
    }
    const nested = path.slice(i + 1).reduceRight((inner, key) => (typeof key === "number" ? [inner] : { [key]: inner }), value);
    const isIndex = typeof step === "number";
    if (!span.items || Array.isArray(span.value) !== isIndex) return replace(text, span, isIndex ? [nested] : { [step]: nested });
    // People look for an entity's name first, and then its prefab.
    const place = step === "name" ? 0 : step === "prefab" ? Number(span.items[0]?.key === "name") : span.items.length;
    return insert(text, span, place, nested, isIndex ? undefined : step);
  }
  return replace(text, span, value);
}

/**
 * Keeps the parts of a list or an object that are the same.
 * @param {string} text
 * @param {Span} span
 * @param {any} value
 * @returns {string}
 */
function replace(text, span, value) {
  if (JSON.stringify(span.value) === JSON.stringify(value)) return text;
  const isSameSort = span.items?.length && value && typeof value === "object" && !(value instanceof Raw) && Array.isArray(value) === Array.isArray(span.value);
  if (!isSameSort) return splice(text, span.start, span.end, format(value, styleAt(text, span.head), span.key));
  for (const [key, item] of Object.entries(value)) text = set(text, span.start, [Array.isArray(value) ? Number(key) : key], item);
  const now = parse(text, span.start), keys = new Set(Object.keys(value).map((key) => key.toLowerCase()));
  return (now.items ?? []).reduceRight((rest, { key }, i) => (keys.has(key?.toLowerCase() ?? String(i)) ? rest : removeItem(rest, now, i)), text);
}

/**
 * Adds an item in the manner of its neighbours.
 * @param {string} text
 * @param {Span} container
 * @param {number} place
 * @param {any} value
 * @param {string} [key]
 */
export function insert(text, container, place, value, key) {
  const items = container.items ?? [], label = key === undefined ? "" : `${JSON.stringify(key)}: `;
  const neighbour = items[Math.max(place - 1, 0)], outer = styleAt(text, container.head), { newline } = outer;
  if (!neighbour) {
    const inside = text.slice(container.start + 1, container.end - 1), line = label + format(value, outer, key);
    if (!spreads(container.key ?? "") && !/[\r\n]/.test(inside + line)) return splice(text, container.start + 1, container.start + 1, line);
    const inner = { ...outer, indent: outer.indent + outer.unit };
    const end = container.start + 1 + inside.trimEnd().length;
    return splice(text, end, container.end - 1, newline + inner.indent + label + format(value, inner, key) + newline + outer.indent);
  }

  const ownLine = startsLine(text, neighbour.head), style = styleAt(text, neighbour.head);
  const item = label + format(value, style, key), gap = ownLine ? newline + style.indent : " ";
  if (place === 0) return splice(text, neighbour.head, neighbour.head, `${item},${gap}`);
  const comma = skipBlank(text, neighbour.end), hasComma = text[comma] === ",";
  const after = hasComma ? comma + 1 : neighbour.end, at = ownLine ? lineEnd(text, after) ?? after : after;
  return hasComma ? splice(text, at, at, `${gap}${item},`) : splice(splice(text, at, at, gap + item), after, after, ",");
}

/**
 * Removes an item with its comma and, if it has lines of its own, with those. Comments around it stay.
 * @param {string} text
 * @param {Span} container
 * @param {number} place
 */
export function removeItem(text, container, place) {
  const items = container.items ?? [], item = items[place], before = items[place - 1];
  const comma = skipBlank(text, item.end), hasComma = text[comma] === ",";
  if (hasComma) text = splice(text, comma, comma + 1);
  let from = item.head, to = item.end;
  const rest = /^[ \t]*(\r\n|\n|\r)?/.exec(text.slice(to, to + 200)) ?? [""];
  if (startsLine(text, from) && rest[1]) [from, to] = [lineStart(text, from), to + rest[0].length];
  else if (hasComma && !rest[1]) to += rest[0].length;
  else if (!startsLine(text, from)) while (text[from - 1] === " ") from--;
  text = splice(text, from, to);
  if (before && !hasComma) return splice(text, skipBlank(text, before.end), skipBlank(text, before.end) + 1);
  const close = skipBlank(text, container.start + 1);
  return /^\s*[\]}]$/.test(text.slice(container.start + 1, close + 1)) ? splice(text, container.start + 1, close) : text;
}

/**
 * Removes a value, if it is there.
 * @param {string} text
 * @param {number} from
 * @param {Path} path
 */
export function remove(text, from, path) {
  const container = find(parse(text, from), path.slice(0, -1)), item = find(container, path.slice(-1));
  return container?.items && item ? removeItem(text, container, container.items.indexOf(item)) : text;
}

/**
 * Rewrites strings and keys, given in any order.
 * @param {string} text
 * @param {{span: Span, inKey?: boolean, to: string}[]} changes
 */
export function rewrite(text, changes) {
  const ranges = new Map(changes.map(({ span, inKey, to }) => [inKey ? span.head : span.start, { end: inKey ? span.keyEnd ?? 0 : span.end, to }]));
  return [...ranges].sort(([a], [b]) => b - a).reduce((rest, [start, { end, to }]) => splice(rest, start, end, JSON.stringify(to)), text);
}
