import { find } from "./json-parse.js";
import { get, merge, numberOf, resolve, stem } from "./values.js";

/** @typedef {import("./types").Item} Item */
/** @typedef {import("./types").Span} Span */

const MAX_ITEMS = 200_000;

/** One scene's entities and includes as of one moment, in the order of the tree. */
export class Scene {
  /** @type {Item[]} */
  items = [];
  /** @type {Map<string, Item>} By full name, with the includes. */
  named = new Map();
  /** @type {Map<string, Item>} */
  byID = new Map();
  /** @type {Set<string>} */
  files = new Set();
  #game;

  /**
   * @param {import("./game.js").Game} game
   * @param {string} id
   */
  constructor(game, id) {
    this.#game = game;
    this.id = id;
    this.file = game.scenes.get(id) ?? "";
    this.#addFile(this.file, undefined, [""], [0, 0]);
  }

  /**
   * Finds what a name means where an entity uses it. It may lead on into a prefab's children, which have no item.
   * @param {string[]} scopes
   * @param {string} name
   * @returns {{prefix: string, item?: Item} | undefined}
   */
  lookUp(scopes, name) {
    const prefix = scopes.find((scope) => this.named.has(scope + name) || this.named.has(scope + name.split("/")[0]));
    return prefix === undefined ? undefined : { prefix, item: this.named.get(prefix + name) };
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
    /** @type {Item} */
    const item = {
      ...context, type, span, path, parent, name, prefix, components: {},
      id: `${context.id}/${path.join(".")}`, fullName: name && prefix + name, depth: parent ? parent.depth + 1 : 0,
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
    for (let above = /** @type {Item | undefined} */ (item); above; above = above.parent) if (above.file === file) return;
    if (this.items.length > MAX_ITEMS) return;
    const [x, y] = context.shift, scopes = item.name ? [`${item.fullName}/`, ...context.scopes] : context.scopes;
    this.#addFile(file, item, scopes, [x + numberOf(get(value, "x")), y + numberOf(get(value, "y"))]);
  }
}

/**
 * @param {Item} item
 * @param {Item} ancestor
 */
export function isWithin(item, ancestor) {
  for (let above = /** @type {Item | undefined} */ (item); above; above = above.parent) if (above === ancestor) return true;
  return false;
}

/**
 * What the tree calls an item.
 * @param {Item} item
 */
export function labelOf({ name, type, span, components }) {
  if (name || type === "ui") return name || "UI";
  if (type === "include") return stem(String(get(span.value, "file")));
  return String(get(span.value, "prefab") ?? Object.keys(components).find((key) => !/^(transform|anchor)$/i.test(key)) ?? "entity");
}
