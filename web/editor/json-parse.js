// Reads JSON as Flint does, with comments and trailing commas, and keeps where each value stands.

/** @typedef {import("./types").Span} Span */

const MAX_DEPTH = 64;
const BLANK = /(?:\s+|\/\/[^\r\n]*|\/\*[^]*?\*\/)*/y;
// eslint-disable-next-line no-control-regex
const SCALAR = /"[^"\\\0-\x1f]*(?:\\.[^"\\\0-\x1f]*)*"|-?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?|true|false|null/y;

/**
 * Returns the offset of the next thing that is no space and no comment.
 * @param {string} text
 * @param {number} at
 */
export function skipBlank(text, at) {
  BLANK.lastIndex = at;
  BLANK.test(text);
  return BLANK.lastIndex;
}

/**
 * Reads the value at an offset, or with none the whole text. It throws a SyntaxError.
 * @param {string} text
 * @param {number} [from]
 * @returns {Span}
 */
export function parse(text, from) {
  let at = skipBlank(text, from ?? 0), order = 0;
  /** @param {string} wanted */
  const fault = (wanted) => new SyntaxError(`line ${text.slice(0, at).split("\n").length}: expected ${wanted}`);

  function scalar() {
    SCALAR.lastIndex = at;
    const [raw] = SCALAR.exec(text) ?? [];
    if (!raw) throw fault("a value");
    at += raw.length;
    return raw[0] === '"' && !raw.includes("\\") ? raw.slice(1, -1) : JSON.parse(raw);
  }

  /** @type {(depth: number) => Span} */
  function value(depth) {
    const start = at, close = text[at] === "{" ? "}" : text[at] === "[" ? "]" : "";
    if (!close) return { start, head: start, order: order++, value: scalar(), end: at };
    if (depth > MAX_DEPTH) throw fault("less nesting");
    /** @type {Span & {items: Span[]}} */
    const span = { start, head: start, order: order++, value: close === "}" ? Object.create(null) : [], end: 0, items: [] };
    for (at = skipBlank(text, at + 1); text[at] !== close;) {
      const item = close === "}" ? member(depth) : value(depth + 1);
      span.value[item.key ?? span.items.length] = item.value;
      span.items.push(item);
      at = skipBlank(text, at);
      if (text[at] === ",") at = skipBlank(text, at + 1);
      else if (text[at] !== close) throw fault(`a comma or ${close}`);
    }
    span.end = ++at;
    return span;
  }

  /** @param {number} depth */
  function member(depth) {
    if (text[at] !== '"') throw fault("a key in double quotes");
    const head = at, key = scalar(), keyEnd = at;
    if (text[(at = skipBlank(text, at))] !== ":") throw fault("a colon");
    at = skipBlank(text, at + 1);
    order++;
    return Object.assign(value(depth + 1), { head, key, keyEnd });
  }

  const root = value(0);
  if (from === undefined && (at = skipBlank(text, at)) < text.length) throw fault("the end");
  return root;
}

/**
 * Keys count in any letter case.
 * @param {Span | undefined} span
 * @param {import("./types").Path} path
 */
export function find(span, path) {
  for (const step of path) {
    const items = span?.items;
    span = typeof step === "number" ? (Array.isArray(span?.value) ? items?.[step] : undefined)
      : items?.find(({ key }) => key === step) ?? items?.find(({ key }) => key?.toLowerCase() === step.toLowerCase());
  }
  return span;
}
