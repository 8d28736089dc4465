// Code generated from Flint's web/editor/main.js. DO NOT EDIT.

// element/dom.js
function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}
function styleSheet(css) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  return sheet;
}

// editor/values.js
var isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
function keyIn(object, key) {
  return Object.hasOwn(object, key) ? key : Object.keys(object).find((own) => own.toLowerCase() === String(key).toLowerCase());
}
function get(value, ...path) {
  for (const step of path) {
    const key = typeof value === "object" && value !== null ? keyIn(value, step) : void 0;
    value = key === void 0 ? void 0 : value[key];
  }
  return value;
}
function merge(base, over) {
  if (over === void 0) return base;
  if (!isObject(over) || !isObject(base)) return over;
  const result = Object.assign(/* @__PURE__ */ Object.create(null), base), shape = get(over, "shape");
  if (shape && shape !== get(base, "shape")) for (const size of ["width", "height", "radius", "points"]) delete result[keyIn(result, size) ?? size];
  for (const [key, value] of Object.entries(over)) {
    const own = keyIn(result, key) ?? key;
    if (value === null) delete result[own];
    else result[own] = merge(result[own], value);
  }
  return result;
}
var numberOf = (value, fallback = 0) => value !== null && value !== "" && Number.isFinite(Number(value)) ? Number(value) : fallback;
var pointOf = (value) => [numberOf(get(value, 0) ?? get(value, "x")), numberOf(get(value, 1) ?? get(value, "y"))];
var listOf = (value) => Array.isArray(value) ? value : [];
var tidy = (number) => Math.round(number * 100) / 100 + 0;
function resolve(file, path) {
  const parts = file.split("/").slice(0, -1);
  for (const part of path.split(/[/\\]/)) {
    if (part === "..") parts.pop();
    else if (part && part !== ".") parts.push(part);
  }
  return parts.join("/");
}
function relative(file, path) {
  const from = file.split("/").slice(0, -1), to = path.split("/");
  let shared = 0;
  while (shared < from.length && shared < to.length - 1 && from[shared] === to[shared]) shared++;
  return "../".repeat(from.length - shared) + to.slice(shared).join("/");
}
var stem = (path) => path.replace(/^.*\/|\.[^./]*$/g, "");
function freeName(wanted, isTaken) {
  let name = wanted;
  for (let n = 2; isTaken(name); n++) name = wanted.replace(/\d+$/, "") + n;
  return name;
}

// editor/geometry.js
var CIRCLE_SIDES = 32;
var plus = (a, b) => [a[0] + b[0], a[1] + b[1]];
var minus = (a, b) => [a[0] - b[0], a[1] - b[1]];
var times = (a, by) => [a[0] * by, a[1] * by];
var distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
function turn([x, y], degrees) {
  if (degrees === 0) return [x, y];
  const sin = Math.sin(degrees * Math.PI / 180), cos = Math.cos(degrees * Math.PI / 180);
  return [x * cos - y * sin, x * sin + y * cos];
}
var toWorld = ({ at, rotation, scale }, point) => plus(at, turn(times(point, scale), rotation));
var toLocal = ({ at, rotation, scale }, point) => times(turn(minus(point, at), -rotation), 1 / scale);
var corners = (x, y, width, height) => [[x, y], [x + width, y], [x + width, y + height], [x, y + height]];
function colliderOutline(collider) {
  const offset = pointOf(get(collider, "offset")), shape = String(get(collider, "shape")).toLowerCase();
  const width = numberOf(get(collider, "width")), height = numberOf(get(collider, "height")), radius = numberOf(get(collider, "radius"));
  const points = shape === "box" ? corners(-width / 2, -height / 2, width, height) : shape === "circle" ? Array.from({ length: CIRCLE_SIDES }, (_, i) => turn([radius, 0], 360 * i / CIRCLE_SIDES)) : listOf(get(collider, "points")).map(pointOf);
  return points.map((point) => plus(point, offset));
}
function boundsOf(points) {
  const b = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y] of points) [b[0], b[1], b[2], b[3]] = [Math.min(b[0], x), Math.min(b[1], y), Math.max(b[2], x), Math.max(b[3], y)];
  return b;
}
var meet = (a, b) => a[0] <= b[2] && b[0] <= a[2] && a[1] <= b[3] && b[1] <= a[3];
function holds(polygon, [x, y]) {
  let inside = false;
  polygon.forEach(([ax, ay], i) => {
    const [bx, by] = polygon[(i + 1) % polygon.length];
    if (ay > y !== by > y && x < ax + (y - ay) * (bx - ax) / (by - ay)) inside = !inside;
  });
  return inside;
}
function figureOf(item, drawn) {
  const own = get(item.components, "Collider"), map = get(item.components, "Tilemap"), rows = listOf(get(map, "rows"));
  const collider = own ? colliderOutline(own).map((point) => toWorld(drawn, point)) : void 0;
  const [width, height] = [numberOf(get(map, "tileWidth"), 16), numberOf(get(map, "tileHeight"), 16)];
  const columns = rows.reduce((most, row2) => Math.max(most, String(row2).length), 0);
  const cells = rows.length > 0 ? [corners(numberOf(get(map, "left")) * width, numberOf(get(map, "top")) * height, columns * width, rows.length * height)] : [];
  const outlines = [...drawn.boxes, ...cells].map((box) => box.map((point) => toWorld(drawn, point))).concat(collider ? [collider] : []);
  const role = get(item.components, "Trigger") ? "trigger" : get(own, "solid") === true ? "solid" : "plain";
  return { item, at: drawn.at, collider, outlines, role, bounds: boundsOf([drawn.at, ...outlines.flat()]) };
}

// editor/json-format.js
var WIDTH = 110;
var SPREAD = /* @__PURE__ */ new Set(["components", "entities", "ui", "children", "prefabs", "include", "rows"]);
var Raw = class {
  /** @param {string} text */
  constructor(text) {
    this.text = text;
  }
};
var entriesOf = (value) => Array.isArray(value) ? value.map((item) => ["", item]) : Object.entries(value).map(([key, item]) => [`${JSON.stringify(key)}: `, item]);
var isNested = (value) => typeof value === "object" && value !== null;
function oneLine(value, key = "") {
  if (value instanceof Raw) return value.text.includes("\n") ? void 0 : value.text;
  if (!isNested(value)) return JSON.stringify(value);
  const parts = Object.entries(value).map(([name, item]) => oneLine(item, name));
  if (parts.includes(void 0) || SPREAD.has(key) && parts.length > 0) return void 0;
  const inner = entriesOf(value).map(([label], i) => label + parts[i]).join(", ");
  return Array.isArray(value) ? `[${inner}]` : `{${inner}}`;
}
function format(value, style, key = "") {
  const { indent, unit, newline } = style;
  if (value instanceof Raw) return value.text.replace(/\n(?!\n)/g, `
${indent}`).replaceAll("\n", newline);
  const line2 = oneLine(value, key);
  if (line2 !== void 0 && (!isNested(value) || indent.length + key.length + line2.length <= WIDTH)) return line2;
  const entries = entriesOf(value), keys = Object.keys(value), [open, close] = Array.isArray(value) ? "[]" : "{}";
  const last = entries.length - 1;
  if (open === "{" && !SPREAD.has(key) && entries.every(([, item], i) => i < last ? !isNested(item) || SPREAD.has(keys[i]) : isNested(item))) {
    return `{${entries.map(([label, item], i) => label + format(item, style, keys[i])).join(", ")}}`;
  }
  const inner = { ...style, indent: indent + unit };
  const lines = entries.map(([label, item], i) => inner.indent + label + format(item, inner, keys[i]));
  return open + newline + lines.join(`,${newline}`) + newline + indent + close;
}
function formatFile(value) {
  const style = { indent: "  ", unit: "  ", newline: "\n" };
  return `{
${Object.entries(value).map(([key, item]) => `  ${JSON.stringify(key)}: ${format(item, style, key)}`).join(",\n")}
}
`;
}
var spreads = (key) => SPREAD.has(key);

// editor/json-parse.js
var MAX_DEPTH = 64;
var BLANK = /(?:\s+|\/\/[^\r\n]*|\/\*[^]*?\*\/)*/y;
var SCALAR = /"[^"\\\0-\x1f]*(?:\\.[^"\\\0-\x1f]*)*"|-?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?|true|false|null/y;
function skipBlank(text, at) {
  BLANK.lastIndex = at;
  BLANK.test(text);
  return BLANK.lastIndex;
}
function parse(text, from) {
  let at = skipBlank(text, from ?? 0), order = 0;
  const fault = (wanted) => new SyntaxError(`line ${text.slice(0, at).split("\n").length}: expected ${wanted}`);
  function scalar() {
    SCALAR.lastIndex = at;
    const [raw] = SCALAR.exec(text) ?? [];
    if (!raw) throw fault("a value");
    at += raw.length;
    return raw[0] === '"' && !raw.includes("\\") ? raw.slice(1, -1) : JSON.parse(raw);
  }
  function value(depth) {
    const start = at, close = text[at] === "{" ? "}" : text[at] === "[" ? "]" : "";
    if (!close) return { start, head: start, order: order++, value: scalar(), end: at };
    if (depth > MAX_DEPTH) throw fault("less nesting");
    const span = { start, head: start, order: order++, value: close === "}" ? /* @__PURE__ */ Object.create(null) : [], end: 0, items: [] };
    for (at = skipBlank(text, at + 1); text[at] !== close; ) {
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
  function member(depth) {
    if (text[at] !== '"') throw fault("a key in double quotes");
    const head = at, key = scalar(), keyEnd = at;
    if (text[at = skipBlank(text, at)] !== ":") throw fault("a colon");
    at = skipBlank(text, at + 1);
    order++;
    return Object.assign(value(depth + 1), { head, key, keyEnd });
  }
  const root = value(0);
  if (from === void 0 && (at = skipBlank(text, at)) < text.length) throw fault("the end");
  return root;
}
function find(span, path) {
  for (const step of path) {
    const items = span?.items;
    span = typeof step === "number" ? Array.isArray(span?.value) ? items?.[step] : void 0 : items?.find(({ key }) => key === step) ?? items?.find(({ key }) => key?.toLowerCase() === step.toLowerCase());
  }
  return span;
}

// editor/json-edit.js
var REST_OF_LINE = /(?:[ \t]|\/\*(?:(?!\*\/).)*\*\/)*(?:\/\/[^\r\n]*)?(?=\r|\n)/y;
var splice = (text, from, to, insert2 = "") => text.slice(0, from) + insert2 + text.slice(to);
function lineStart(text, at) {
  while (at > 0 && text[at - 1] !== "\n" && text[at - 1] !== "\r") at--;
  return at;
}
function lineEnd(text, at) {
  REST_OF_LINE.lastIndex = at;
  return REST_OF_LINE.test(text) ? REST_OF_LINE.lastIndex : void 0;
}
var startsLine = (text, at) => text.slice(lineStart(text, at), at).trim() === "";
function styleAt(text, at) {
  return {
    indent: /^[ \t]*/.exec(text.slice(lineStart(text, at), at))?.[0] ?? "",
    unit: /^[ \t]+(?=["{[])/m.exec(text)?.[0] ?? "  ",
    newline: /\r\n|\n|\r/.exec(text)?.[0] ?? "\n"
  };
}
function rawOf(text, span) {
  const { indent } = styleAt(text, span.head);
  return new Raw(text.slice(span.start, span.end).split(/\r\n|\n|\r/).map((line2) => line2.startsWith(indent) ? line2.slice(indent.length) : line2).join("\n"));
}
function set(text, from, path, value) {
  let span = parse(text, from);
  for (const [i, step] of path.entries()) {
    const next = find(span, [step]);
    if (next) {
      span = next;
      continue;
    }
    const nested = path.slice(i + 1).reduceRight((inner, key) => typeof key === "number" ? [inner] : { [key]: inner }, value);
    const isIndex = typeof step === "number";
    if (!span.items || Array.isArray(span.value) !== isIndex) return replace(text, span, isIndex ? [nested] : { [step]: nested });
    const place = step === "name" ? 0 : step === "prefab" ? Number(span.items[0]?.key === "name") : span.items.length;
    return insert(text, span, place, nested, isIndex ? void 0 : step);
  }
  return replace(text, span, value);
}
function replace(text, span, value) {
  if (JSON.stringify(span.value) === JSON.stringify(value)) return text;
  const isSameSort = span.items?.length && value && typeof value === "object" && !(value instanceof Raw) && Array.isArray(value) === Array.isArray(span.value);
  if (!isSameSort) return splice(text, span.start, span.end, format(value, styleAt(text, span.head), span.key));
  for (const [key, item] of Object.entries(value)) text = set(text, span.start, [Array.isArray(value) ? Number(key) : key], item);
  const now = parse(text, span.start), keys = new Set(Object.keys(value).map((key) => key.toLowerCase()));
  return (now.items ?? []).reduceRight((rest, { key }, i) => keys.has(key?.toLowerCase() ?? String(i)) ? rest : removeItem(rest, now, i), text);
}
function insert(text, container, place, value, key) {
  const items = container.items ?? [], label = key === void 0 ? "" : `${JSON.stringify(key)}: `;
  const neighbour = items[Math.max(place - 1, 0)], outer = styleAt(text, container.head), { newline } = outer;
  if (!neighbour) {
    const inside = text.slice(container.start + 1, container.end - 1), line2 = label + format(value, outer, key);
    if (!spreads(container.key ?? "") && !/[\r\n]/.test(inside + line2)) return splice(text, container.start + 1, container.start + 1, line2);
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
function removeItem(text, container, place) {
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
function remove(text, from, path) {
  const container = find(parse(text, from), path.slice(0, -1)), item = find(container, path.slice(-1));
  return container?.items && item ? removeItem(text, container, container.items.indexOf(item)) : text;
}
function rewrite(text, changes) {
  const ranges = new Map(changes.map(({ span, inKey, to }) => [inKey ? span.head : span.start, { end: inKey ? span.keyEnd ?? 0 : span.end, to }]));
  return [...ranges].sort(([a], [b]) => b - a).reduce((rest, [start, { end, to }]) => splice(rest, start, end, JSON.stringify(to)), text);
}

// editor/scene.js
var MAX_ITEMS = 2e5;
var Scene = class {
  /** @type {Item[]} */
  items = [];
  /** @type {Map<string, Item>} By full name, with the includes. */
  named = /* @__PURE__ */ new Map();
  /** @type {Map<string, Item>} */
  byID = /* @__PURE__ */ new Map();
  /** @type {Set<string>} */
  files = /* @__PURE__ */ new Set();
  #game;
  /**
   * @param {import("./game.js").Game} game
   * @param {string} id
   */
  constructor(game, id) {
    this.#game = game;
    this.id = id;
    this.file = game.scenes.get(id) ?? "";
    this.#addFile(this.file, void 0, [""], [0, 0]);
  }
  /**
   * Finds what a name means where an entity uses it. It may lead on into a prefab's children, which have no item.
   * @param {string[]} scopes
   * @param {string} name
   * @returns {{prefix: string, item?: Item} | undefined}
   */
  lookUp(scopes, name) {
    const prefix = scopes.find((scope) => this.named.has(scope + name) || this.named.has(scope + name.split("/")[0]));
    return prefix === void 0 ? void 0 : { prefix, item: this.named.get(prefix + name) };
  }
  /**
   * @param {string} file
   * @param {Item | undefined} include
   * @param {string[]} scopes
   * @param {import("./types").Point} shift
   */
  #addFile(file, include, scopes, shift) {
    this.files.add(file);
    const root = this.#game.root(file), from = { file, scopes, shift, readOnly: this.#game.converted.has(file), id: include?.id ?? "", ui: false };
    for (const list of root?.items ?? []) {
      const key = list.key?.toLowerCase() ?? "", items = Array.isArray(list.value) ? list.items ?? [] : [];
      if (key === "include") items.forEach((span, i) => this.#addInclude(span, [key, i], from, include));
      if (key === "entities") items.forEach((span, i) => this.#addEntity(span, [key, i], from, include));
      if (key === "ui" && items.length > 0) {
        const heading = this.#add("ui", list, [key], { ...from, ui: true }, include, "");
        items.forEach((span, i) => this.#addEntity(span, [key, i], { ...from, ui: true }, heading));
      }
    }
  }
  /**
   * @typedef {Pick<Item, "file" | "scopes" | "shift" | "readOnly" | "id" | "ui">} Context
   * @param {Item["type"]} type
   * @param {Span} span
   * @param {import("./types").Path} path
   * @param {Context} context
   * @param {Item | undefined} parent
   * @param {string} name
   */
  #add(type, span, path, context, parent, name) {
    const [prefix] = context.scopes;
    const item = {
      ...context,
      type,
      span,
      path,
      parent,
      name,
      prefix,
      components: {},
      id: `${context.id}/${path.join(".")}`,
      fullName: name && prefix + name,
      depth: parent ? parent.depth + 1 : 0
    };
    this.items.push(item);
    this.byID.set(item.id, item);
    if (name) this.named.set(item.fullName, item);
    return item;
  }
  /**
   * @param {Span} span
   * @param {import("./types").Path} path
   * @param {Context} context
   * @param {Item | undefined} parent
   */
  #addEntity(span, path, context, parent) {
    const item = this.#add("entity", span, path, context, parent, String(get(span.value, "name") ?? ""));
    item.components = merge(this.#game.inherited(get(span.value, "prefab"), item.file), get(span.value, "components")) ?? {};
    if (item.name) item.scopes = [`${item.fullName}/`, ...item.scopes];
    const children = find(span, ["children"]);
    if (Array.isArray(children?.value)) children?.items?.forEach((child, i) => this.#addEntity(child, [...path, "children", i], { ...context, scopes: item.scopes }, item));
  }
  /**
   * @param {Span} span
   * @param {import("./types").Path} path
   * @param {Context} context
   * @param {Item | undefined} parent
   */
  #addInclude(span, path, context, parent) {
    const { value } = span, file = resolve(context.file, String(get(value, "file") ?? value));
    const item = this.#add("include", span, path, context, parent, get(value, "prefix") === false ? "" : String(get(value, "name") || stem(file)));
    for (let above = (
      /** @type {Item | undefined} */
      item
    ); above; above = above.parent) if (above.file === file) return;
    if (this.items.length > MAX_ITEMS) return;
    const [x, y] = context.shift, scopes = item.name ? [`${item.fullName}/`, ...context.scopes] : context.scopes;
    this.#addFile(file, item, scopes, [x + numberOf(get(value, "x")), y + numberOf(get(value, "y"))]);
  }
};
function isWithin(item, ancestor) {
  for (let above = (
    /** @type {Item | undefined} */
    item
  ); above; above = above.parent) if (above === ancestor) return true;
  return false;
}
function labelOf({ name, type, span, components }) {
  if (name || type === "ui") return name || "UI";
  if (type === "include") return stem(String(get(span.value, "file")));
  return String(get(span.value, "prefab") ?? Object.keys(components).find((key) => !/^(transform|anchor)$/i.test(key)) ?? "entity");
}

// editor/walk.js
var membersOf = (forms, form) => form.kind === "components" || form.kind === "firings" || form.kind === "config" ? forms[form.kind] : form.fields;
function formAt(forms, form, step) {
  if (!form || form.item) return form?.item;
  return typeof step === "number" ? form : membersOf(forms, form)?.find(({ name }) => name?.toLowerCase() === step.toLowerCase());
}
function walk(forms, span, form, visit, parent) {
  if (!span || !form) return;
  if (span.key?.toLowerCase() !== "expression" && span.items?.length === 1 && span.items[0].key?.toLowerCase() === "expression") {
    return visit(span.items[0], { kind: "expression" }, span);
  }
  visit(span, form, parent);
  span.items?.forEach((item, i) => walk(forms, item, form.kind === "point" ? { kind: "number" } : formAt(forms, form, item.key ?? i), visit, span));
}
function walkFamily(forms, entity, visit) {
  walk(forms, find(entity, ["components"]), { kind: "components" }, visit);
  for (const child of find(entity, ["children"])?.items ?? []) walkFamily(forms, child, visit);
}
function rebase(forms, text, form, from, to) {
  const changes = [];
  const visit = (span, { kind }) => {
    if (kind === "file" && span.value && typeof span.value === "string") changes.push({ span, to: relative(to, resolve(from, span.value)) });
  };
  if (resolve(from, ".") === resolve(to, ".")) return text;
  if (form) walk(forms, parse(text), form, visit);
  else walkFamily(forms, parse(text), visit);
  return rewrite(text, changes);
}

// editor/references.js
var WORDS = /^(true|false|self|parent|other|event|data|pointer|counter|entity|exists|len)$/;
var TOKEN = /\bentity\s*\(\s*'([^']*)'\s*\)|'[^']*'|\.\s*[\p{L}_][\p{L}\d_]*|([\p{L}_][\p{L}\d_]*)(\s*\()?/gu;
var spell = (name) => /^[\p{L}_][\p{L}\d_]*$/u.test(name) && !WORDS.test(name) ? name : `entity('${name}')`;
var inExpression = (source, rename2) => source.replace(TOKEN, (all, quoted, bare, call) => {
  if (quoted !== void 0) return rename2(quoted) === quoted ? all : `entity('${rename2(quoted)}')`;
  return bare && !call && !WORDS.test(bare) ? spell(rename2(bare)) : all;
});
function renamer(game, components, rename2, changes) {
  const mend = (span, change, inKey = false) => {
    const text = inKey ? span?.key : span?.value, to = typeof text === "string" ? change(text) : text;
    if (span && to !== text) changes.push({ span, inKey, to });
  };
  const expression = (source) => inExpression(source, rename2);
  const template = (source) => source.replace(/\{\{|\{([^{}]*)\}/g, (all, inner) => inner ? `{${expression(inner)}}` : all);
  function holdsText(target) {
    const steps = target.split("."), at = steps.findIndex((step) => /^[A-Z]/.test(step) && step !== "Vars");
    if (at < 1) return isText(get(components, "Vars", steps.at(-1) ?? ""));
    const form = steps.slice(at).reduce((outer, step) => formAt(game.forms, outer, step.replace(/\[.*/, "")), { kind: "components" });
    return ["text", "color", "choice", "file", "ref"].includes(form?.kind ?? "");
  }
  return (span, { kind, name }, parent) => {
    if (kind === "entity") mend(span, rename2);
    else if (kind === "arrival") mend(span, (at) => rename2(at, String(get(parent?.value, "scene") ?? "")));
    else if (kind === "number" || kind === "boolean" || kind === "expression") mend(span, expression);
    if (kind === "map" && name === "values") span.items?.forEach((item) => mend(item, expression));
    for (const item of kind === "vars" || kind === "assignments" ? span.items ?? [] : []) {
      mend(find(item, ["entity"]), rename2);
      mend(find(item, ["expression"]), expression);
      if (kind === "assignments") mend(item, expression, true);
      if (kind === "vars") mend(item, (text) => isText(text) ? text : expression(text));
      else mend(item, (text) => text.includes("{") || holdsText(item.key ?? "") ? template(text) : expression(text));
    }
  };
}
var isText = (value) => typeof value === "string" && !/\w\.[A-Za-z]|\w\(/.test(value);
function targetsOf(game, scene, item) {
  const entities = /* @__PURE__ */ new Set();
  const scenes = [];
  const visit = renamer(game, item.components, (name, inScene) => {
    const target = inScene && inScene !== scene.id ? void 0 : scene.lookUp(item.scopes, name)?.item;
    if (target && target !== item) entities.add(target);
    return name;
  }, []);
  const prefab = game.prefabs.get(get(item.span.value, "prefab"));
  for (const entity of [item.span, prefab && game.span(prefab)]) {
    walk(game.forms, find(entity, ["components"]), { kind: "components" }, (span, form, parent) => {
      visit(span, form, parent);
      if (form.ref === "scene" && typeof span.value === "string") scenes.push(span.value);
    });
  }
  return { entities, scenes };
}
function followRename(game, home, item, newName) {
  const scenes = [...game.scenes.keys()].map((id) => id === home.id ? home : new Scene(game, id));
  const changes = /* @__PURE__ */ new Map();
  const changesIn = (file) => changes.get(file) ?? changes.set(file, []).get(file) ?? [];
  const moved = (name, target) => `${name}/`.startsWith(`${target.fullName}/`) ? newName(target) + name.slice(target.fullName.length) : void 0;
  let isShared = get(item.components, "Persistent") !== void 0;
  for (const place of game.prefabs.values()) {
    const span = game.span(place), children = (find(span, ["children"])?.items ?? []).map((child) => get(child.value, "name"));
    if (!span) continue;
    walkFamily(game.forms, span, renamer(game, get(span.value, "components"), (name, inScene) => {
      const to = children.includes(name) || inScene && inScene !== home.id ? void 0 : moved(name, item);
      isShared ||= to !== void 0 && !inScene;
      return to ?? name;
    }, changesIn(place.file)));
  }
  const likesIn = (scene) => scene.items.filter((other) => other.file === item.file && other.span.start === item.span.start || isShared && other.fullName === item.fullName && !other.readOnly);
  const likes = new Map(scenes.map((scene) => [scene.id, likesIn(scene)]));
  for (const scene of scenes) {
    for (const site of scene.items.filter(({ type, readOnly }) => type === "entity" && !readOnly)) {
      walk(game.forms, find(site.span, ["components"]), { kind: "components" }, renamer(game, site.components, (name, inScene) => {
        const prefix = inScene === void 0 ? scene.lookUp(site.scopes, name)?.prefix : "";
        const targets = prefix === void 0 ? [item] : likes.get(inScene || scene.id) ?? [];
        const to = targets.filter(({ fullName }) => (prefix ?? "").length < fullName.length).map((target) => moved((prefix ?? "") + name, target)).find(Boolean);
        return to?.slice(prefix && to.startsWith(prefix) ? prefix.length : 0) ?? name;
      }, changesIn(site.file)));
    }
  }
  for (const [file, list] of changes) if (list.length > 0) game.project.update(file, (text) => rewrite(text, list));
  return [...likes.values()].flat().filter((other) => other.file !== item.file);
}

// editor/commands.js
function outermost(items) {
  const all = new Set(items);
  return items.filter((item) => {
    for (let above = item.parent; above; above = above.parent) if (all.has(above)) return false;
    return item.type !== "ui";
  });
}
function changeEach(game, items, change) {
  const locked = items.find((item) => item.readOnly);
  if (locked) throw new Error(`${locked.file} is a level from another editor. It is shown here, and edited there.`);
  for (const file of new Set(items.map((item) => item.file))) {
    const own = new Map(items.filter((item) => item.file === file).map((item) => [item.span.start, item]));
    game.project.update(file, (text) => [...own.values()].sort((a, b) => b.span.start - a.span.start).reduce(change, text));
  }
}
function ownPlace({ type, span, components }) {
  const own = type === "include" ? span.value : get(components, "Transform");
  return { x: numberOf(get(own, "x")), y: numberOf(get(own, "y")), rotation: numberOf(get(own, "rotation")) };
}
function writePlace(text, from, item, place) {
  if (typeof item.span.value === "string") text = set(text, from, [], { file: item.span.value });
  const before = (
    /** @type {Record<string, number>} */
    ownPlace(item)
  ), path = item.type === "include" ? [] : ["components", "Transform"];
  for (const [key, value] of Object.entries(place)) {
    const isComputed = Number.isNaN(numberOf(get(item.components, "Transform", key) ?? 0, NaN));
    if (tidy(value) !== before[key] && !isComputed) text = set(text, from, [...path, key], tidy(value));
  }
  return text;
}
function append(game, file, list, entity) {
  if (game.converted.has(file)) throw new Error(`${file} is a level from another editor. Include it in a scene of your own to add to it.`);
  const now = find(game.project.root(file), list)?.value ?? [];
  if (!Array.isArray(now)) throw new Error("That entity changes its prefab's children by name, so it takes no list of its own.");
  game.project.update(file, (text) => set(text, 0, [...list, now.length], entity));
  return [...list, now.length];
}
function removeItems(game, items) {
  const lists = new Map(items.map((item) => [item, game.span({ file: item.file, path: item.path.slice(0, -1) })]));
  changeEach(game, outermost(items), (text, item) => {
    const list = lists.get(item);
    return list ? removeItem(text, list, Number(item.path.at(-1))) : text;
  });
}
function copy(game, items) {
  return outermost(items).filter(({ type }) => type === "entity").map(({ file, ui, span, readOnly }) => ({ file, ui, text: readOnly ? JSON.stringify(span.value) : rawOf(game.project.text(file), span).text }));
}
function distinct(text, isTaken, by) {
  const { value } = parse(text), name = get(value, "name");
  if (typeof name === "string") text = set(text, 0, ["name"], freeName(name, isTaken));
  for (const axis of by ? ["x", "y"] : []) {
    const at = get(value, "components", "Transform", axis);
    if (typeof at === "number") text = set(text, 0, ["components", "Transform", axis], tidy(at + by));
  }
  return text;
}
function paste(game, scene, copies, by) {
  const taken = new Set(scene.named.keys());
  return copies.map(({ file, ui, text }) => {
    text = distinct(rebase(game.forms, text, void 0, file, scene.file), (name) => taken.has(name), file === scene.file ? by : 0);
    taken.add(get(parse(text).value, "name"));
    return `/${append(game, scene.file, [ui ? "ui" : "entities"], new Raw(text)).join(".")}`;
  });
}
function duplicate(game, scene, items, by) {
  const taken = new Set(scene.named.keys());
  changeEach(game, items, (text) => text);
  return outermost(items).filter(({ type }) => type === "entity").map((item) => {
    const text = distinct(copy(game, [{ ...item, span: game.span(item) ?? item.span }])[0].text, (name) => taken.has(item.prefix + name), by);
    taken.add(item.prefix + get(parse(text).value, "name"));
    return item.id.replace(/\d+$/, String(append(game, item.file, item.path.slice(0, -1), new Raw(text)).at(-1)));
  });
}
function rename(game, scene, item, name) {
  if (/[/']|^\.\.?$/.test(name)) throw new Error("A name may hold neither / nor ', and may not be . or ..");
  if (name && name !== item.name && scene.named.has(item.prefix + name)) throw new Error(`This scene has an entity called "${name}" already.`);
  changeEach(game, [item], (text) => text);
  const others = item.name && name ? followRename(game, scene, item, ({ prefix }) => prefix + name) : [];
  for (const { file, path, span } of [item, ...others]) {
    const whole = typeof span.value === "string" ? { file: span.value, name } : void 0;
    game.project.update(file, (text) => whole ? set(text, 0, path, whole) : name ? set(text, 0, [...path, "name"], name) : remove(text, 0, [...path, "name"]));
  }
}
function reparent(game, scene, item, parent) {
  if (parent && (isWithin(parent, item) || parent.file !== item.file || parent.type !== "entity" || parent.ui !== item.ui)) {
    throw new Error("A parent is another entity of the same file, and is not among the child's own descendants. The UI and the world do not mix.");
  }
  const inheritsChildren = parent && !get(parent.span.value, "children") && get(game.span(game.prefabs.get(get(parent.span.value, "prefab")) ?? parent)?.value, "children");
  if (inheritsChildren) throw new Error("A list of children would replace those that the parent has from its prefab.");
  let top = item;
  while (top.parent?.type === "entity") top = top.parent;
  const prefix = parent ? parent.scopes[0] : top.prefix, { file } = item;
  if (item.name && prefix !== item.prefix && scene.named.has(prefix + item.name)) throw new Error(`There is a "${prefix + item.name}" already.`);
  changeEach(game, [item], (text2) => text2);
  if (item.name) followRename(game, scene, item, (like) => like.file === file ? like.prefix.slice(0, like.prefix.length - item.prefix.length) + prefix + item.name : like.fullName);
  let { text } = copy(game, [{ ...item, span: game.span(item) ?? item.span }])[0];
  if (item.drawn && !item.ui) {
    const placed = parent?.drawn && (get(parent.components, "Transform") || parent.parent?.type === "entity");
    const above = placed ? (
      /** @type {import("./types").Drawn} */
      parent.drawn
    ) : { at: item.shift, rotation: 0, scale: 1 };
    const [x, y] = toLocal(above, item.drawn.at);
    text = writePlace(text, 0, item, { x, y, rotation: item.drawn.rotation - above.rotation });
  }
  const path = append(game, file, parent ? [...parent.path, "children"] : top.path.slice(0, 1), new Raw(text));
  const list = item.path.slice(0, -1), isLastChild = list.at(-1) === "children" && game.span({ file, path: list })?.items?.length === 1;
  game.project.update(file, (rest) => remove(rest, 0, isLastChild ? list : item.path));
  if (list.every((step, i) => step === path[i]) && path[list.length] > item.path[list.length]) path[list.length] = Number(path[list.length]) - 1;
  return item.id.replace(/[^/]*$/, path.join("."));
}
function makePrefab(game, item, name) {
  if (find(game.span(game.prefabList), [name])) throw new Error(`There is a prefab called "${name}" already.`);
  const list = game.prefabList, [{ text: whole }] = copy(game, [item]);
  let prefab = remove(rebase(game.forms, whole, void 0, item.file, list.file), 0, ["name"]);
  if (find(item.span, ["components", "Transform"])) prefab = set(prefab, 0, ["components", "Transform"], {});
  changeEach(game, [item], (text, { span }) => {
    const components = find(span, ["components"])?.items ?? [];
    const moved = [...components.filter(({ key }) => key?.toLowerCase() !== "transform").map(({ key }) => ["components", key ?? ""]), ["children"], ["enabled"]];
    return set(moved.reduce((rest, path) => remove(rest, span.start, path), text), span.start, ["prefab"], name);
  });
  game.project.update(list.file, (text) => set(text, 0, [...list.path, name], new Raw(prefab)));
}
function newScene(game, id) {
  if (!/^[\p{L}\d][\p{L}\d _-]*$/u.test(id)) throw new Error("A scene's id is made of letters, digits, spaces, - and _.");
  const beside = [...game.scenes.values()].find((file2) => game.project.root(file2) && !game.converted.has(file2)) ?? "scenes/";
  const file = resolve(beside, `${id}.json`), schema = get(game.project.root(beside)?.value, "$schema");
  const isTaken = [...game.project.files].some(([path, { text }]) => text !== null && path.toLowerCase() === file.toLowerCase());
  if (isTaken || get(game.manifest, "scenes", id)) throw new Error(`There is a scene or a file called "${id}" already.`);
  game.project.update(file, () => formatFile({ ...schema && { $schema: schema }, entities: [] }));
  game.project.update(game.file, (text) => set(text, 0, ["scenes", id], relative(game.file, file)));
}
function reorder(game, item, by) {
  const path = item.path.slice(0, -1), place = Number(item.path.at(-1)) + by, count = game.span({ file: item.file, path })?.items?.length ?? 0;
  if (item.type === "ui" || place < 0 || place >= count) return item.id;
  changeEach(game, [item], (text) => {
    const rest = remove(text, 0, item.path), list = find(parse(rest), path);
    return list ? insert(rest, list, place, rawOf(text, item.span)) : text;
  });
  return item.id.replace(/\d+$/, String(place));
}

// editor/game.js
var Game = class {
  /** @type {Map<string, string>} Files by id. */
  scenes = /* @__PURE__ */ new Map();
  /** @type {Map<string, Place>} */
  prefabs = /* @__PURE__ */ new Map();
  /** @type {Map<string, string>} Files by name. */
  data = /* @__PURE__ */ new Map();
  /** @type {Map<string, any>} */
  #inherited = /* @__PURE__ */ new Map();
  /**
   * @param {import("./project.js").Project} project
   * @param {import("./types").Forms} forms
   * @param {Map<string, Span | undefined>} converted The files that the player reads otherwise than they are written.
   */
  constructor(project, forms, converted) {
    this.project = project;
    this.forms = forms;
    this.converted = converted;
    this.file = project.listing.manifest;
    this.manifest = project.root(this.file)?.value;
    for (const [id, path] of entriesOf2(get(converted.get(this.file)?.value ?? this.manifest, "scenes"))) this.scenes.set(id, resolve("", String(path)));
    for (const key of ["data", "strings"]) for (const [name, path] of entriesOf2(get(this.manifest, key))) this.data.set(name, resolve("", String(path)));
    const listed = get(this.manifest, "prefabs");
    this.prefabList = typeof listed === "string" ? { file: resolve("", listed), path: [] } : { file: this.file, path: ["prefabs"] };
    for (const [name, prefab] of entriesOf2(this.span(this.prefabList)?.value)) {
      const { file, path } = this.prefabList;
      if (name !== "$schema" && (typeof prefab === "string" || isObject(prefab))) {
        this.prefabs.set(name, typeof prefab === "string" ? { file: resolve(file, prefab), path: [] } : { file, path: [...path, name] });
      }
    }
  }
  /** @param {string} file */
  root(file) {
    return this.converted.get(file) ?? this.project.root(file);
  }
  /** @param {Place} place */
  span({ file, path }) {
    return find(file === this.file ? this.project.root(file) : this.root(file), path);
  }
  /**
   * Returns all the components that a prefab gives, with their paths as a file would write them.
   * @param {unknown} name
   * @param {string} file
   * @returns {any}
   */
  inherited(name, file) {
    const place = this.prefabs.get(String(name)), key = `${file}
${name}`;
    if (place && !this.#inherited.has(key)) {
      this.#inherited.set(key, {});
      const prefab = this.span(place)?.value, own = rebase(this.forms, JSON.stringify(get(prefab, "components") ?? {}), { kind: "components" }, place.file, file);
      this.#inherited.set(key, merge(this.inherited(get(prefab, "prefab"), file), parse(own).value));
    }
    return this.#inherited.get(key) ?? {};
  }
};
var entriesOf2 = (value) => isObject(value) ? Object.entries(value) : [];

// editor/preview.js
var STRIDE = 12;
var Preview = class {
  element = make("flint-game", { paused: "", muted: "" });
  /** @type {import("./geometry.js").Bounds} The part of the world that the game's screen shows. */
  screen = [0, 0, 640, 360];
  screenWidth = 640;
  /** @type {Map<string, {args: unknown, isWaiting: boolean}>} */
  #latest = /* @__PURE__ */ new Map();
  #hasFailed = false;
  /**
   * @param {URL} manifest
   * @param {(path: string) => Promise<string | null | undefined>} draftOf
   */
  constructor(manifest, draftOf) {
    const folder = new URL(".", manifest).pathname;
    Object.assign(this.element, { src: manifest.href, isEditor: true, drafts: (url) => draftOf(decodeURIComponent(new URL(url, manifest).pathname.slice(folder.length))) });
    this.element.addEventListener("flint-error", ({ detail }) => this.#hasFailed ||= detail.fatal);
  }
  restart() {
    this.#hasFailed = true;
  }
  /**
   * Loads a scene, and tells its items where they are drawn. It throws the scene's faults.
   * @param {import("./scene.js").Scene} scene
   * @param {boolean} reload Whether anything but the scene's own files may have changed.
   */
  async open(scene, reload) {
    if (this.#hasFailed) {
      this.#hasFailed = false;
      this.element.scene = scene.id;
      await this.element.restart();
    }
    await this.element.call("editor.open", { scene: scene.id, reload });
    this.#read(
      scene,
      /** @type {any} */
      await this.element.call("editor.survey")
    );
  }
  /**
   * Makes a call of which only the newest counts, as the steps of a drag do.
   * @param {"editor.look" | "editor.place"} name
   * @param {unknown} args
   */
  async send(name, args) {
    const slot = this.#latest.get(name) ?? { args, isWaiting: false };
    this.#latest.set(name, Object.assign(slot, { args }));
    if (slot.isWaiting) return;
    slot.isWaiting = true;
    for (let sent; sent !== slot.args; ) await this.element.call(name, sent = slot.args).catch(() => {
    });
    slot.isWaiting = false;
  }
  /**
   * @param {import("./scene.js").Scene} scene
   * @param {{files: string[], numbers: number[], screen: number[]}} survey
   */
  #read(scene, { files, numbers, screen: [centerX, centerY, zoom, width, height] }) {
    const half = times([width, height], 0.5 / zoom), corner = minus([centerX, centerY], half);
    this.screenWidth = width;
    this.screen = [...corner, ...plus([centerX, centerY], half)];
    const written = /* @__PURE__ */ new Map();
    for (const item of scene.items.filter(({ type }) => type === "entity")) {
      const key = `${item.span.order} ${item.file}`;
      written.set(key, [...written.get(key) ?? [], item]);
    }
    const owners = [];
    files.forEach((file, index) => {
      const [order, parent, x, y, rotation, onScreen, originX, originY, ...box] = numbers.slice(STRIDE * index, STRIDE * (index + 1));
      const scale = onScreen ? 1 / zoom : 1, at = onScreen ? plus(corner, times([x + originX, y + originY], scale)) : (
        /** @type {Point} */
        [x, y]
      );
      const boxes = box[2] > 0 ? [corners(box[0], box[1], box[2], box[3])] : [], drawn = { index, at, rotation, scale, boxes };
      const item = written.get(`${order} ${file}`)?.shift(), owner = owners[index] = item ? item.drawn = drawn : owners[parent];
      if (!item && owner) owner.boxes.push(...boxes.map((points) => points.map((point) => toLocal(owner, toWorld(drawn, point)))));
    });
  }
};

// editor/editor.js
var hasPlace = (item) => item !== void 0 && (Boolean(get(item.components, "Transform")) || hasPlace(item.parent));
var POLL_MS = 500;
var FAULT = /^(.+?)(?::(\d+):(\d+))?: (?:([^\s:]+): )?(.*)$/;
var Editor = class extends EventTarget {
  /** @type {Item[]} */
  selection = [];
  /** @type {Page} */
  page = { type: "scene" };
  /** @type {import("./geometry.js").Figure[]} */
  figures = [];
  /** @type {Fault[]} */
  faults = [];
  isPlaying = false;
  isOffline = false;
  /** @type {Map<string, import("./types").Span | undefined>} */
  #converted = /* @__PURE__ */ new Map();
  #needsReload = true;
  #isStale = false;
  /** @type {Promise<void> | undefined} */
  #refreshing;
  /**
   * @param {import("./types").Backend} backend
   * @param {import("./project.js").Project} project
   * @param {import("./types").Forms} forms
   */
  constructor(backend, project, forms) {
    super();
    this.backend = backend;
    this.project = project;
    this.forms = forms;
    this.game = new Game(project, forms, this.#converted);
    this.scene = new Scene(this.game, new URLSearchParams(location.hash.slice(1)).get("scene") ?? String(get(this.game.manifest, "start")));
    this.preview = new Preview(new URL("game.json", backend.base), (path) => this.#draftOf(path));
    project.addEventListener("change", (event) => {
      this.#needsReload ||= /** @type {CustomEvent<string[]>} */
      event.detail.some((path) => !this.scene.files.has(path));
      this.#rebuild(this.scene.id);
    });
  }
  start() {
    this.#rebuild(this.scene.id);
    this.#watch();
  }
  /** Resolves once the player shows every edit so far. */
  get settled() {
    return this.#refreshing ?? Promise.resolve();
  }
  /**
   * Makes one step of the history, and selects the ids that the work returns. It says why if that fails.
   * @param {() => string[] | void} work
   */
  edit(work) {
    try {
      let ids;
      this.project.edit(() => void (ids = work()));
      if (ids) this.select(
        /** @type {string[]} */
        ids.flatMap((id) => this.scene.byID.get(id) ?? [])
      );
      this.notify("");
      return true;
    } catch (cause) {
      this.notify(
        /** @type {Error} */
        cause.message
      );
      return false;
    }
  }
  /**
   * @param {Item[]} items
   * @param {Page} [page]
   */
  select(items, page = { type: "scene" }) {
    this.selection = items;
    this.page = page;
    this.#send("select");
  }
  /** @param {string} id */
  openScene(id) {
    this.selection = [];
    this.page = { type: "scene" };
    history.replaceState(null, "", `#${new URLSearchParams({ scene: id })}`);
    this.#rebuild(id);
  }
  /** @param {string} text */
  notify(text) {
    this.dispatchEvent(new CustomEvent("notice", { detail: text }));
  }
  /** @param {boolean} on */
  async play(on) {
    await this.settled;
    const { element } = this.preview;
    if (on && this.faults.some(({ isWarning, file }) => !isWarning && this.scene.files.has(file))) return this.notify("Mend this scene's faults first.");
    this.isPlaying = on;
    element.paused = element.muted = !on;
    this.#send("play");
    if (!on) this.#rebuild(this.scene.id);
    await element.inspect(on);
    if (on) element.focus();
  }
  /** @param {string} type */
  #send(type) {
    this.dispatchEvent(new Event(type));
  }
  /** @param {string} id */
  #rebuild(id) {
    this.#read(id);
    this.#isStale = true;
    this.#refreshing ??= this.#refresh();
  }
  /**
   * Reads the files again. Until the player says otherwise, entities lie where their Transforms put them.
   * @param {string} id
   */
  #read(id) {
    const old = this.scene;
    this.game = new Game(this.project, this.forms, this.#converted);
    const isKnown = this.game.scenes.has(id) || get(this.game.manifest, "ldtk") && !this.#converted.has(this.game.file);
    this.scene = new Scene(this.game, isKnown ? id : [...this.game.scenes.keys()][0] ?? id);
    const isAlike = old.id === this.scene.id && old.items.length === this.scene.items.length;
    for (const item of this.scene.items.filter(({ type }) => type === "entity")) {
      const { x, y, rotation } = ownPlace(item), above = item.parent?.drawn, was = isAlike ? old.byID.get(item.id)?.drawn : void 0;
      const at = above ? toWorld(above, [x, y]) : plus([x, y], item.shift);
      item.drawn = item.ui || get(item.components, "Anchor") ? was : { index: -1, boxes: [], scale: 1, ...was, at, rotation: rotation + (above?.rotation ?? 0) };
    }
    this.selection = this.selection.flatMap((item) => this.scene.byID.get(item.id) ?? []);
    this.#measure();
    this.#send("scene");
  }
  #measure() {
    const figures = this.scene.items.flatMap((item) => item.drawn ? figureOf(item, item.drawn) : []);
    this.figures = figures.filter(({ item, outlines }) => outlines.length > 0 || hasPlace(item));
  }
  /** Edits that come meanwhile make one more round. */
  async #refresh() {
    await Promise.resolve();
    while (this.#isStale) {
      this.#isStale = false;
      this.preview.element.ariaBusy = "true";
      const reload = this.#needsReload, checked = this.backend.check?.(this.project.drafts).catch(() => void 0);
      let faults = [];
      try {
        this.#needsReload = false;
        await this.#convert(reload);
        if (this.isPlaying) await this.preview.element.call("reload");
        else await this.preview.open(this.scene, reload);
      } catch (cause) {
        this.#needsReload ||= reload;
        faults = /** @type {Error} */
        cause.message.split("\n").map((text) => {
          const [, file = "", line2 = 0, column = 0, path = "", message = text] = FAULT.exec(text) ?? [];
          return { file, line: Number(line2), column: Number(column), path, message };
        });
      }
      if (this.#isStale) continue;
      this.#measure();
      this.#send("drawn");
      const report = await checked;
      this.faults = report?.faults?.length ? report.faults : [
        ...faults.map((fault) => report ? { ...fault, isWarning: true, message: `this scene cannot be drawn by itself: ${fault.message}` } : fault),
        ...(report?.warnings ?? []).map((fault) => ({ ...fault, isWarning: true }))
      ];
      this.#send("faults");
    }
    this.#refreshing = void 0;
    this.preview.element.ariaBusy = "false";
  }
  /**
   * Fetches the maps in the scene as the player reads them.
   * @param {boolean} afresh
   */
  async #convert(afresh) {
    if (afresh) this.#converted.clear();
    for (; ; ) {
      const isMap = (file) => file && (!/\.json$/i.test(file) || get(this.project.root(file)?.value, "tiledversion"));
      const wanted = [...get(this.game.manifest, "ldtk") ? [this.game.file] : [], ...[...this.scene.files].filter(isMap)].find((file) => !this.#converted.has(file));
      if (!wanted) return;
      this.#converted.set(wanted, await this.backend.convert(wanted, this.project.drafts).then((text) => parse(text), () => void 0));
      this.#read(this.scene.id);
    }
  }
  /** @param {string} path */
  async #draftOf(path) {
    const file = path === "game.json" ? this.game.file : path, { drafts } = this.project;
    if (!Object.hasOwn(drafts, file)) return void 0;
    return file === this.game.file && get(this.game.manifest, "ldtk") ? this.backend.convert(file, drafts) : drafts[file];
  }
  async #watch() {
    for (let code = this.project.listing.code; ; await new Promise((resolve2) => setTimeout(resolve2, POLL_MS))) {
      const wasOffline = this.isOffline, changed = await this.project.sync().catch(() => void 0);
      this.isOffline = !changed;
      if (wasOffline !== this.isOffline) this.project.dispatchEvent(new Event("status"));
      const hasNewCode = code !== this.project.listing.code;
      if (hasNewCode) {
        code = this.project.listing.code;
        this.forms = await this.backend.forms().catch(() => this.forms);
        this.preview.restart();
      }
      if (changed && (changed.length > 0 || hasNewCode || wasOffline)) {
        this.#needsReload = true;
        this.#rebuild(this.scene.id);
      }
    }
  }
};

// editor/fields.js
function subjectOf(game, entity) {
  const { file, path, readOnly } = entity, value = (entity.span ?? game.span(entity))?.value, prefab = get(value, "prefab");
  const item = entity.span && /** @type {import("./types").Item} */
  entity;
  return { file, path: [...path, "components"], own: get(value, "components"), inherited: game.inherited(prefab, file), prefab, readOnly, item };
}
function write(game, subject, path, change) {
  if (subject.readOnly) throw new Error(`${subject.file} is a level from another editor. It is shown here, and edited there.`);
  game.project.update(subject.file, (text) => {
    const at = path.findIndex((step) => typeof step === "number"), list = path.slice(0, at);
    if (at >= 0 && get(subject.own, ...list) === void 0) text = set(text, 0, [...subject.path, ...list], get(subject.inherited, ...list) ?? []);
    return change(text, [...subject.path, ...path]);
  });
}
function setField(game, subject, path, value) {
  write(game, subject, path, (text, whole) => set(text, 0, whole, value));
  const sizes = (
    /** @type {Record<string, object>} */
    { box: { width: 16, height: 16 }, circle: { radius: 8 }, polygon: { points: [[0, -8], [8, 8], [-8, 8]] } }
  );
  const [component, field] = path.slice(-2), owner = path.slice(0, -1);
  if (component !== "Collider" || field !== "shape" || !sizes[value] || value === get(merge(subject.inherited, subject.own), ...path)) return;
  for (const size of ["width", "height", "radius", "points"]) {
    const fresh = value === get(subject.inherited, ...path) ? void 0 : get(sizes[value], size);
    write(game, subject, [...owner, size], (text, whole) => fresh ? set(text, 0, whole, fresh) : remove(text, 0, whole));
  }
}
function revertField(game, subject, path) {
  write(game, subject, path, (text, whole) => {
    text = remove(text, 0, whole);
    for (let n = path.length - 1; n > 0 && typeof path[n] === "string"; n--) {
      const outer = path.slice(0, n);
      if (get(subject.inherited, ...outer) === void 0 || Object.keys(get(subject.own, ...outer) ?? {}).length !== 1) break;
      text = remove(text, 0, [...subject.path, ...outer]);
    }
    return text;
  });
}
function removeField(game, subject, path) {
  const isInherited = path.every((step) => typeof step === "string") && get(subject.inherited, ...path) !== void 0;
  write(game, subject, path, (text, whole) => isInherited ? set(text, 0, whole, null) : remove(text, 0, whole));
}
function moveToPrefab(game, subject, path) {
  const place = game.prefabs.get(subject.prefab ?? "");
  if (!place) return;
  const form = path.reduce((outer, step) => formAt(game.forms, outer, step), { kind: "components" });
  const text = rebase(game.forms, JSON.stringify(get(subject.own, ...path)), form ?? { kind: "json" }, subject.file, place.file);
  const value = JSON.parse(text), prefab = subjectOf(game, place);
  write(game, prefab, path, (rest, whole) => set(rest, 0, whole, typeof value === "object" ? merge(get(prefab.own, ...path), value) : new Raw(text)));
  revertField(game, { ...subject, inherited: merge(subject.inherited, path.reduceRight((inner, key) => ({ [key]: inner }), value)) }, path);
}

// editor/overlay.js
var COLORS = { accent: "#f0a43c", trigger: "#7ee0a0", solid: "#aab0c0", plain: "#50c8ff", link: "#d69cff", grid: "#ffffff12", screen: "#ffffff70" };
var LEAST_GRID = 10;
var Overlay = class {
  element = make("canvas");
  pen = (
    /** @type {CanvasRenderingContext2D} */
    this.element.getContext("2d")
  );
  /** @type {import("./geometry.js").Bounds} */
  shown = [0, 0, 0, 0];
  #zoom = 1;
  /**
   * Clears it for a view.
   * @param {Point} center
   * @param {number} zoom
   * @param {Point} size In the page's pixels.
   */
  begin(center, zoom, size) {
    const [width, height] = size.map((side) => Math.round(side * devicePixelRatio)), half = times(size, 0.5 / zoom);
    if (this.element.width !== width || this.element.height !== height) Object.assign(this.element, { width, height });
    this.shown = [...minus(center, half), ...plus(center, half)];
    this.#zoom = zoom;
    this.pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    this.pen.clearRect(0, 0, size[0], size[1]);
    Object.assign(this.pen, { font: "11px system-ui, sans-serif", imageSmoothingEnabled: false });
  }
  /**
   * On the middle of a pixel, so that lines are sharp.
   * @param {Point} point
   * @returns {Point}
   */
  toPage([x, y]) {
    return [Math.floor((x - this.shown[0]) * this.#zoom) + 0.5, Math.floor((y - this.shown[1]) * this.#zoom) + 0.5];
  }
  /**
   * @param {Point[][]} shapes
   * @param {string} color
   * @param {{dashed?: boolean, fill?: string, by?: Point}} [options]
   */
  stroke(shapes, color, { dashed, fill, by = [0, 0] } = {}) {
    const { pen } = this;
    pen.setLineDash(dashed ? [4, 3] : []);
    Object.assign(pen, { strokeStyle: color, fillStyle: fill });
    for (const points of shapes) {
      pen.beginPath();
      for (const point of points) pen.lineTo(...this.toPage(plus(point, by)));
      if (points.length > 2) pen.closePath();
      if (fill) pen.fill();
      pen.stroke();
    }
  }
  /**
   * A square or a diamond of a fixed size on the page.
   * @param {Point} at
   * @param {number} radius
   * @param {boolean} [isDiamond]
   * @returns {Point[]}
   */
  mark([x, y], radius, isDiamond) {
    const r = radius / this.#zoom;
    return isDiamond ? [[x, y - r], [x + r, y], [x, y + r], [x - r, y]] : corners(x - r, y - r, 2 * r, 2 * r);
  }
  /**
   * @param {Point} from
   * @param {Point} to
   * @param {string} color
   */
  arrow(from, to, color) {
    const angle = Math.atan2(to[1] - from[1], to[0] - from[0]);
    const barb = (side) => minus(to, times([Math.cos(angle + side), Math.sin(angle + side)], 9 / this.#zoom));
    this.stroke([[from, to]], color, { dashed: true });
    this.stroke([[to, barb(0.4), barb(-0.4)]], color, { fill: color });
  }
  /**
   * @param {string} text
   * @param {Point} at
   * @param {string} color
   */
  label(text, at, color) {
    const [x, y] = this.toPage(at), width = this.pen.measureText(text).width;
    this.pen.fillStyle = "#11131acc";
    this.pen.fillRect(x + 6, y + 5, width + 8, 16);
    this.pen.fillStyle = color;
    this.pen.fillText(text, x + 10, y + 17);
  }
  /** @param {number} step */
  grid(step) {
    while (step * this.#zoom < LEAST_GRID) step *= 2;
    const [left, top, right, bottom] = this.shown;
    const lines = [];
    for (let x = Math.ceil(left / step) * step; x < right; x += step) lines.push([[x, top], [x, bottom]]);
    for (let y = Math.ceil(top / step) * step; y < bottom; y += step) lines.push([[left, y], [right, y]]);
    this.stroke(lines, COLORS.grid);
  }
  /**
   * Outlines the colliders, and marks the entities that show nothing.
   * @param {import("./geometry.js").Figure[]} figures
   */
  figures(figures) {
    for (const { collider, outlines, bounds, role, at, item } of figures) {
      if (!meet(bounds, this.shown)) continue;
      if (collider) this.stroke([collider], `${COLORS[role]}90`);
      if (outlines.length > 0 || item.ui) continue;
      this.stroke([this.mark(at, 5, true)], COLORS.plain, { fill: "#11131a" });
      if (item.name && this.#zoom >= 0.75) this.label(item.name, at, "#c5cad8");
    }
  }
};

// editor/gestures.js
function pan(viewport, down) {
  const from = viewport.center;
  return { move: (_, { clientX, clientY }) => viewport.look(minus(from, times([clientX - down.clientX, clientY - down.clientY], 1 / viewport.zoom)), viewport.zoom) };
}
function boxSelect({ editor }, from, hit, adds) {
  let to = from;
  return {
    move: (at) => void (to = at),
    draw: (overlay) => overlay.stroke([corners(...from, ...minus(to, from))], COLORS.accent, { fill: `${COLORS.accent}20` }),
    end(wasMoved) {
      const [left, top, right, bottom] = boundsOf([from, to]), kept = adds ? editor.selection : [];
      const inside = editor.figures.filter(({ bounds }) => bounds[0] >= left && bounds[1] >= top && bounds[2] <= right && bounds[3] <= bottom).map(({ item }) => item);
      if (wasMoved) editor.select([.../* @__PURE__ */ new Set([...kept, ...inside])]);
      else editor.select(hit && !kept.includes(hit) ? [...kept, hit] : kept.filter((item) => item !== hit));
    }
  };
}
function movedPlace(item, by) {
  const place = ownPlace(item), [x, y] = turn(times(by, 1 / (item.drawn?.scale ?? 1)), -(item.parent?.drawn?.rotation ?? 0));
  return { ...place, x: place.x + x, y: place.y + y };
}
function moveBy(editor, by) {
  editor.edit(() => changeEach(editor.game, outermost(editor.selection), (text, item) => writePlace(text, item.span.start, item, movedPlace(item, by))));
}
function preview(editor, items, placeOf) {
  const places = items.filter(({ drawn }) => drawn && drawn.index >= 0).flatMap((item) => {
    const { x, y, rotation } = placeOf(item), [left, top] = item.ui || item.parent?.type === "entity" ? [0, 0] : item.shift;
    return [item.drawn?.index, x + left, y + top, rotation];
  });
  editor.preview.send("editor.place", { places });
}
function moveSelection(viewport, from, grabbed) {
  const { editor } = viewport, start = grabbed.drawn?.at ?? from;
  const moving = outermost(editor.selection).filter(({ readOnly }) => !readOnly).flatMap((item) => item.type === "entity" ? item : editor.scene.items.filter((inner) => inner.type === "entity" && !inner.ui && inner.parent?.type === "include" && isWithin(inner, item)));
  const gesture = {
    offset: [0, 0],
    move(at, event) {
      gesture.offset = minus(viewport.snap(plus(start, minus(at, from)), event), start);
      preview(editor, moving, (item) => movedPlace(item, gesture.offset));
    },
    end: (wasMoved) => wasMoved ? moveBy(editor, gesture.offset) : editor.select([grabbed]),
    cancel: () => preview(editor, moving, ownPlace)
  };
  return gesture;
}
function writeFields(editor, item, writes) {
  editor.edit(() => {
    for (const [path, value] of writes) {
      const now = get(item.components, ...path) ?? (path[0] === "Transform" ? 0 : void 0);
      if (JSON.stringify(now) !== JSON.stringify(value)) setField(editor.game, subjectOf(editor.game, { file: item.file, path: item.path, readOnly: item.readOnly }), path, value);
    }
  });
}
function dragHandle(viewport, handle, writes = []) {
  const { editor } = viewport, [item] = editor.selection;
  const changed = () => ({ ...item, components: writes.reduce((all, [[component, field], value]) => merge(all, { [component]: { [field]: value } }), item.components) });
  return {
    move(at, event) {
      writes = handle.drag(handle.role === "turn" ? at : viewport.snap(at, event), viewport.snaps && !event.altKey);
      if (handle.role === "turn") preview(editor, [item], () => ownPlace(changed()));
    },
    draw(overlay) {
      if (!item.drawn) return;
      const { components } = changed(), [before, after] = [ownPlace(item), ownPlace(changed())], above = item.drawn.rotation - before.rotation;
      const frame = { at: plus(item.drawn.at, turn([after.x - before.x, after.y - before.y], above)), rotation: above + after.rotation, scale: 1 };
      const shapes = [colliderOutline(get(components, "Collider")), listOf(get(components, "Shape", "points")).map(pointOf)].map((points) => points.map((point) => toWorld(frame, point)));
      overlay.stroke([...shapes, [frame.at, ...listOf(get(components, "Patrol", "points")).map((point) => plus(frame.at, pointOf(point)))]], "#fff");
      overlay.label(writes.filter(([, value]) => typeof value === "number").slice(0, 2).map(([path, value]) => `${path[1]} ${value}`).join("  ") || "point", frame.at, "#fff");
    },
    end: () => writeFields(editor, item, writes),
    cancel: () => preview(editor, [item], ownPlace)
  };
}

// editor/keys.js
var WAYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
var COPIES = "application/x-flint-entities";
var takesText = (target) => target instanceof HTMLTextAreaElement || target instanceof HTMLInputElement && !/checkbox|color/.test(target.type) ? target : void 0;
function listenForKeys(editor, viewport, actions) {
  const remove2 = () => editor.edit(() => (removeItems(editor.game, editor.selection), []));
  const always = { "Ctrl+s": actions.save, "Ctrl+enter": () => editor.play(!editor.isPlaying), f2: actions.rename };
  const history2 = { "Ctrl+z": () => editor.project.undo(), "Ctrl+Shift+z": () => editor.project.redo(), "Ctrl+y": () => editor.project.redo() };
  const others = {
    "Ctrl+d": () => editor.edit(() => duplicate(editor.game, editor.scene, editor.selection, viewport.grid)),
    "Ctrl+a": () => editor.select(editor.scene.items.filter(({ type }) => type === "entity")),
    delete: remove2,
    backspace: remove2,
    escape: () => editor.select([]),
    home: () => viewport.frame([]),
    z: () => viewport.frame(),
    "+": () => viewport.zoomBy(1.5),
    "=": () => viewport.zoomBy(1.5),
    "-": () => viewport.zoomBy(1 / 1.5),
    0: () => viewport.look(viewport.center, 1)
  };
  addEventListener("keydown", (event) => {
    const { key = "", target, shiftKey } = event, isCommand = event.ctrlKey || event.metaKey, input = takesText(target), way = WAYS[key];
    if (event.defaultPrevented || event.isComposing || document.querySelector("dialog") || /** @type {Element} */
    target.matches("flint-inspector")) return;
    const name = (isCommand ? `Ctrl+${shiftKey ? "Shift+" : ""}` : "") + key.toLowerCase(), isFree = !editor.isPlaying && !input && !(target instanceof HTMLSelectElement);
    let action = always[name] ?? (!input || input.value === input.defaultValue ? history2[name] : void 0);
    if (key === "Escape" && viewport.cancel()) return;
    if (isFree && !isCommand && target === viewport.element && viewport.painter.press(key, way)) return event.preventDefault();
    if (isFree && way && target === viewport.element) {
      action = editor.selection.length > 0 && !isCommand ? () => moveBy(editor, times(way, shiftKey ? viewport.grid : 1)) : () => viewport.look([viewport.center[0] + 40 * way[0] / viewport.zoom, viewport.center[1] + 40 * way[1] / viewport.zoom], viewport.zoom);
    }
    action ??= isFree && !(/^(delete|backspace)$/.test(name) && /** @type {Element} */
    target.closest(".properties")) ? others[name] : void 0;
    if (!action) return;
    event.preventDefault();
    if (input && always[name] && input.value !== input.defaultValue) {
      input.blur();
      input.focus();
    }
    viewport.cancel();
    action();
  });
  for (
    const type of
    /** @type {const} */
    ["copy", "cut"]
  ) {
    document.addEventListener(type, (event) => {
      const copies = copy(editor.game, editor.selection);
      if (takesText(document.activeElement) || copies.length === 0 || String(getSelection())) return;
      event.preventDefault();
      event.clipboardData?.setData("text/plain", copies.map(({ text }) => text).join(",\n"));
      event.clipboardData?.setData(COPIES, JSON.stringify(copies));
      if (type === "cut") remove2();
    });
  }
  document.addEventListener("paste", ({ clipboardData }) => {
    if (takesText(document.activeElement) || !clipboardData) return;
    editor.edit(() => paste(editor.game, editor.scene, JSON.parse(clipboardData.getData(COPIES) || "null") ?? entitiesIn(clipboardData.getData("text/plain"), editor.scene.file), viewport.grid));
  });
}
function entitiesIn(copied, file) {
  const text = `[
${copied}
]`;
  try {
    const { items = [] } = parse(text);
    if (items.every(({ value }) => isObject(value) && (get(value, "components") ?? get(value, "prefab")))) return items.map((span) => ({ file, ui: false, text: rawOf(text, span).text }));
  } catch {
  }
  throw new Error("The clipboard holds no entity.");
}

// editor/completion.js
var FILE_KINDS = {
  image: /\.(png|jpe?g|webp|gif|ase|aseprite)$/i,
  sound: /\.(wav|ogg|opus|mp3|m4a)$/i,
  font: /\.(ttf|otf|woff2?|fnt)$/i,
  "Kage shader": /\.kage$/i
};
var keysOf = (value) => isObject(value) ? Object.keys(value) : [];
function entityNames(scene, from) {
  return scene.items.filter(({ type, name }) => type === "entity" && name).map(({ fullName }) => fullName.slice(from?.scopes.find((scope) => fullName.startsWith(scope))?.length));
}
function namesFor({ game, scene, project }, subject, { kind, ref = "", name }, owner) {
  if (kind === "entity") return entityNames(scene, subject.item);
  if (kind === "arrival") return entityNames(new Scene(game, get(owner, "scene") || scene.id));
  if (kind === "ref") return [...(ref === "scene" ? game.scenes : game.prefabs).keys()];
  if (kind === "color") return "black white gray red orange yellow green cyan blue purple pink brown transparent".split(" ");
  if (kind !== "file") return name === "counter" ? counterNames({ game, scene }) : [];
  return Object.keys(project.listing.files).filter((path) => (FILE_KINDS[ref] ?? /\.json$/i).test(path)).map((path) => relative(subject.file, path));
}
var counterNames = ({ game, scene }) => [game.manifest, game.root(scene.file)?.value].flatMap((file) => keysOf(get(file, "config", "counters")));
function completeExpression(editor, subject, typed) {
  const [, path = "", word = ""] = /((?:[\p{L}_][\p{L}\d_]*\.)*)([\p{L}\d_]*)$/u.exec(typed) ?? [];
  if (/^\d/.test(word)) return [];
  const before = typed.slice(0, typed.length - word.length);
  return wordsAfter(editor, subject, path.split(".").slice(0, -1)).filter((next) => next.toLowerCase().startsWith(word.toLowerCase())).map((next) => before + next);
}
function wordsAfter(editor, subject, [first, ...rest]) {
  const { game, scene, forms } = editor;
  if (!first) return ["self", "other", "parent", ...counterNames(editor), ...entityNames(scene, subject.item).map(spell), "data", "event", "pointer", ...forms.functions.map((name) => `${name}(`)];
  if (first === "data") return rest.length === 0 ? keysOf(get(game.manifest, "data")) : keysOf(get(game.root(game.data.get(rest[0]) ?? "")?.value, ...rest.slice(1)));
  if (first === "pointer") return ["x", "y"];
  if (first === "event") return ["amount", "cell", "data", "normal", "speed"];
  const known = first === "self" ? merge(subject.inherited, subject.own) : first === "parent" ? subject.item?.parent?.components : scene.lookUp(subject.item?.scopes ?? [""], first)?.item?.components;
  if (rest.length === 0) return known ? [...keysOf(get(known, "Vars")), ...keysOf(known)] : forms.components.map(({ name = "" }) => name);
  const form = rest.reduce((outer, step) => formAt(forms, outer, step), { kind: "components" });
  return form?.kind === "point" ? ["x", "y"] : (form?.fields ?? []).map(({ name = "" }) => name);
}

// editor/widgets.js
function button(text, press, attributes = {}) {
  return Object.assign(make("button", { type: "button", ...attributes }, text), { onclick: press });
}
var iconButton = (sign, label, press) => button(label, press, { "data-sign": sign, title: label });
function menu(label, options, value, choose) {
  const select = make("select", { "aria-label": label }, ...options.map(([own, text]) => make("option", { value: own }, text)));
  return Object.assign(select, { value, onchange: () => choose(select.value) });
}
var lastList = 0;
function textBox(label, value, apply, suggest) {
  const input = make("input", { "aria-label": label, value, spellcheck: "false", autocomplete: "off", autocapitalize: "off" });
  input.onchange = () => apply(input.value);
  input.onkeydown = ({ key }) => void (key === "Escape" && (input.value = input.defaultValue));
  if (!suggest) return make("span", { class: "box" }, input);
  const list = make("datalist", { id: `suggestions-${++lastList}` });
  input.setAttribute("list", list.id);
  input.onfocus = input.oninput = () => list.replaceChildren(...suggest(input.value).slice(0, 200).map((option) => Array.isArray(option) ? make("option", { value: option[0], label: option[1] }) : make("option", { value: option })));
  return make("span", { class: "box" }, input, list);
}
function hinted(box, placeholder) {
  box.querySelector("input")?.setAttribute("placeholder", placeholder);
  return box;
}
function ask(question, choices, text) {
  const input = make("input", { "aria-label": question, value: text ?? "", spellcheck: "false" });
  const dialog = make("dialog", { "aria-label": question }, make(
    "form",
    { method: "dialog" },
    make("p", {}, question),
    text === void 0 ? "" : input,
    make("div", { class: "bar" }, ...choices.map((value) => make("button", { value }, value)))
  ));
  document.body.append(dialog);
  dialog.showModal();
  input.select();
  return new Promise((resolve2) => dialog.addEventListener("close", () => {
    dialog.remove();
    resolve2({ choice: dialog.returnValue || choices[choices.length - 1], text: input.value.trim() });
  }));
}

// editor/controls.js
var NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;
var shown = (value) => value === void 0 || value === null ? "" : typeof value === "object" ? oneLine(value) ?? JSON.stringify(value) : String(value);
function readLoosely(typed) {
  const text = typed.trim();
  if (/^[-+]?\d+,\d+$/.test(text)) throw new Error(`Write a number with a point, as in ${text.replace(",", ".")}.`);
  if (NUMBER.test(text) && Number.isFinite(Number(text))) return Number(text);
  return text === "" ? void 0 : /^(true|false|null)$|^\[|^\{\s*"/.test(text) ? readJSON(text) : typed;
}
function readJSON(text) {
  try {
    return text.trim() ? parse(text).value : void 0;
  } catch (cause) {
    throw new Error(`That is not JSON: ${/** @type {Error} */
    cause.message}.`, { cause });
  }
}
function controlOf(field) {
  const { label, form, value, write: write2 } = field, fallback = shown(form.default);
  const loose = () => hinted(textBox(label, shown(value), (text) => write2(() => readLoosely(text)), field.complete), fallback || (form.kind === "number" ? "0" : ""));
  if (isObject(value) && get(value, "expression") !== void 0) return loose();
  switch (form.kind) {
    case "number":
    case "expression":
      return loose();
    case "boolean":
      return typeof value === "string" ? loose() : checkBox(field);
    case "choice":
      return menu(
        label,
        [["", fallback ? `(${fallback})` : ""], ...(form.words ?? []).map((word) => (
          /** @type {[string, string]} */
          [word, word]
        ))],
        form.words?.find((word) => word.toLowerCase() === shown(value).toLowerCase()) ?? "",
        (word) => write2(() => word || void 0)
      );
    case "point":
      return pointBoxes(field);
    case "list":
      return form.item?.kind === "text" && form.name !== "rows" ? wordsBox(field) : jsonBox(field);
    case "json":
      return jsonBox(field);
  }
  if (shown(value).includes("\n")) return textArea(label, shown(value), (text) => write2(() => text));
  const box = hinted(textBox(label, shown(value), (text) => write2(() => /^\{\s*"expression"/.test(text) ? readJSON(text) : text || void 0), field.names), fallback);
  if (form.kind === "color") box.prepend(colorWell(field));
  return box;
}
function checkBox({ label, form, value, write: write2 }) {
  const input = make("input", { type: "checkbox", "aria-label": label });
  return Object.assign(input, { checked: value ?? form.default ?? false, onchange: () => write2(() => input.checked) });
}
function colorWell({ label, form, value, write: write2 }) {
  const input = make("input", { type: "color", "aria-label": `Pick the colour of ${label.replaceAll(".", " ")}` }), pen = make("canvas").getContext("2d");
  const written = shown(value ?? form.default) || "white", [, hex, alpha = ""] = /^(#[\da-f]{6}|#[\da-f]{3})([\da-f]{0,2})$/i.exec(written) ?? [];
  if (pen) pen.fillStyle = hex ?? written;
  return Object.assign(input, { value: String(pen?.fillStyle).slice(0, 7), onchange: () => write2(() => input.value + alpha.padEnd(alpha ? 2 : 0, alpha)) });
}
function pointBoxes({ label, form, value, write: write2, complete }) {
  const parts = ["x", "y"].map((axis, i) => get(value, i) ?? get(value, axis)), defaults = ["x", "y"].map((axis, i) => get(form.default, i) ?? get(form.default, axis) ?? 0);
  return make("span", { class: "box" }, ...["x", "y"].map((axis, i) => hinted(textBox(`${label}.${axis}`, shown(parts[i]), (text) => write2(() => {
    const [x, y] = parts.map((part, j) => (j === i ? readLoosely(text) : part) ?? defaults[j]);
    return isObject(value) ? { x, y } : [x, y];
  }), complete), shown(defaults[i]))));
}
function wordsBox({ label, value, write: write2 }) {
  const isPlain = Array.isArray(value) && value.length > 0 && value.every((word) => typeof word === "string" && !/,|^\[/.test(word));
  const read = (text) => /^\s*(\[|$)/.test(text) ? readJSON(text) : text.split(",").map((word) => word.trim()).filter(Boolean);
  return hinted(textBox(label, isPlain ? value.join(", ") : shown(value), (text) => write2(() => read(text))), "one, another");
}
function jsonBox({ label, form, value, write: write2 }) {
  const text = form.name === "rows" && Array.isArray(value) ? JSON.stringify(value, null, 1) : value === void 0 ? "" : oneLine(value) ?? JSON.stringify(value);
  return textArea(label, text, (typed) => write2(() => readJSON(typed)));
}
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

// editor/form.js
var STARTS = {
  Collider: { shape: "box", width: 16, height: 16 },
  Patrol: { points: [[48, 0]] },
  Text: { text: "Text" },
  Button: { label: "Button" },
  Tilemap: { rows: ["####"], legend: { "#": { color: "#5a5468", solid: true } } }
};
var NOUNS = (
  /** @type {Record<string, string>} */
  { components: "component", firings: "firing", config: "section", vars: "variable", assignments: "target", map: "entry" }
);
var labelAt = (path) => path.map((step) => typeof step === "number" ? `[${step}]` : `.${step}`).join("").replace(/^\./, "");
function formOfData(value) {
  if (Array.isArray(value)) return value.some(isObject) ? { kind: "list" } : { kind: "json" };
  return { kind: isObject(value) ? "map" : typeof value === "string" ? "text" : typeof value === "boolean" ? "boolean" : "number" };
}
var FormBuilder = class {
  #editor;
  #subject;
  #whole;
  /**
   * @param {import("./editor.js").Editor} editor
   * @param {import("./types").Subject} subject
   */
  constructor(editor, subject) {
    this.#editor = editor;
    this.#subject = subject;
    this.#whole = merge(subject.inherited, subject.own);
  }
  /**
   * The rows for what a value holds.
   * @param {Form} form
   * @param {Path} path
   * @returns {HTMLElement[]}
   */
  contents(form, path) {
    const value = get(this.#whole, ...path);
    if (Array.isArray(value) && (form.kind === "list" || form.several)) {
      const item = form.item ?? (form.several ? { ...form, several: false } : void 0);
      const add = () => this.#change(setField, [...path, value.length], item ? {} : value.at(-1));
      return [...value.map((own, i) => this.#entry(item ?? formOfData(own), [...path, i], true)), button("Add an item", add, { "aria-label": `Add an item to ${labelAt(path)}` })];
    }
    if (form.kind === "list") return [button("Add an item", () => this.#change(setField, path, [{}]), { "aria-label": `Add an item to ${labelAt(path)}` })];
    if (form.kind === "object") return (form.fields ?? []).map((field) => this.#entry(field, [...path, field.name ?? ""], false));
    const rows = Object.entries(isObject(value) ? value : {}).filter(([key, own]) => (own !== null || form.kind === "vars") && key !== "$schema").map(([key, own]) => {
      const known = formAt(this.#editor.forms, form, key);
      const member = known ?? (form.kind === "vars" || form.kind === "assignments" ? { kind: (
        /** @type {const} */
        "expression"
      ) } : formOfData(own));
      return this.#entry(member, [...path, form.item ? key : known?.name ?? key], true);
    });
    return [...rows, this.#adder(form, path)];
  }
  /**
   * @param {Form} form
   * @param {Path} path
   * @param {boolean} isRemovable
   */
  #entry(form, path, isRemovable) {
    const label = labelAt(path), step = path[path.length - 1], name = typeof step === "number" ? `#${step + 1}` : step;
    const { own, inherited, prefab } = this.#subject, value = get(this.#whole, ...path);
    const isOwn = get(own, ...path) !== void 0, source = isOwn ? "own" : get(inherited, ...path) !== void 0 ? "inherited" : "default";
    const isGroup = form.kind === "list" ? !form.item || form.item.kind === "object" : form.kind === "object" || form.kind in NOUNS;
    const isWhole = path.every((part) => typeof part === "string"), actions = make("span", { class: "actions" });
    if (isOwn && isWhole && this.#editor.game.prefabs.has(prefab ?? "")) {
      actions.append(iconButton("\u2191", `Move ${label} into the prefab`, () => this.#change(moveToPrefab, path)));
    }
    if (isOwn && (!isRemovable || get(inherited, ...path) !== void 0 && isWhole)) actions.append(iconButton("\u21BA", `Revert ${label}`, () => this.#change(revertField, path)));
    if (isRemovable) actions.append(iconButton("\xD7", `Remove ${label}`, () => this.#change(removeField, path)));
    const help = [form.doc, source === "inherited" ? `From ${prefab ? `the prefab ${prefab}` : "game.json"}.` : ""].filter(Boolean).join(" ");
    if (isGroup && (value === void 0 || value === null || typeof value === "object")) {
      const isEmpty = value === void 0 || value === null;
      return make(
        "div",
        { class: `group ${source}${isEmpty ? " empty" : ""}`, role: "group", "aria-label": `${label} fields`, "data-label": label },
        make("div", { class: "heading", title: help }, make("span", { class: "name" }, name), actions),
        make("div", { class: "rows", "data-help": help }, ...isEmpty && form.kind === "object" ? [button("Add", () => this.#change(setField, path, {}), { "aria-label": `Add ${label}` })] : this.contents(form, path))
      );
    }
    const control = controlOf({
      label,
      form: isGroup ? { kind: "json" } : form,
      value,
      write: (read) => this.#editor.edit(() => {
        const typed = read();
        return typed === void 0 ? revertField(this.#editor.game, this.#subject, path) : setField(this.#editor.game, this.#subject, path, typed);
      }),
      names: () => namesFor(this.#editor, this.#subject, form, get(this.#whole, ...path.slice(0, -1))),
      complete: (typed) => completeExpression(this.#editor, this.#subject, typed)
    });
    return make("div", { class: `field ${source}`, "data-label": label, "data-help": help }, make("span", { class: "name", title: help }, name), control, actions);
  }
  /**
   * @param {Form} form
   * @param {Path} path
   */
  #adder(form, path) {
    const noun = NOUNS[form.kind], members = membersOf(this.#editor.forms, form), label = path.length > 0 ? `Add ${noun} to ${labelAt(path)}` : `Add ${noun}`;
    const has = (name) => (get(this.#whole, ...path, name) ?? void 0) !== void 0;
    const add = (typed) => this.#editor.edit(() => {
      const member = members?.find(({ name: name2 }) => name2?.toLowerCase() === typed.trim().toLowerCase()), name = member?.name ?? typed.trim(), at = [...path, name];
      if (!name) return;
      if (members && !member) throw new Error(`There is no ${noun} called "${name}".`);
      const { game } = this.#editor, now = get(this.#whole, ...at);
      if (has(name) && !member?.several) throw new Error(`There is a ${noun} called "${name}" already.`);
      if (has(name)) return setField(game, this.#subject, at, [now, {}].flat());
      if (get(this.#subject.own, ...at) === null && get(this.#subject.inherited, ...at)) return revertField(game, this.#subject, at);
      const isObjectLike = member || ["object", "map"].includes(form.item?.kind ?? "");
      setField(game, this.#subject, at, isObjectLike ? form.kind === "components" && STARTS[name] || {} : form.item?.kind === "list" ? [] : form.item?.kind === "text" ? "" : 0);
    });
    const suggest = members ? () => members.filter(({ name = "", several }) => several || !has(name)).map(({ name = "", doc = "" }) => (
      /** @type {[string, string]} */
      [name, doc]
    )) : form.kind === "assignments" ? (typed) => completeExpression(this.#editor, this.#subject, typed) : void 0;
    return make("div", { class: "adder" }, hinted(textBox(label, "", add, suggest), `+ ${noun}`));
  }
  /**
   * @param {(game: import("./game.js").Game, subject: import("./types").Subject, path: Path, value?: any) => void} change
   * @param {Path} path
   * @param {any} [value]
   */
  #change(change, path, value) {
    this.#editor.edit(() => change(this.#editor.game, this.#subject, path, value));
  }
};

// editor/problems.js
var MAX_LISTED = 200;
function locate({ game, scene }, { file, path: written }) {
  const path = [...written.matchAll(/\[(\d+)\]|\[("(?:[^"\\]|\\.)*")\]|([^.[\]]+)/g)].map(([, index, quoted, key]) => index ? Number(index) : key ?? quoted.slice(1, -1));
  const holds2 = (place2) => place2.file === file && place2.path.every((step, i) => String(step).toLowerCase() === String(path[i]).toLowerCase());
  const item = scene.items.filter(holds2).at(-1), [prefab, place] = [...game.prefabs].find(([, own]) => holds2(own)) ?? [];
  const [data] = [...game.data].find(([, own]) => own === file) ?? [];
  if (item) return { item, label: labelAt(path.slice(item.path.length + Number(item.type === "entity"))) };
  if (place) return { page: { type: "prefab", name: prefab }, label: labelAt(path.slice(place.path.length + 1)) };
  if (data) return { page: { type: "data", name: data }, label: labelAt(path) };
  const label = labelAt(path.slice(Number(path[0] === "config")));
  return file === game.file ? { page: { type: "game" }, label } : scene.files.has(file) ? { page: { type: "scene" }, label } : void 0;
}
function problemsPanel(editor, focusField) {
  const list = make("div", { class: "list" }), heading = make("h2", {}, "Checking\u2026");
  function show(fault) {
    const [id] = [...editor.game.scenes].find(([, file]) => file === fault.file) ?? [];
    if (id !== void 0 && !editor.scene.files.has(fault.file)) editor.openScene(id);
    const place = locate(editor, fault);
    if (!place) return editor.notify(`Mend this in ${fault.file}, with a text editor.`);
    editor.select(place.item ? [place.item] : [], place.page);
    focusField(place.label);
  }
  editor.addEventListener("faults", () => {
    const warnings = editor.faults.filter(({ isWarning }) => isWarning).length, faults = editor.faults.length - warnings;
    const counted = (count, noun) => `${count || "No"} ${noun}${count === 1 ? "" : "s"}`;
    heading.textContent = counted(faults, "fault") + (warnings ? `, ${counted(warnings, "warning")}` : "");
    heading.className = faults ? "bad" : warnings ? "doubtful" : "good";
    list.replaceChildren(...editor.faults.slice(0, MAX_LISTED).map((fault) => {
      const row2 = button(fault.message, () => show(fault), { class: fault.isWarning ? "doubtful" : "bad" });
      row2.append(make("small", {}, `${fault.file}${fault.line ? `:${fault.line}` : ""} ${fault.path}`));
      return row2;
    }));
  });
  return make("section", { class: "problems", "aria-label": "Problems" }, heading, list);
}

// editor/encoding.js
function decode(bytes) {
  const [a, b] = bytes;
  const encoding = a === 255 && b === 254 || a > 0 && b === 0 ? "utf-16le" : a === 254 && b === 255 || a === 0 && b > 0 ? "utf-16be" : "utf-8";
  return { text: new TextDecoder(encoding, { fatal: true, ignoreBOM: true }).decode(bytes), encoding };
}
function encode(text, encoding) {
  if (encoding === "utf-8") return new TextEncoder().encode(text);
  const view = new DataView(new ArrayBuffer(2 * text.length));
  for (let i = 0; i < text.length; i++) view.setUint16(2 * i, text.charCodeAt(i), encoding === "utf-16le");
  return new Uint8Array(view.buffer);
}

// editor/project.js
var MAX_STEPS = 1e3;
var Project = class extends EventTarget {
  /** @type {Map<string, File>} */
  files = /* @__PURE__ */ new Map();
  /** @type {import("./types").Listing} */
  listing = { folder: "", manifest: "game.json", writable: false, files: {}, code: "" };
  /** Unset while the browser has no room for the unsaved work. */
  isKept = true;
  /** @type {Change[][]} */
  #done = [];
  /** @type {Change[][]} */
  #undone = [];
  /** @type {Map<string, string | null> | undefined} The texts before the edit that is under way. */
  #before;
  /** @type {Promise<unknown>} Saving and looking at the disk take turns. */
  #turn = Promise.resolve();
  #backend;
  #keepsMine;
  /**
   * @param {import("./types").Backend} backend
   * @param {(path: string) => Promise<boolean>} keepsMine Asks what to do with a file that both sides have changed.
   */
  constructor(backend, keepsMine) {
    super();
    this.#backend = backend;
    this.#keepsMine = keepsMine;
  }
  get canUndo() {
    return this.#done.length > 0;
  }
  get canRedo() {
    return this.#undone.length > 0;
  }
  get #key() {
    return `flint-editor:${this.listing.folder}`;
  }
  /** @returns {import("./types").Drafts} */
  get drafts() {
    return Object.fromEntries([...this.files].filter(([, file]) => file.text !== file.saved).map(([path, { text }]) => [path, text]));
  }
  async open() {
    this.listing = await this.#backend.list();
    const kept = JSON.parse(localStorage.getItem(this.#key) ?? "{}");
    for (const [path, file] of Object.entries(kept)) this.files.set(path, file);
    await this.sync();
  }
  /** @param {string} path */
  text(path) {
    return this.files.get(path)?.text ?? "";
  }
  /**
   * Returns a file's JSON, or undefined if it is missing or broken.
   * @param {string} path
   */
  root(path) {
    const file = this.files.get(path);
    if (!file || file.text === null) return void 0;
    if (file.parsed?.text !== file.text) {
      try {
        file.parsed = { text: file.text, root: parse(file.text) };
      } catch (cause) {
        file.parsed = { text: file.text, fault: (
          /** @type {Error} */
          cause.message
        ) };
      }
    }
    return file.parsed.root;
  }
  /**
   * Changes a file, inside `edit`.
   * @param {string} path
   * @param {(text: string) => string} change
   */
  update(path, change) {
    const file = this.#file(path), why = file.locked ?? (file.text === null || this.root(path) ? "" : file.parsed?.fault);
    if (why) throw new Error(`${path} cannot be edited here: ${why}`);
    this.#put(path, change(file.text ?? ""));
  }
  /**
   * Makes one step of the history. If the work throws, nothing is changed.
   * @param {() => void} work
   */
  edit(work) {
    const before = this.#before = /* @__PURE__ */ new Map();
    try {
      work();
      for (const path of before.keys()) if (this.#file(path).text !== this.#file(path).saved && !this.root(path)) throw new Error(`That would break ${path}.`);
    } catch (cause) {
      for (const [path, text] of before) this.#file(path).text = text;
      throw cause;
    } finally {
      this.#before = void 0;
    }
    const changes = [...before].filter(([path, text]) => text !== this.#file(path).text).map(([path, text]) => difference(path, text, this.#file(path).text));
    if (changes.length === 0) return;
    this.#done = [...this.#done.slice(1 - MAX_STEPS), changes];
    this.#undone = [];
    this.#changed(changes.map(({ path }) => path));
  }
  undo() {
    this.#travel(this.#done, this.#undone);
  }
  redo() {
    this.#travel(this.#undone, this.#done);
  }
  /** Writes the unsaved files. It throws if one could not be written, which then stays unsaved. */
  save() {
    return this.#inTurn(async () => {
      try {
        for (const path of Object.keys(this.drafts)) await this.#write(path, this.#file(path));
      } finally {
        this.#keep();
      }
    });
  }
  /** Takes up what has changed on disk, and returns the paths of the files other than JSON that have. */
  sync() {
    return this.#inTurn(async () => {
      const old = this.listing.files, { files } = this.listing = await this.#backend.list();
      const paths = /* @__PURE__ */ new Set([...Object.keys(files), ...this.files.keys()]), isJSON = /\.json$/i;
      const stale = [...paths].filter((path) => isJSON.test(path) && this.files.get(path)?.stamp !== (files[path] ?? ""));
      const read = await Promise.all(stale.map((path) => this.#backend.read(path).catch(() => void 0)));
      for (const [i, path] of stale.entries()) {
        const found = read[i];
        if (found) await this.#take(path, found, files[path] ?? "");
      }
      return Object.keys({ ...old, ...files }).filter((path) => !isJSON.test(path) && old[path] !== files[path]);
    });
  }
  /**
   * @template T
   * @param {() => Promise<T>} work
   */
  #inTurn(work) {
    const result = this.#turn.then(work);
    this.#turn = result.catch(() => {
    });
    return result;
  }
  /**
   * @param {string} path
   * @param {File} file
   */
  async #write(path, file) {
    while (file.text !== file.saved) {
      const { text } = file, version = await this.#backend.write(path, text === null ? null : encode(text, file.encoding), file.version);
      if (version) return void Object.assign(file, { saved: text, version });
      await this.#take(path, await this.#backend.read(path), "");
    }
  }
  /**
   * @param {string} path
   * @param {{bytes: Uint8Array | null, version: string}} found
   * @param {string} stamp
   */
  async #take(path, { bytes, version }, stamp) {
    const isNew = !this.files.has(path), file = Object.assign(this.#file(path), { stamp });
    if (version === file.version) return;
    const theirs = { version, locked: void 0, saved: null };
    try {
      const { text = null, encoding = file.encoding } = bytes ? decode(bytes) : {};
      Object.assign(theirs, { saved: text, encoding });
    } catch {
      Object.assign(theirs, { saved: "", locked: "it is neither UTF-8 nor UTF-16" });
    }
    const keep = file.text !== file.saved && file.text !== theirs.saved && await this.#keepsMine(path);
    Object.assign(file, theirs);
    if (!keep && !isNew) this.edit(() => this.#put(path, file.saved));
    if (isNew) file.text = file.saved;
    this.#changed([path]);
  }
  /** @param {string} path */
  #file(path) {
    const file = this.files.get(path) ?? { text: null, saved: null, version: "none", encoding: "utf-8" };
    this.files.set(path, file);
    return file;
  }
  /**
   * @param {string} path
   * @param {string | null} text
   */
  #put(path, text) {
    const file = this.#file(path);
    if (!this.#before?.has(path)) this.#before?.set(path, file.text);
    file.text = text;
  }
  /**
   * @param {Change[][]} from
   * @param {Change[][]} to
   */
  #travel(from, to) {
    const changes = from.pop();
    if (!changes) return;
    for (const { path, at, before, after } of changes) {
      const text = this.text(path);
      this.#file(path).text = before === null ? null : text.slice(0, at) + before + text.slice(at + (after ?? "").length);
    }
    to.push(changes.map((change) => ({ ...change, before: change.after, after: change.before })));
    this.#changed(changes.map(({ path }) => path));
  }
  /** @param {string[]} paths */
  #changed(paths) {
    this.#keep();
    this.dispatchEvent(new CustomEvent("change", { detail: paths }));
  }
  /** Keeps the unsaved work in the browser. */
  #keep() {
    const unsaved = Object.keys(this.drafts).map((path) => [path, { ...this.#file(path), parsed: void 0, stamp: void 0 }]);
    try {
      localStorage.removeItem(this.#key);
      if (unsaved.length > 0) localStorage.setItem(this.#key, JSON.stringify(Object.fromEntries(unsaved)));
      this.isKept = true;
    } catch {
      this.isKept = false;
    }
    this.dispatchEvent(new Event("status"));
  }
};
function difference(path, before, after) {
  if (before === null || after === null) return { path, at: 0, before, after };
  const most = Math.min(before.length, after.length);
  let at = 0, tail = 0;
  while (at < most && before[at] === after[at]) at++;
  while (tail < most - at && before[before.length - 1 - tail] === after[after.length - 1 - tail]) tail++;
  return structuredClone({ path, at, before: before.slice(at, before.length - tail), after: after.slice(at, after.length - tail) });
}

// editor/properties.js
var KEYS = {
  game: [{ name: "title", kind: "text", doc: "The game's name, as a page shows it." }, { name: "start", kind: "ref", ref: "scene", doc: "The first scene." }],
  scene: [{ name: "remember", kind: "boolean", doc: "On a return to this scene its entities are as they were left." }],
  both: [{ name: "fade", kind: "number", doc: "Seconds to appear from black, and to go black on leaving." }],
  include: [{ name: "file", kind: "file", doc: "The scene file whose entities are part of this one." }, { name: "x", kind: "number" }, { name: "y", kind: "number" }]
};
var Properties = class {
  #forms = make("div", { class: "forms" });
  #help = make("p", { class: "help" });
  element = make("aside", { class: "properties", "aria-label": "Properties" }, this.#forms, this.#help);
  #editor;
  #isPressed = false;
  #isStale = false;
  #shownFor = "";
  /** @param {import("./editor.js").Editor} editor */
  constructor(editor) {
    this.#editor = editor;
    for (const type of ["scene", "select"]) editor.addEventListener(type, () => this.#showSoon());
    editor.addEventListener("faults", () => this.#markFaults());
    this.element.addEventListener("pointerdown", () => this.#isPressed = true);
    for (const type of ["pointerup", "pointercancel", "change"]) {
      addEventListener(type, ({ target }) => {
        if (type === "change" && !(target instanceof HTMLSelectElement)) return;
        this.#isPressed = false;
        if (this.#isStale) this.#showSoon();
      });
    }
    for (const type of ["focusin", "pointerover"]) {
      this.element.addEventListener(type, ({ target }) => {
        this.#help.textContent = /** @type {Element} */
        target.closest("[data-help]")?.getAttribute("data-help") ?? "";
      });
    }
  }
  /** @param {string} label That of an input, or of the nearest one that there is. */
  focus(label) {
    this.#show();
    const row2 = this.#rowOf(label), input = this.#input(label) ?? row2?.querySelector("input, select, textarea");
    row2?.scrollIntoView({ block: "center" });
    if (input instanceof HTMLElement) input.focus();
    if (input instanceof HTMLInputElement) input.select();
  }
  /** @param {string} label */
  #input(label) {
    return [...this.#forms.querySelectorAll("input, select, textarea, button")].find((input) => nameOf(input) === label);
  }
  /** @param {string} label */
  #rowOf(label) {
    const rows = [...this.#forms.querySelectorAll("[data-label]")].reverse(), wanted = `${label.toLowerCase().replaceAll("[", ".[")}.`;
    return rows.find((row2) => wanted.startsWith(`${row2.getAttribute("data-label")?.toLowerCase().replaceAll("[", ".[")}.`));
  }
  #showSoon() {
    this.#isStale = true;
    setTimeout(() => this.#isStale && !this.#isPressed && this.#show());
  }
  #show() {
    const { selection, page, scene } = this.#editor, active = document.activeElement, shownFor = JSON.stringify([scene.id, page, selection[0]?.id]);
    const isSame = shownFor === this.#shownFor, label = this.#forms.contains(active) ? nameOf(active) : void 0, top = this.#forms.scrollTop;
    const typing = active instanceof HTMLInputElement && active.dataset.typing ? active.value : void 0;
    for (const input2 of this.#forms.querySelectorAll("input, textarea")) Object.assign(input2, { onchange: null });
    this.#forms.replaceChildren(...this.#build());
    this.#forms.oninput = this.#forms.onchange = ({ target, type }) => void /** @type {HTMLElement} */
    (target.dataset.typing = type === "input" ? "yes" : "");
    this.#forms.scrollTop = isSame ? top : 0;
    if (!isSame) this.#help.textContent = "";
    [this.#isStale, this.#shownFor] = [false, shownFor];
    const input = label ? this.#input(label) ?? this.#input("Add component") : void 0;
    if (input instanceof HTMLElement) input.focus({ preventScroll: true });
    if (input instanceof HTMLInputElement && input.type === "text") {
      input.select();
      if (isSame && typing !== void 0 && input.ariaLabel === label) document.execCommand("insertText", false, typing);
    }
    this.#markFaults();
  }
  #markFaults() {
    const { selection, page, faults } = this.#editor;
    for (const old of this.#forms.querySelectorAll(".fault")) old.remove();
    for (const fault of faults.slice(0, 100)) {
      const place = locate(this.#editor, fault), isHere = selection.length > 0 ? place?.item === selection[0] : !place?.item && JSON.stringify(place?.page) === JSON.stringify(page);
      const row2 = place && isHere ? this.#rowOf(place.label) : void 0, note = make("p", { class: fault.isWarning ? "fault warning" : "fault" }, fault.message);
      if (row2?.matches(".group")) row2.firstElementChild?.after(note);
      else row2?.after(note);
    }
  }
  /** @returns {(HTMLElement | string)[]} */
  #build() {
    const { selection, page, game, scene } = this.#editor, [item] = selection;
    if (selection.length > 1) return [title(`${selection.length} selected`, "Drag them, or use the arrow keys.")];
    if (item?.type === "entity") return [...this.#identity(item), ...this.#components(item)];
    if (item?.type === "include") {
      const own2 = typeof item.span.value === "string" ? { file: item.span.value } : item.span.value;
      return [title(labelOf(item), "include"), this.#name(item), ...new FormBuilder(this.#editor, { ...item, own: {}, inherited: own2 }).contents({ kind: "object", fields: KEYS.include }, [])];
    }
    const prefab = page.type === "prefab" && game.prefabs.get(page.name ?? ""), data = page.type === "data" && game.data.get(page.name ?? "");
    if (prefab) return [title(page.name ?? "", `prefab in ${prefab.file}`), ...this.#components(prefab)];
    if (data) {
      const own2 = game.root(data)?.value;
      return [title(page.name ?? "", data), ...new FormBuilder(this.#editor, { file: data, path: [], own: own2, inherited: void 0 }).contents(Array.isArray(own2) ? { kind: "list" } : formOfData(own2), [])];
    }
    const isGame = page.type === "game", file = isGame ? game.file : scene.file, own = isGame ? game.manifest : game.root(file)?.value;
    const readOnly = !isGame && game.converted.has(file), inherited = isGame ? void 0 : get(game.manifest, "config");
    return [
      title(isGame ? "Game" : scene.id, file),
      readOnly ? lockedNote(file) : "",
      ...new FormBuilder(this.#editor, { file, path: [], own, inherited: void 0, readOnly }).contents({ kind: "object", fields: [...KEYS[isGame ? "game" : "scene"], ...KEYS.both] }, []),
      ...new FormBuilder(this.#editor, { file, path: ["config"], own: get(own, "config"), inherited, readOnly }).contents({ kind: "config" }, [])
    ];
  }
  /** @param {import("./types").Place} entity */
  #components(entity) {
    return new FormBuilder(this.#editor, subjectOf(this.#editor.game, entity)).contents({ kind: "components" }, []);
  }
  /** @param {Item} item */
  #name(item) {
    const editor = this.#editor;
    return row("name", hinted(textBox("Name", item.name, (name) => editor.edit(() => rename(editor.game, editor.scene, item, name.trim()))), "none"));
  }
  /** @param {Item} item */
  #identity(item) {
    const editor = this.#editor, { game, scene } = editor, prefab = get(item.span.value, "prefab") ?? "";
    const write2 = (key, value) => editor.edit(() => changeEach(game, [item], (text) => value === void 0 ? remove(text, item.span.start, [key]) : set(text, item.span.start, [key], value)));
    const parents = scene.items.filter((other) => other === item.parent ? other.type === "entity" : other.type === "entity" && other.name && other.file === item.file && other.ui === item.ui && !isWithin(other, item));
    const enabled = make("input", { type: "checkbox", "aria-label": "Enabled" });
    const toPrefab = async () => {
      const { choice, text } = await ask("Name of the new prefab", ["Make", "Cancel"], item.name);
      if (choice === "Make" && text) editor.edit(() => makePrefab(editor.game, editor.selection[0], text));
    };
    return [
      title(labelOf(item), item.file),
      item.readOnly ? lockedNote(item.file) : "",
      this.#name(item),
      row(
        "prefab",
        menu("Prefab", [["", "none"], ...[...game.prefabs.keys()].map((name) => (
          /** @type {[string, string]} */
          [name, name]
        ))], prefab, (name) => write2("prefab", name || void 0)),
        game.prefabs.has(prefab) ? button("Open", () => editor.select([], { type: "prefab", name: prefab }), { "aria-label": "Open the prefab" }) : "",
        button("Make", toPrefab, { "aria-label": "Make a prefab", title: "Make a prefab of this entity" })
      ),
      row("parent", hinted(textBox("Parent", item.parent?.type === "entity" ? item.parent.fullName || labelOf(item.parent) : "", (name) => editor.edit(() => {
        const parent = parents.find(({ fullName }) => fullName === name.trim());
        if (name.trim() && !parent) throw new Error(`No entity called "${name}" can be its parent.`);
        return [reparent(game, scene, item, parent)];
      }), () => parents.map(({ fullName }) => fullName)), "none")),
      row("enabled", Object.assign(enabled, { checked: get(item.span.value, "enabled") !== false, onchange: () => write2("enabled", enabled.checked ? void 0 : false) }))
    ];
  }
};
var nameOf = (input) => input?.ariaLabel ?? input?.textContent;
var title = (text, detail) => make("h2", {}, text, make("small", {}, detail));
var row = (name, ...controls) => make("div", { class: "field own plain" }, make("span", { class: "name" }, name), make("span", { class: "box" }, ...controls));
var lockedNote = (file) => make("p", { class: "note" }, `${file} is a Tiled or LDtk level. It is shown here, and edited there.`);

// editor/shelf.js
var DRAG_START = 4;
var BASICS = [
  { label: "Marker", entity: { name: "marker" } },
  { label: "Box", color: "#8fb4ff", entity: { name: "box", components: { Collider: { shape: "box", width: 16, height: 16 }, Shape: { color: "#8fb4ff" } } } },
  { label: "Circle", color: "#ffd84a", entity: { name: "circle", components: { Collider: { shape: "circle", radius: 8 }, Shape: { color: "#ffd84a" } } } },
  { label: "Wall", color: "#5a5468", entity: { components: { Collider: { shape: "box", width: 32, height: 32, solid: true }, Shape: { color: "#5a5468" } } } },
  { label: "Tilemap", color: "#5a5468", entity: { name: "tiles", components: { Tilemap: { rows: ["####"], legend: { "#": { color: "#5a5468", solid: true } } } } } },
  { label: "Text", isUI: true, entity: { name: "text", components: { Text: { text: "Text" } } } },
  { label: "Button", isUI: true, entity: { name: "button", components: { Button: { label: "Button" } } } }
];
var Shelf = class {
  element = make("section", { class: "shelf", "aria-label": "Shelf" });
  #editor;
  #viewport;
  #shown = "";
  /**
   * @param {import("./editor.js").Editor} editor
   * @param {import("./viewport.js").Viewport} viewport
   */
  constructor(editor, viewport) {
    this.#editor = editor;
    this.#viewport = viewport;
    editor.addEventListener("scene", () => this.#show());
  }
  #show() {
    const editor = this.#editor, { game, scene, project, backend } = editor;
    const pictureOf = (path) => /\.(png|jpe?g|webp|gif)$/i.test(path) ? new URL(path.split("/").map(encodeURIComponent).join("/"), backend.base).href : void 0;
    const prefabs = [...game.prefabs.keys()].map((name) => {
      const components = game.inherited(name, "");
      const entity = { ...get(components, "Persistent") && { name }, prefab: name };
      return { label: name, entity, picture: pictureOf(String(get(components, "Sprite", "image"))), color: get(components, "Shape", "color") };
    });
    const art = Object.keys(project.listing.files).filter((path) => FILE_KINDS.image.test(path)).map((path) => ({ label: stem(path), picture: pictureOf(path), entity: { components: { Sprite: { image: relative(scene.file, path) } } } }));
    const data = [...game.data.keys()];
    if (this.#shown === (this.#shown = JSON.stringify([prefabs, art, data]))) return;
    const part = (title2, tiles) => tiles.length > 0 ? [make("h2", {}, title2), make("div", { class: "pieces" }, ...tiles)] : [];
    this.element.replaceChildren(
      ...part("New", BASICS.map((piece) => this.#tile(piece, "Add"))),
      ...part("Prefabs", prefabs.map((piece) => this.#tile(piece, "Add the prefab"))),
      ...part("Art", art.map((piece) => this.#tile(piece, "Add the picture"))),
      ...part("Data", data.map((name) => button(name, () => editor.select([], { type: "data", name }), { "aria-label": `Open the data ${name}` })))
    );
  }
  /**
   * @param {Piece} piece
   * @param {string} verb
   */
  #tile(piece, verb) {
    let wasDragged = false;
    const tile = button(piece.label, () => wasDragged || this.#add(piece, this.#viewport.center), { "aria-label": `${verb} ${piece.label}`, title: piece.label });
    const icon = piece.picture ? make("img", { src: piece.picture, alt: "", draggable: "false", loading: "lazy" }) : make("i", { class: piece.label.toLowerCase() === "circle" ? "round" : "" });
    icon.style.backgroundColor = piece.picture ? "" : String(piece.color ?? "");
    tile.prepend(icon);
    tile.onpointerdown = (down) => {
      const ghost = make("div", { class: "ghost" }, piece.label);
      tile.setPointerCapture(down.pointerId);
      tile.onpointermove = ({ clientX, clientY }) => {
        if (Math.hypot(clientX - down.clientX, clientY - down.clientY) > DRAG_START) document.body.append(ghost);
        ghost.style.translate = `${clientX + 8}px ${clientY + 8}px`;
      };
      tile.onlostpointercapture = (up) => {
        const at = (wasDragged = ghost.isConnected) && this.#viewport.dropPoint(up);
        tile.onpointermove = null;
        ghost.remove();
        setTimeout(() => wasDragged = false);
        if (at) this.#add(piece, at);
      };
    };
    return tile;
  }
  /**
   * @param {Piece} piece
   * @param {Point} at
   */
  #add({ entity: { components, ...rest }, isUI }, at) {
    const { game, scene, preview: { screen } } = this.#editor, scale = (screen[2] - screen[0]) / this.#editor.preview.screenWidth;
    const [x, y] = this.#viewport.snap(isUI ? [(at[0] - screen[0]) / scale, (at[1] - screen[1]) / scale] : at).map(tidy);
    if (rest.name) rest.name = freeName(rest.name, (name) => scene.named.has(name));
    const entity = { ...rest, components: { Transform: { x, y }, ...components } };
    this.#editor.edit(() => [`/${append(game, scene.file, [isUI ? "ui" : "entities"], entity).join(".")}`]);
    this.#viewport.element.focus();
  }
};

// editor/style.css
var style_default = ':root { --ground: #11131a; --panel: #191c25; --raised: #242938; --line: #2e3342; --text: #e8eaf0; --dim: #9aa3b8; --accent: #f0a43c;\n  --bad: #ff8790; --doubtful: #e8c35c; --good: #7ee0a0; --inherited: #8fb4ff; color-scheme: dark; accent-color: var(--accent) }\n* { box-sizing: border-box; min-width: 0; scrollbar-width: thin; scrollbar-color: var(--line) transparent }\n[hidden] { display: none !important }\nbody { position: fixed; inset: 0; margin: 0; display: grid; grid-template: 42px minmax(0, 1fr) / 220px minmax(0, 1fr) 330px;\n  background: var(--panel); color: var(--text); font: 13px/1.4 system-ui, sans-serif }\nbody.playing { grid-template-columns: 0 minmax(0, 1fr) 400px }\nh1, h2, p { margin: 0; font-size: inherit }\nsmall { color: var(--dim); font-size: 11px; font-weight: normal }\n:focus-visible { outline: 2px solid var(--accent); outline-offset: -2px }\n.bad { color: var(--bad) } .doubtful { color: var(--doubtful) } .good { color: var(--good) }\n.bar { display: flex; align-items: center; gap: 6px }\n\nbutton, input, select, textarea { font: inherit; color: inherit; border: 1px solid var(--line); border-radius: 5px }\nbutton { padding: 3px 10px; background: var(--raised); cursor: pointer; white-space: nowrap }\nbutton:hover, button[aria-pressed=true] { border-color: var(--accent) }\n[data-sign] { font-size: 0 }\n[data-sign]::before { content: attr(data-sign) / ""; font-size: 13px }\nbutton:disabled { opacity: .4; border-color: var(--line); cursor: default }\ninput, select, textarea { padding: 2px 6px; background: var(--ground) }\ninput[type=checkbox] { margin: 3px 0; justify-self: start }\ninput[type=color] { flex: none; width: 24px; height: 23px; padding: 1px 2px }\ninput::placeholder { color: #737c92 }\ntextarea { width: 100%; resize: vertical; font: 12px/1.4 ui-monospace, monospace }\ndialog { max-width: 420px; padding: 18px; border: 1px solid var(--line); border-radius: 10px; background: var(--panel); color: inherit }\ndialog::backdrop { background: #0008 }\ndialog form { display: grid; gap: 12px }\ndialog button:first-child, .play { background: var(--accent); border-color: var(--accent); color: var(--ground); font-weight: 600 }\n\nheader { grid-column: 1 / -1; padding: 0 10px; border-bottom: 1px solid var(--line) }\nheader h1 { flex: none; margin-right: 6px; color: var(--accent); font-size: 15px }\nheader > .bar, header > button { flex: none }\nheader select { width: 160px; padding: 3px 6px }\nheader label { display: flex; align-items: center; gap: 5px; margin-left: 10px }\nheader [type=number] { width: 52px }\nheader [inert] { opacity: .35 }\n.play { width: 76px; margin-left: 14px }\n.play:focus-visible, dialog button:first-child:focus-visible { outline-color: var(--text) }\n.status { flex: 1; overflow: hidden; text-align: right; text-overflow: ellipsis; white-space: nowrap }\n.status:not(.doubtful) { color: var(--dim) }\n\n.left { display: grid; grid-template-rows: minmax(0, 3fr) minmax(0, 2fr); overflow: hidden; border-right: 1px solid var(--line) }\n.tree { display: flex; flex-direction: column }\n.tree .bar { padding: 8px }\n.tree input { flex: 1 }\n.list { flex: 1; min-height: 0; overflow: auto }\n[role=treeitem] { display: flex; height: 22px; align-items: center; padding: 0 8px 0 calc(4px + 14px * var(--depth)); overflow: hidden;\n  white-space: nowrap; cursor: default; content-visibility: auto; user-select: none }\n[role=treeitem]:hover { background: var(--raised) }\n[role=treeitem][aria-selected=true] { background: #f0a43c38 }\n[role=treeitem]::after { content: attr(data-detail); margin-left: auto; padding-left: 8px; color: var(--inherited); font-size: 11px }\n[role=treeitem].unnamed { color: var(--dim) }\n[role=treeitem]:is(.ui, .include) { font-weight: 600 }\n[role=treeitem] i { flex: none; width: 16px; color: var(--dim); font-style: normal; text-align: center }\n[aria-expanded=true] > i::before { content: "\u25BE" }\n[aria-expanded=false] > i::before { content: "\u25B8" }\n\n.shelf { overflow: auto; padding: 0 8px 8px; border-top: 1px solid var(--line) }\n.shelf h2 { padding: 8px 0 4px; color: var(--dim); font-size: 11px; letter-spacing: .06em; text-transform: uppercase }\n.pieces { display: grid; grid-template-columns: 1fr 1fr; gap: 4px }\n.pieces button { display: flex; align-items: center; gap: 6px; height: 28px; padding: 0 6px; overflow: hidden; touch-action: none }\n.pieces :is(i, img) { flex: none; width: 16px; height: 16px; object-fit: cover; object-position: left top; image-rendering: pixelated }\n.pieces i { border: 1px solid #fff4; border-radius: 3px }\n.pieces .round { border-radius: 50% }\n.ghost { position: fixed; top: 0; left: 0; z-index: 5; padding: 2px 8px; border-radius: 5px; background: var(--accent); color: var(--ground); pointer-events: none }\n\nmain { position: relative; display: flex; flex-direction: column; overflow: hidden }\n.viewport { position: relative; flex: 1; min-height: 0; overflow: hidden; background: var(--ground) }\n.viewport:focus-visible::after { content: ""; position: absolute; inset: 0; z-index: 2; border: 1px solid #f0a43c90; pointer-events: none }\n.viewport > * { position: absolute; inset: 0; width: 100%; height: 100%; aspect-ratio: auto; touch-action: none }\n.playing :is(.viewport canvas, .painter), flint-game::part(fullscreen), flint-game::part(inspect) { display: none }\nbody:not(.playing) flint-game::part(error), body:not(.playing) flint-game::part(hint) { display: none }\n.notice { position: absolute; z-index: 3; right: 12px; bottom: 40px; left: 12px; padding: 8px 12px; border: 1px solid var(--bad); border-radius: 6px; background: #2b1115; pointer-events: none }\n.notice:empty { display: none }\n.painter { position: absolute; z-index: 3; top: 8px; left: 8px; max-width: calc(100% - 16px); padding: 6px; border: 1px solid var(--line); border-radius: 8px; background: var(--panel) }\n.palette { display: flex; flex-wrap: wrap; gap: 2px; max-width: 370px; max-height: 94px; margin-top: 6px; overflow: auto }\n.palette button { display: grid; place-content: center; width: 30px; height: 30px; padding: 0 }\n.palette i { width: 24px; height: 24px; image-rendering: pixelated }\n.problems { display: flex; flex: none; flex-direction: column; height: 96px; border-top: 1px solid var(--line) }\n.problems h2 { padding: 4px 10px }\n.problems button { display: flex; gap: 12px; width: 100%; padding: 1px 10px; border: 0; border-radius: 0; background: none; text-align: left; white-space: normal }\n.problems button:hover { background: var(--raised) }\n.problems small { margin-left: auto; text-align: right; overflow-wrap: anywhere }\n\n.properties { display: flex; flex-direction: column; border-left: 1px solid var(--line) }\n.forms { flex: 1; overflow: hidden auto; padding: 0 10px 40px }\n.forms h2 { display: flex; align-items: baseline; justify-content: space-between; gap: 8px; padding: 10px 0 6px; font-size: 15px; overflow-wrap: anywhere }\n.help { flex: none; height: 62px; overflow: auto; padding: 5px 10px; border-top: 1px solid var(--line); color: var(--dim); font-size: 12px }\n.field { display: grid; grid-template-columns: 84px minmax(0, 1fr) 40px; align-items: center; gap: 4px; min-height: 25px }\n.field.plain { grid-template-columns: 84px minmax(0, 1fr) }\n.name { overflow: hidden; color: var(--dim); text-overflow: ellipsis; white-space: nowrap }\n.own > .name, .own > .heading .name { color: var(--text) }\n.inherited > .name, .inherited > .heading .name, .field.inherited :is(input, select, textarea) { color: var(--inherited) }\n.box { display: flex; flex: 1; gap: 4px }\n.box > :is(input:not([type]), select) { flex: 1; width: 0 }\n.box > button { flex: none; padding: 1px 7px }\n.actions { display: flex; justify-content: end; margin-left: auto; opacity: .45 }\n:is(.field, .heading):is(:hover, :focus-within) > .actions { opacity: 1 }\n.actions button { flex: none; width: 19px; padding: 0; border-color: transparent; background: none }\n.heading { display: flex; align-items: center; min-height: 25px }\n.forms > .group { margin: 8px -10px 0; padding: 4px 10px 0; border-top: 1px solid var(--line) }\n.forms > .group > .heading { font-weight: 600 }\n.group .group > .rows { margin-left: 2px; padding-left: 7px; border-left: 1px solid var(--line) }\n.group .group.empty { display: grid; grid-template-columns: 84px minmax(0, 1fr) 40px; align-items: center; gap: 4px }\n.group .group.empty > .rows { margin: 0; padding: 0; border: 0 }\n.rows > button { margin: 1px 0; padding: 0 8px }\n.adder { padding: 1px 0 }\n.adder input { border-style: dashed; background: none }\n.forms > .adder { margin-top: 12px }\n.fault, .note { margin: 2px 0; padding: 3px 8px; border-radius: 4px; background: #ff879020; color: var(--bad); font-size: 12px; overflow-wrap: anywhere }\n.warning, .note { background: #e8c35c20; color: var(--doubtful) }\n';

// editor/tree.js
var Tree = class {
  #search = make("input", { type: "search", placeholder: "Search", "aria-label": "Search the entities" });
  #list = make("div", { role: "tree", "aria-label": "Entities", "aria-multiselectable": "true", class: "list" });
  element = make("section", { class: "tree" }, make("div", { class: "bar" }, this.#search), this.#list);
  #editor;
  /** @type {Set<string>} */
  #collapsed = /* @__PURE__ */ new Set();
  /** @type {Map<string, HTMLElement>} In the order shown. */
  #rows = /* @__PURE__ */ new Map();
  /** @type {HTMLElement[]} */
  #marked = [];
  #shown = "";
  #anchor = "";
  /** @param {import("./editor.js").Editor} editor */
  constructor(editor) {
    this.#editor = editor;
    editor.addEventListener("scene", () => this.#show());
    editor.addEventListener("select", () => {
      for (let above = editor.selection.at(-1)?.parent; above; above = above.parent) if (this.#collapsed.delete(above.id)) this.#show();
      this.#mark(true);
    });
    this.#search.oninput = () => this.#show();
    this.#list.onclick = (event) => this.#click(event);
    this.#list.onkeydown = (event) => this.#key(event);
    this.#list.ondragstart = ({ target, dataTransfer }) => dataTransfer?.setData("flint/item", this.#itemAt(target)?.id ?? "");
    this.#list.ondragover = (event) => void (event.dataTransfer?.types.includes("flint/item") && event.preventDefault());
    this.#list.ondrop = ({ target, dataTransfer }) => {
      const item = editor.scene.byID.get(dataTransfer?.getData("flint/item") ?? ""), onto = this.#itemAt(target);
      if (item && item !== onto) editor.edit(() => [reparent(editor.game, editor.scene, item, onto?.type === "entity" ? onto : void 0)]);
    };
  }
  /** @param {EventTarget | null} target */
  #itemAt(target) {
    return this.#editor.scene.byID.get(
      /** @type {Element} */
      target.closest("[data-id]")?.getAttribute("data-id") ?? ""
    );
  }
  #visible() {
    const { items } = this.#editor.scene, words = this.#search.value.toLowerCase().split(/\s+/).filter(Boolean);
    if (words.length > 0) {
      return items.filter((item) => {
        const text = `${item.fullName} ${get(item.span.value, "prefab") ?? ""} ${Object.keys(item.components).join(" ")}`.toLowerCase();
        return words.every((word) => text.includes(word));
      });
    }
    let hiddenBelow = Infinity;
    return items.filter(({ depth, id }) => {
      if (depth > hiddenBelow) return false;
      hiddenBelow = this.#collapsed.has(id) ? depth : Infinity;
      return true;
    });
  }
  #show() {
    const parents = new Set(this.#editor.scene.items.map(({ parent }) => parent));
    const rows = this.#visible().map((item) => ({
      id: item.id,
      label: labelOf(item),
      depth: item.depth,
      kind: `${item.type}${item.name ? "" : " unnamed"}`,
      detail: item.type === "include" ? "include" : item.name ? String(get(item.span.value, "prefab") ?? "") : "",
      expanded: parents.has(item) ? String(!this.#collapsed.has(item.id)) : ""
    }));
    if (this.#shown !== (this.#shown = JSON.stringify(rows))) {
      const hadFocus = this.#list.contains(document.activeElement), all = document.createDocumentFragment();
      this.#rows = new Map(rows.map(({ id, label, depth, kind, detail, expanded }) => {
        const row2 = make(
          "div",
          { role: "treeitem", class: kind, "data-id": id, "data-detail": detail, "aria-label": label, "aria-level": String(depth + 1), "aria-selected": "false", tabindex: "-1", draggable: "true" },
          make("i", { "aria-hidden": "true" }),
          label
        );
        if (expanded) row2.ariaExpanded = expanded;
        row2.style.setProperty("--depth", String(depth));
        all.append(row2);
        return [id, row2];
      }));
      this.#list.replaceChildren(all);
      this.#mark(false);
      if (hadFocus) this.#marked.at(-1)?.focus({ preventScroll: true });
    }
  }
  /** @param {boolean} reveal */
  #mark(reveal) {
    for (const row2 of this.#marked) [row2.ariaSelected, row2.tabIndex] = ["false", -1];
    const selected = this.#editor.selection.flatMap(({ id }) => this.#rows.get(id) ?? []);
    for (const row2 of selected) row2.ariaSelected = "true";
    this.#marked = selected.length > 0 ? selected : [...this.#rows.values()].slice(0, 1);
    const current = this.#marked.at(-1);
    if (current) current.tabIndex = 0;
    if (reveal && selected.length > 0) current?.scrollIntoView({ block: "nearest" });
    if (reveal && this.#list.contains(document.activeElement)) current?.focus({ preventScroll: true });
  }
  /** @param {MouseEvent} event */
  #click(event) {
    const item = this.#itemAt(event.target);
    if (item && /** @type {Element} */
    event.target.matches("[aria-expanded] > i")) this.#expand(item, this.#collapsed.has(item.id));
    else if (item) this.#choose(item, event);
    else this.#editor.select([]);
  }
  /**
   * @param {Item} item
   * @param {boolean} open
   */
  #expand(item, open) {
    this.#collapsed[open ? "delete" : "add"](item.id);
    this.#show();
  }
  /**
   * @param {Item} item
   * @param {MouseEvent | KeyboardEvent} event
   */
  #choose(item, { shiftKey, ctrlKey, metaKey }) {
    const editor = this.#editor, { selection, scene } = editor, ids = [...this.#rows.keys()], [from, to] = [ids.indexOf(this.#anchor), ids.indexOf(item.id)];
    if (shiftKey && from >= 0) return editor.select((from < to ? ids.slice(from, to + 1) : ids.slice(to, from + 1).reverse()).flatMap((id) => scene.byID.get(id) ?? []));
    this.#anchor = item.id;
    editor.select(!ctrlKey && !metaKey ? [item] : selection.includes(item) ? selection.filter((other) => other !== item) : [...selection, item]);
  }
  /** @param {KeyboardEvent} event */
  #key(event) {
    const item = this.#itemAt(event.target), editor = this.#editor, ids = [...this.#rows.keys()];
    if (!item) return;
    const at = ids.indexOf(item.id), isOpen = this.#rows.get(item.id)?.ariaExpanded;
    const to = { ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: ids.length - 1, Enter: at, " ": at, ArrowRight: at + Number(isOpen === "true"), ArrowLeft: ids.indexOf(item.parent?.id ?? "") }[event.key];
    if (to === void 0 || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const next = editor.scene.byID.get(ids[to]);
    if (event.altKey && /Up|Down/.test(event.key)) editor.edit(() => [reorder(editor.game, item, to - at)]);
    else if (event.key === "ArrowLeft" && isOpen === "true" || event.key === "ArrowRight" && isOpen === "false") this.#expand(item, isOpen === "false");
    else if (next) this.#choose(next, event);
  }
};

// editor/handles.js
var TURN_STEP = 15;
function handlesOf(item, figure, pixel) {
  const { drawn, components } = item, collider = get(components, "Collider"), patrol = get(components, "Patrol", "points");
  if (!drawn || item.readOnly || item.ui || get(components, "Tilemap")) return [];
  const middle = { ...drawn, at: toWorld(drawn, pointOf(get(collider, "offset"))) }, shape = String(get(collider, "shape")).toLowerCase();
  const reach = Math.max(0, ...figure.outlines.flat().map((point) => -toLocal(drawn, point)[1]));
  const handles = [{
    role: "turn",
    at: toWorld(drawn, [0, -reach - 22 * pixel]),
    drag(to, snaps) {
      const [x, y] = minus(to, drawn.at), step = snaps ? TURN_STEP : 1;
      const degrees = Math.atan2(x, -y) * 180 / Math.PI - drawn.rotation + ownPlace(item).rotation;
      return [[["Transform", "rotation"], tidy(Math.round(degrees / step) * step)]];
    }
  }];
  if (shape === "box") handles.push(...boxHandles(item, middle, collider));
  if (shape === "circle") {
    handles.push({ role: "size", at: toWorld(middle, [numberOf(get(collider, "radius")), 0]), drag: (to) => [[["Collider", "radius"], Math.max(1, Math.round(distance(to, middle.at)))]] });
  }
  if (shape === "polygon") handles.push(...pointHandles(["Collider", "points"], get(collider, "points"), middle, 3));
  handles.push(...pointHandles(["Shape", "points"], get(components, "Shape", "points"), drawn, 3));
  return [...handles, ...pointHandles(["Patrol", "points"], patrol, { ...drawn, rotation: 0 }, 1)];
}
function boxHandles(item, middle, collider) {
  const size = [numberOf(get(collider, "width")), numberOf(get(collider, "height"))], place = ownPlace(item);
  return [[1, 1], [-1, -1], [1, -1], [-1, 1], [1, 0], [-1, 0], [0, 1], [0, -1]].map((side) => ({
    role: "size",
    at: toWorld(middle, [side[0] * size[0] / 2, side[1] * size[1] / 2]),
    drag(to) {
      const local = toLocal(middle, to), [width, height] = size.map((old, i) => side[i] ? Math.max(1, Math.round(side[i] * local[i] + old / 2)) : old);
      const [x, y] = toWorld({ at: [place.x, place.y], rotation: place.rotation, scale: 1 }, [side[0] * (width - size[0]) / 2, side[1] * (height - size[1]) / 2]);
      return [[["Collider", "width"], width], [["Collider", "height"], height], [["Transform", "x"], tidy(x)], [["Transform", "y"], tidy(y)]];
    }
  }));
}
function pointHandles(path, written, frame, least) {
  const points = listOf(written), ring = points.map(pointOf);
  const spliced = (at, removed, to) => [[path, [...points.slice(0, at), ...to ? [toLocal(frame, to).map(tidy)] : [], ...points.slice(at + removed)]]];
  return ring.flatMap((point, i) => [
    { role: "point", at: toWorld(frame, point), drag: (to) => spliced(i, 1, to), removal: ring.length > least ? spliced(i, 1) : void 0 },
    { role: "add", at: toWorld(frame, times(plus(point, ring[i + 1] ?? (least === 1 ? [0, 0] : ring[0])), 0.5)), drag: (to) => spliced(i + 1, 0, to) }
  ]);
}

// editor/tiles.js
var MAX_SIDE = 1024;
var CHARACTERS = "#=~+*%@&$abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
var piped = (bytes, through) => new Response(new Blob([bytes]).stream().pipeThrough(through)).arrayBuffer();
var Grid = class _Grid {
  /** @type {(string | number)[][]} */
  cells = [];
  /** @param {any} map */
  constructor(map) {
    this.map = map;
    this.isPacked = Boolean(get(map, "data")) && !get(map, "rows");
    this.empty = this.isPacked ? 0 : listOf(get(map, "rows")).some((row2) => row2.includes(" ")) ? " " : ".";
    this.size = [numberOf(get(map, "tileWidth"), 16), numberOf(get(map, "tileHeight"), 16)];
    this.first = [numberOf(get(map, "left")), numberOf(get(map, "top"))];
  }
  /** @param {any} map */
  static async of(map) {
    const grid = new _Grid(map), columns = numberOf(get(map, "columns"), 1);
    if (!grid.isPacked) return Object.assign(grid, { cells: listOf(get(map, "rows")).map((row2) => [...String(row2)]) });
    const numbers = new Uint32Array(await piped(Uint8Array.from(atob(get(map, "data")), (letter) => letter.charCodeAt(0)), new DecompressionStream("deflate")));
    return Object.assign(grid, { cells: Array.from({ length: numbers.length / columns }, (_, y) => [...numbers.subarray(y * columns, (y + 1) * columns)]) });
  }
  get columns() {
    return this.cells.reduce((most, row2) => Math.max(most, row2.length), 0);
  }
  /**
   * The cells that a flood from one reaches.
   * @param {Point} from
   */
  flood(from) {
    const { columns } = this, seen = /* @__PURE__ */ new Set([String(from)]), reached = [from];
    const at = ([x, y]) => x < 0 || x >= columns || !this.cells[y] ? void 0 : String(this.cells[y][x] ?? ".").replace(" ", ".");
    if (at(from) === void 0) return [];
    for (const [x, y] of reached) {
      for (
        const next of
        /** @type {Point[]} */
        [[x + 1, y], [x - 1, y], [x, y + 1], [x, y - 1]]
      ) {
        if (at(next) === at(from) && seen.size < seen.add(String(next)).size) reached.push(next);
      }
    }
    return reached;
  }
  /**
   * Paints cells, growing the map to hold them, and returns the fields to write. With no swatch it erases.
   * @param {Point[]} cells
   * @param {Swatch} [swatch]
   * @returns {Promise<import("./handles.js").Writes>}
   */
  async paint(cells, swatch) {
    const writes = [];
    let value = !swatch ? this.empty : this.isPacked ? swatch.tile ?? 0 : swatch.character;
    if (value === void 0) {
      value = [...CHARACTERS].find((character) => get(this.map, "legend", character) === void 0);
      if (value === void 0) throw new Error("This map's legend has no free character left.");
      writes.push([["Tilemap", "legend", value], { tile: swatch?.tile }]);
    }
    cells = cells.filter(([x, y]) => swatch ? Math.max(-x, -y, x - this.columns, y - this.cells.length) < MAX_SIDE : this.cells[y]?.[x] !== void 0);
    const [left, top] = [0, 1].map((axis) => cells.reduce((least, cell) => Math.min(least, cell[axis]), 0));
    const columns = cells.reduce((most, [x]) => Math.max(most, x + 1), this.columns) - left;
    const rows = Array.from({ length: cells.reduce((most, [, y]) => Math.max(most, y + 1), this.cells.length) - top }, (_, y) => {
      const length = columns === this.columns && !this.isPacked ? this.cells[y + top]?.length ?? columns : columns;
      return Array.from({ length }, (_2, x) => this.cells[y + top]?.[x + left] ?? this.empty);
    });
    for (const [x, y] of cells) rows[y - top][x - left] = value;
    if (left < 0) writes.push([["Tilemap", "left"], this.first[0] + left]);
    if (top < 0) writes.push([["Tilemap", "top"], this.first[1] + top]);
    if (!this.isPacked) return [...writes, [["Tilemap", "rows"], rows.map((row2) => Array.from(row2, (cell) => cell ?? this.empty).join(""))]];
    const packed = new Uint8Array(await piped(Uint32Array.from(rows.flat(), Number), new CompressionStream("deflate")));
    return [...writes, [["Tilemap", "columns"], columns], [["Tilemap", "data"], btoa(Array.from(packed, (byte) => String.fromCharCode(byte)).join(""))]];
  }
};
async function swatchesOf(map, urlOf) {
  const grid = new Grid(map);
  const tiles = [];
  let first = 1;
  for (const tileset of listOf(get(map, "tilesets"))) {
    const picture = Object.assign(new Image(), { src: urlOf(String(get(tileset, "image"))) });
    await picture.decode().catch(() => {
    });
    const [width, height] = ["tileWidth", "tileHeight"].map((key, i) => numberOf(get(tileset, key)) || grid.size[i]);
    const margin = numberOf(get(tileset, "margin")), spacing = numberOf(get(tileset, "spacing"));
    first = numberOf(get(tileset, "first")) || first;
    for (let y = margin; y + height <= picture.naturalHeight; y += height + spacing) {
      for (let x = margin; x + width <= picture.naturalWidth; x += width + spacing) tiles.push({ label: `Tile ${first}`, tile: first++, image: picture.src, source: [x, y, width, height] });
    }
  }
  const legend = Object.entries(!grid.isPacked && get(map, "legend") || {}).map(([character, entry]) => ({ ...tiles.find(({ tile }) => tile === get(entry, "tile")), label: `Tile ${character}`, character, color: get(entry, "color") }));
  return [...legend, ...tiles.filter(({ tile }) => !legend.some((entry) => entry.tile === tile))];
}
function line(from, to) {
  const steps = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]), 1);
  return Array.from({ length: steps + 1 }, (_, i) => (
    /** @type {Point} */
    from.map((start, axis) => Math.round(start + (to[axis] - start) * i / steps))
  ));
}
function rectangle(from, to) {
  const [width, height] = [0, 1].map((axis) => Math.min(Math.abs(to[axis] - from[axis]) + 1, MAX_SIDE));
  return Array.from({ length: width * height }, (_, i) => [Math.min(from[0], to[0]) + i % width, Math.min(from[1], to[1]) + Math.floor(i / width)]);
}

// editor/painter.js
var TOOLS = ["Select", "Brush", "Rectangle", "Fill", "Eraser"];
var SWATCH_SIZE = 24;
var Painter = class {
  #tools = make("div", { class: "bar", role: "toolbar", "aria-label": "Tile tools" });
  #palette = make("div", { class: "palette" });
  element = make("section", { class: "painter", hidden: "" }, this.#tools, this.#palette);
  #tool = TOOLS[0];
  #editor;
  #viewport;
  /** @type {import("./tiles.js").Swatch[]} */
  #swatches = [];
  /** @type {import("./tiles.js").Swatch | undefined} */
  #swatch;
  #shownFor = "";
  /** @type {Point} */
  #cursor = [0, 0];
  /** @type {Point | undefined} The first corner of a rectangle that is made with the keyboard. */
  #corner;
  /** A stroke starts from the map that the one before it left. */
  #strokes = Promise.resolve();
  /**
   * @param {import("./editor.js").Editor} editor
   * @param {import("./viewport.js").Viewport} viewport
   */
  constructor(editor, viewport) {
    this.#editor = editor;
    this.#viewport = viewport;
    for (const type of ["scene", "select"]) editor.addEventListener(type, () => this.#show());
    this.#tools.append(...TOOLS.map((tool) => button(tool, () => this.#use(tool), { title: `${tool} (${tool[0]})` })));
  }
  get #item() {
    const [item, other] = this.#editor.selection;
    return item && !other && !item.readOnly && get(item.components, "Tilemap") ? item : void 0;
  }
  get #map() {
    return get(this.#item?.components, "Tilemap");
  }
  get isOn() {
    return this.#item !== void 0 && this.#tool !== TOOLS[0];
  }
  /** @param {Point} at */
  hover(at) {
    if (!this.isOn) return;
    this.#cursor = this.#cellAt(at);
    this.#viewport.redraw();
  }
  /**
   * Letters pick a tool, arrows move the cursor, and Enter paints there. It is false for a key that it has no use for.
   * @param {string} key
   * @param {Point} [way]
   */
  press(key, way) {
    const tool = TOOLS.find((name) => name[0] === key.toUpperCase()) ?? (key === "Escape" && this.isOn ? TOOLS[0] : void 0);
    if (tool && this.#item) this.#use(tool);
    else if (!this.isOn || !way && key !== "Enter") return false;
    else if (way) this.#cursor = plus(this.#cursor, way);
    else if (this.#tool === "Rectangle" && !this.#corner) this.#corner = this.#cursor;
    else this.#paint(rectangle(this.#corner ?? this.#cursor, this.#cursor));
    this.#viewport.redraw();
    return true;
  }
  /**
   * @param {Point} at
   * @returns {import("./viewport.js").Gesture}
   */
  begin(at) {
    const first = this.#cellAt(at);
    let cells = [first];
    return {
      move: (to) => {
        if (this.#tool === "Rectangle") cells = rectangle(first, this.#cellAt(to));
        else if (this.#tool !== "Fill") cells.push(...line(cells[cells.length - 1], this.#cellAt(to)).slice(1));
      },
      draw: (overlay) => this.#drawCells(overlay, cells),
      end: () => this.#paint(cells)
    };
  }
  /** @param {import("./overlay.js").Overlay} overlay */
  draw(overlay) {
    if (this.isOn) this.#drawCells(overlay, rectangle(this.#corner ?? this.#cursor, this.#cursor));
  }
  /**
   * @param {import("./overlay.js").Overlay} overlay
   * @param {Point[]} cells
   */
  #drawCells(overlay, cells) {
    const { size: [width, height], first } = new Grid(this.#map), by = this.#item?.drawn?.at;
    const boxes = cells.slice(-4096).map(([x, y]) => corners((x + first[0]) * width, (y + first[1]) * height, width, height));
    overlay.stroke(boxes, COLORS.accent, { by, fill: this.#tool === "Eraser" ? "#000a" : `${COLORS.accent}60` });
  }
  /** @param {Point} at */
  #cellAt(at) {
    const { size, first } = new Grid(this.#map), origin = this.#item?.drawn?.at ?? [0, 0];
    return (
      /** @type {Point} */
      at.map((part, axis) => Math.floor((part - origin[axis]) / size[axis]) - first[axis])
    );
  }
  /** @param {Point[]} cells */
  #paint(cells) {
    const tool = this.#tool, swatch = tool === "Eraser" ? void 0 : this.#swatch;
    this.#corner = void 0;
    this.#strokes = this.#strokes.then(async () => {
      if (!swatch && tool !== "Eraser") throw new Error("Give this map a legend or a tileset to paint with.");
      if (!/^(orthogonal)?$/i.test(get(this.#map, "orientation") ?? "")) throw new Error("Only maps of square cells are painted here.");
      const grid = await Grid.of(this.#map), writes = await grid.paint(tool === "Fill" ? grid.flood(cells[0]) : cells, swatch);
      if (this.#item) writeFields(this.#editor, this.#item, writes);
      await this.#show();
    }).catch(({ message }) => this.#editor.notify(message));
  }
  /** @param {string} tool */
  #use(tool) {
    [this.#tool, this.#corner] = [tool, void 0];
    this.#mark();
    this.#viewport.redraw();
  }
  #mark() {
    [...this.#tools.children].forEach((tool, i) => tool.ariaPressed = String(TOOLS[i] === this.#tool));
    [...this.#palette.children].forEach((tile, i) => tile.ariaPressed = String(this.#swatches[i] === this.#swatch));
  }
  async #show() {
    const item = this.#item, map = this.#map;
    if (this.element.hidden = !item) this.#tool = TOOLS[0];
    const shownFor = JSON.stringify(["legend", "tilesets", "tileWidth", "tileHeight"].map((key) => get(map, key)));
    if (!item || shownFor === this.#shownFor) return this.#mark();
    const swatches = await swatchesOf(map, (path) => new URL(resolve(item.file, path), this.#editor.backend.base).href), was = this.#swatch;
    [this.#shownFor, this.#swatches] = [shownFor, swatches];
    this.#swatch = swatches.find(({ tile, character }) => was?.character ? character === was.character : tile === was?.tile) ?? swatches[0];
    this.#palette.replaceChildren(...swatches.map((swatch) => {
      const { label, image, source: [x, y, width, height] = [], color } = swatch, face = make("i");
      const tile = button("", () => {
        this.#swatch = swatch;
        this.#use(this.isOn && this.#tool !== "Eraser" ? this.#tool : "Brush");
      }, { "aria-label": label, title: label });
      if (image) Object.assign(face.style, { background: `url(${JSON.stringify(image)}) ${-x}px ${-y}px`, width: `${width}px`, height: `${height}px`, zoom: SWATCH_SIZE / Math.max(width, height) });
      else face.style.backgroundColor = color ?? "";
      tile.append(face);
      return tile;
    }));
    this.#mark();
  }
};

// editor/viewport.js
var MIN_ZOOM = 0.02;
var MAX_ZOOM = 32;
var REACH = 7;
var DRAG_START2 = 3;
var MAX_LINKED = 500;
var Viewport = class {
  element = make("div", { class: "viewport", tabindex: "0", role: "application", "aria-label": "Scene" });
  /** @type {Point} */
  center = [320, 180];
  zoom = 1;
  grid = 8;
  snaps = true;
  /** The still part is drawn only when the view or the scene changes, which keeps a drag smooth among thousands. */
  #still = new Overlay();
  #live = new Overlay();
  #isStillStale = true;
  #isDue = false;
  #isSpaceDown = false;
  #framedScene = "";
  /** @type {Gesture | undefined} */
  #gesture;
  /** @type {Figure[]} */
  #selected = [];
  /** @param {import("./editor.js").Editor} editor */
  constructor(editor) {
    this.editor = editor;
    this.painter = new Painter(editor, this);
    const surface = this.#live.element;
    this.element.append(editor.preview.element, this.#still.element, surface);
    editor.addEventListener("drawn", () => {
      if (this.#framedScene !== (this.#framedScene = editor.scene.id)) this.frame([]);
    });
    for (const type of ["scene", "drawn", "select", "play"]) {
      editor.addEventListener(type, () => {
        const chosen = new Set(editor.selection);
        this.#selected = editor.figures.filter(({ item }) => chosen.has(item) || editor.selection.length < 50 && editor.selection.some((above) => isWithin(item, above)));
        this.viewChanged();
      });
    }
    new ResizeObserver(() => this.viewChanged()).observe(this.element);
    surface.onpointerdown = (event) => this.#press(event);
    surface.onpointermove = (event) => {
      const at = this.toWorld(event);
      this.painter.hover(at);
      surface.style.cursor = this.painter.isOn ? "crosshair" : this.#isSpaceDown ? "grab" : this.#handleAt(at) ? "pointer" : "";
    };
    surface.oncontextmenu = (event) => event.preventDefault();
    surface.addEventListener("wheel", (event) => {
      event.preventDefault();
      if (event.shiftKey || event.deltaX && !event.ctrlKey) this.look(plus(this.center, times([event.deltaX, event.deltaY], 1 / this.zoom)), this.zoom);
      else this.zoomBy(2 ** (-Math.max(-120, Math.min(120, event.deltaY * (event.deltaMode ? 40 : event.ctrlKey ? 4 : 1))) / 400), this.toWorld(event));
    }, { passive: false });
    for (const type of ["keydown", "keyup", "blur"]) {
      this.element.addEventListener(type, (event) => {
        if (type === "blur" || /** @type {KeyboardEvent} */
        event.key === " ") this.#isSpaceDown = type === "keydown";
      });
    }
  }
  /** @returns {Point} */
  get size() {
    return [this.element.clientWidth, this.element.clientHeight];
  }
  /** @param {{clientX: number, clientY: number}} event */
  toWorld({ clientX, clientY }) {
    const { left, top } = this.element.getBoundingClientRect();
    return plus(this.center, times(minus([clientX - left, clientY - top], times(this.size, 0.5)), 1 / this.zoom));
  }
  /** @param {PointerEvent} event */
  dropPoint(event) {
    return this.element.contains(document.elementFromPoint(event.clientX, event.clientY)) && this.toWorld(event);
  }
  /**
   * To the grid, or with Alt or no snapping to whole pixels.
   * @param {Point} point
   * @param {{altKey: boolean}} [event]
   */
  snap(point, event) {
    const step = this.snaps && !event?.altKey ? this.grid : 1;
    return (
      /** @type {Point} */
      point.map((part) => Math.round(part / step) * step)
    );
  }
  /**
   * @param {Point} center
   * @param {number} zoom
   */
  look(center, zoom) {
    [this.center, this.zoom] = [center, Math.max(MIN_ZOOM, Math.min(MAX_ZOOM, zoom))];
    this.viewChanged();
  }
  /** @param {number} factor */
  zoomBy(factor, about = this.center) {
    const zoom = Math.max(MIN_ZOOM, Math.min(MAX_ZOOM, this.zoom * factor));
    this.look(plus(about, times(minus(this.center, about), this.zoom / zoom)), zoom);
  }
  /** Brings some figures into view, by default the selected ones, and with none the whole scene. */
  frame(figures = this.#selected) {
    const all = figures.length > 0 ? figures.map(({ bounds }) => bounds) : [this.editor.preview.screen, ...this.editor.figures.map(({ bounds }) => bounds)];
    const [left, top, right, bottom] = boundsOf(all.flatMap((b) => (
      /** @type {Point[]} */
      [[b[0], b[1]], [b[2], b[3]]]
    ))), [width, height] = this.size;
    const fit = Math.min(4, (width - 40) / (right - left), (height - 40) / (bottom - top));
    this.look([(left + right) / 2, (top + bottom) / 2], fit >= 1 ? Math.floor(fit * 2) / 2 : fit);
  }
  viewChanged() {
    const [x, y] = this.center;
    this.editor.preview.send("editor.look", { center: { x, y }, span: this.editor.isPlaying ? 0 : this.size[0] / this.zoom });
    this.#isStillStale = true;
    this.redraw();
  }
  redraw() {
    if (this.#isDue) return;
    this.#isDue = true;
    requestAnimationFrame(() => {
      this.#isDue = false;
      if (this.#isStillStale) this.#drawStill();
      this.#drawLive();
    });
  }
  /** Ends a drag with nothing changed, and is false if there is none. */
  cancel() {
    const gesture = this.#gesture;
    this.#gesture = void 0;
    gesture?.cancel?.();
    this.redraw();
    return gesture !== void 0;
  }
  #handles() {
    const [item] = this.editor.selection, figure = this.#selected.find((own) => own.item === item);
    return figure && this.editor.selection.length === 1 && !this.painter.isOn ? handlesOf(item, figure, 1 / this.zoom) : [];
  }
  /**
   * A small entity's handles must leave its middle free to be dragged by.
   * @param {Point} at
   */
  #handleAt(at) {
    const middle = distance(at, this.editor.selection[0]?.drawn?.at ?? at);
    return this.#handles().filter((handle) => distance(handle.at, at) < Math.min(REACH / this.zoom, middle)).sort((a, b) => distance(a.at, at) - distance(b.at, at))[0];
  }
  /**
   * The entities at a point, the smallest first.
   * @param {Point} at
   */
  #pick(at) {
    const reach = REACH / this.zoom, near = boundsOf(corners(at[0] - reach, at[1] - reach, 2 * reach, 2 * reach));
    const area = ({ bounds }) => (bounds[2] - bounds[0]) * (bounds[3] - bounds[1]);
    return this.editor.figures.filter((figure) => meet(figure.bounds, near) && (figure.outlines.some((outline) => holds(outline, at)) || distance(figure.at, at) < reach)).reverse().sort((a, b) => area(a) - area(b)).map(({ item }) => item);
  }
  /** @param {PointerEvent} event */
  #begin(event) {
    const at = this.toWorld(event), handle = this.#handleAt(at);
    if (handle?.removal && event.button === 2) return dragHandle(this, handle, handle.removal);
    if (event.button !== 0 || this.#isSpaceDown) return pan(this, event);
    if (this.painter.isOn) return this.painter.begin(at);
    if (handle) return dragHandle(this, handle);
    const { editor } = this, hits = this.#pick(at), adds = event.shiftKey || event.ctrlKey || event.metaKey;
    const isSelected = hits.length > 0 && editor.selection.some((item) => isWithin(hits[0], item));
    if (hits.length === 0 || adds || !isSelected && get(hits[0].components, "Tilemap")) return boxSelect(this, at, hits[0], adds);
    if (!isSelected) editor.select([hits[0]]);
    return moveSelection(this, at, hits[0]);
  }
  /** @param {PointerEvent} down */
  #press(down) {
    if (this.#gesture) return;
    this.element.focus();
    const surface = this.#live.element, gesture = this.#gesture = this.#begin(down), lifetime = new AbortController();
    let wasMoved = false;
    surface.setPointerCapture(down.pointerId);
    surface.addEventListener("pointermove", (event) => {
      wasMoved ||= Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) > DRAG_START2;
      if (wasMoved && this.#gesture === gesture) gesture.move(this.toWorld(event), event);
      this.redraw();
    }, lifetime);
    for (const type of ["pointerup", "pointercancel"]) {
      surface.addEventListener(type, () => {
        lifetime.abort();
        if (type === "pointercancel" || this.#gesture !== gesture) return this.cancel();
        this.#gesture = void 0;
        gesture.end?.(wasMoved);
        this.redraw();
      }, lifetime);
    }
    this.redraw();
  }
  #drawStill() {
    const o = this.#still, { figures, preview: { screen }, game, scene, selection } = this.editor;
    this.#isStillStale = false;
    o.begin(this.center, this.zoom, this.size);
    if (this.snaps) o.grid(this.grid);
    o.stroke([corners(screen[0], screen[1], screen[2] - screen[0], screen[3] - screen[1])], COLORS.screen, { dashed: true });
    o.figures(figures);
    for (const { item, at } of figures.length > MAX_LINKED ? this.#selected.slice(0, MAX_LINKED) : figures) {
      const isChosen = selection.includes(item), color = COLORS.link + (isChosen ? "" : "70"), { entities, scenes } = targetsOf(game, scene, item);
      if (item.ui && !isChosen) continue;
      for (const target of isChosen || !get(item.span.value, "prefab") ? entities : []) if (target.drawn && get(target.components, "Transform")) o.arrow(at, target.drawn.at, color);
      if (scenes.length > 0) o.label(`\u2192 ${[...new Set(scenes)].join(", ")}`, at, COLORS.link);
    }
  }
  #drawLive() {
    const o = this.#live, by = this.#gesture?.offset;
    o.begin(this.center, this.zoom, this.size);
    o.stroke(this.#selected.flatMap(({ outlines, at }) => outlines.length > 0 ? outlines : [o.mark(at, 6, true)]), COLORS.accent, { by });
    const handles = this.#gesture ? [] : this.#handles(), [{ drawn = void 0, components = {} } = {}] = this.editor.selection;
    if (drawn && handles.length > 0 && get(components, "Patrol", "points")) {
      const route = handles.filter(({ role }) => role === "point").slice(-get(components, "Patrol", "points").length).map(({ at }) => at);
      o.stroke([[drawn.at, ...route]], COLORS.accent, { dashed: true });
    }
    for (const { at, role } of handles) o.stroke([o.mark(at, role === "add" ? 2 : role === "turn" ? 5 : 3, role === "turn")], COLORS.accent, { fill: role === "add" ? COLORS.accent : "#fff" });
    this.painter.draw(o);
    this.#gesture?.draw?.(o);
  }
};

// editor/layout.js
async function openEditor(body, backend) {
  document.adoptedStyleSheets = [styleSheet(style_default)];
  const project = new Project(backend, async (path) => (await ask(`${path} has changed on disk, and has unsaved changes here. Undo brings yours back if you take the disk's.`, ["Take the disk's", "Keep mine"])).choice === "Keep mine");
  const [forms] = await Promise.all([backend.forms(), project.open()]);
  const editor = new Editor(backend, project, forms), viewport = new Viewport(editor), properties = new Properties(editor);
  const save = () => (backend.download?.(project.drafts) ?? project.save()).then(() => editor.notify(""), ({ message }) => editor.notify(message));
  const notice = make("p", { class: "notice", role: "alert" });
  const left = make("aside", { class: "left" }, new Tree(editor).element, new Shelf(editor, viewport).element);
  body.replaceChildren(
    toolbar(editor, viewport, save),
    left,
    make("main", {}, viewport.painter.element, viewport.element, notice, problemsPanel(editor, (label) => properties.focus(label))),
    properties.element
  );
  editor.addEventListener("notice", (event) => notice.textContent = /** @type {CustomEvent<string>} */
  event.detail);
  editor.addEventListener("play", () => {
    left.inert = properties.element.inert = body.classList.toggle("playing", editor.isPlaying);
    editor.preview.element.inert = !editor.isPlaying;
    if (!editor.isPlaying) viewport.element.focus();
  });
  editor.preview.element.inert = true;
  listenForKeys(editor, viewport, { save, rename: () => properties.focus("Name") });
  addEventListener("beforeunload", (event) => project.isKept || event.preventDefault());
  editor.start();
  return editor;
}
function toolbar(editor, viewport, save) {
  const { project } = editor, scenes = menu("Open scene", [], "", (id) => editor.openScene(id)), status = make("span", { class: "status", role: "status" });
  const undo = iconButton("\u21B6", "Undo", () => project.undo()), redo = iconButton("\u21B7", "Redo", () => project.redo());
  const play = button("Play", () => editor.play(!editor.isPlaying), { class: "play", title: "Ctrl+Enter" });
  const snaps = make("input", { type: "checkbox", checked: "" }), grid = make("input", { type: "number", min: "1", value: String(viewport.grid), "aria-label": "Grid size" });
  snaps.onchange = grid.onchange = () => {
    [viewport.snaps, viewport.grid] = [snaps.checked, Math.max(1, grid.valueAsNumber || 1)];
    viewport.viewChanged();
  };
  async function addScene() {
    const { choice, text } = await ask("Id of the new scene", ["Make", "Cancel"], "");
    if (choice === "Make" && editor.edit(() => newScene(editor.game, text))) editor.openScene(text);
  }
  function showStatus() {
    const unsaved = Object.keys(project.drafts);
    [undo.disabled, redo.disabled] = [!project.canUndo, !project.canRedo];
    const work = unsaved.length === 0 ? "Saved" : `${unsaved.length === 1 ? unsaved[0] : `${unsaved.length} files`} unsaved${project.isKept ? "" : ", and too large for the browser to keep"}`;
    status.textContent = work + (editor.isOffline ? " \xB7 no server" : project.listing.writable || editor.backend.download ? "" : " \xB7 saving is off");
    status.classList.toggle("doubtful", unsaved.length > 0 || editor.isOffline);
    document.title = `${unsaved.length > 0 ? "\u2022 " : ""}${editor.scene.id} \xB7 Flint editor`;
  }
  project.addEventListener("status", showStatus);
  editor.addEventListener("scene", () => {
    scenes.replaceChildren(...[...editor.game.scenes.keys()].map((id) => make("option", { value: id }, id)));
    scenes.value = editor.scene.id;
    showStatus();
  });
  const editing = make(
    "span",
    { class: "bar" },
    scenes,
    button("New scene", addScene),
    button("Game", () => editor.select([], { type: "game" }), { title: "The title, the start, and the config of all scenes" }),
    undo,
    redo,
    make("label", {}, snaps, "Snap"),
    grid,
    iconButton("\u2317", "Show all (Home)", () => viewport.frame([]))
  );
  editor.addEventListener("play", () => {
    play.textContent = editor.isPlaying ? "Stop" : "Play";
    editing.inert = editor.isPlaying;
  });
  return make("header", { class: "bar" }, make("h1", {}, "Flint"), editing, play, status, button(editor.backend.download ? "Download" : "Save", save, { title: "Ctrl+S" }));
}

// editor/server.js
var Server = class {
  base = new URL("/", location.href);
  /**
   * @param {string} address
   * @param {RequestInit} [options]
   * @param {number} [expected] A status that is no failure.
   */
  async #ask(address, options, expected) {
    const response = await fetch(`/flint/editor/${address}`, options).catch(() => {
      throw new Error("The server of 'flint edit' does not answer. Your work is kept in this browser until it is back.");
    });
    if (!response.ok && response.status !== expected) throw new Error((await response.text()).trim());
    return response;
  }
  /** @param {object} question */
  async #answer(question) {
    return (await this.#ask("check", { method: "POST", body: JSON.stringify(question) })).json();
  }
  async list() {
    return (await this.#ask("files")).json();
  }
  /** @param {string} path */
  async read(path) {
    const response = await this.#ask(`file?path=${encodeURIComponent(path)}`, {}, 404);
    return { bytes: response.ok ? new Uint8Array(await response.arrayBuffer()) : null, version: response.headers.get("Flint-Version") ?? "none" };
  }
  /** @type {Backend["write"]} */
  async write(path, bytes, version) {
    const options = { method: bytes ? "PUT" : "DELETE", body: (
      /** @type {BodyInit | null} */
      bytes
    ), headers: { "Flint-Version": version } };
    return (await this.#ask(`file?path=${encodeURIComponent(path)}`, options, 409)).headers.get("Flint-Version") ?? void 0;
  }
  async forms() {
    return (await this.#answer({ want: "forms" })).forms;
  }
  /** @type {Backend["convert"]} */
  async convert(file, drafts) {
    return (await this.#answer({ want: "file", file, drafts })).text;
  }
  /** @param {import("./types").Drafts} drafts */
  check(drafts) {
    return this.#answer({ drafts });
  }
};

// element/files.js
var MAX_FILE_BYTES = 64 << 20;
function download(blob, name) {
  const href = URL.createObjectURL(blob);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 6e4);
}

// editor/zip.js
var VERSION = 20;
var UTF8_NAMES = 2048;
var DEFLATE = 8;
var JANUARY_1980 = 33;
var GZIP_HEAD = 10;
var GZIP_TAIL = 8;
var shorts = (...values) => new Uint8Array(values.flatMap((value) => [value, value >> 8]));
var longs = (...values) => shorts(...values.flatMap((value) => [value, value >>> 16]));
async function zip(files) {
  let entries = new Blob(), directory = new Blob();
  for (const { path, bytes } of files) {
    const gzip = await new Response(new Blob([
      /** @type {BlobPart} */
      bytes
    ]).stream().pipeThrough(new CompressionStream("gzip"))).blob();
    const data = gzip.slice(GZIP_HEAD, -GZIP_TAIL), checksum = gzip.slice(-GZIP_TAIL, -GZIP_TAIL / 2), name = new Blob([path]);
    const head = [shorts(VERSION, UTF8_NAMES, DEFLATE, 0, JANUARY_1980), checksum, longs(data.size, bytes.length), shorts(name.size, 0)];
    directory = new Blob([directory, "PK", shorts(VERSION), ...head, shorts(0, 0, 0), longs(0, entries.size), name]);
    entries = new Blob([entries, "PK", ...head, name, data]);
  }
  const end = [shorts(0, 0, files.length, files.length), longs(directory.size, entries.size), shorts(0)];
  return new Blob([entries, directory, "PK", ...end], { type: "application/zip" });
}

// editor/site.js
var Site = class {
  base = new URL(".", location.href);
  /** @type {Promise<{files: string[], forms: import("./types").Forms}>} */
  #listing;
  /** @param {string} listing The address of what internal/tool/gensite says of the game. */
  constructor(listing2) {
    this.#listing = this.#fetch(listing2).then((response) => response.json());
  }
  /** @param {string} path */
  async #fetch(path) {
    const response = await fetch(new URL(path.split("/").map(encodeURIComponent).join("/"), this.base), { cache: "no-cache" });
    if (!response.ok) throw new Error(`${path}: HTTP ${response.status}`);
    return response;
  }
  async list() {
    const files = Object.fromEntries((await this.#listing).files.map((path) => [path, "site"]));
    return { folder: this.base.pathname, manifest: "game.json", writable: false, files, code: "" };
  }
  /** @param {string} path */
  async read(path) {
    if (!(await this.#listing).files.includes(path)) return { bytes: null, version: "none" };
    return { bytes: new Uint8Array(await (await this.#fetch(path)).arrayBuffer()), version: "site" };
  }
  /** @type {Backend["write"]} */
  async write(path) {
    throw new Error(`${path}: a static site cannot be written to`);
  }
  async forms() {
    return (await this.#listing).forms;
  }
  /** @param {string} path A built site has its maps as scenes already. */
  async convert(path) {
    return (await this.#fetch(path)).text();
  }
  /** @param {import("./types").Drafts} drafts */
  async download(drafts) {
    const paths = [.../* @__PURE__ */ new Set([...(await this.#listing).files, ...Object.keys(drafts)])].filter((path) => drafts[path] !== null);
    const files = await Promise.all(paths.map(async (path) => {
      const draft = drafts[path];
      return { path, bytes: typeof draft === "string" ? new TextEncoder().encode(draft) : (await this.read(path)).bytes ?? new Uint8Array() };
    }));
    download(await zip(files), "game.zip");
  }
};

// editor/main.js
var { listing } = document.body.dataset;
openEditor(document.body, listing ? new Site(listing) : new Server()).catch(({ message }) => document.body.replaceChildren(message));
