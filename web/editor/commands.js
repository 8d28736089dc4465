// What the editor does to a scene's entities. Each function is called inside one Project.edit.

import { toLocal } from "./geometry.js";
import { insert, rawOf, remove, removeItem, set } from "./json-edit.js";
import { formatFile, Raw } from "./json-format.js";
import { find, parse } from "./json-parse.js";
import { followRename } from "./references.js";
import { isWithin } from "./scene.js";
import { freeName, get, numberOf, relative, resolve, tidy } from "./values.js";
import { rebase } from "./walk.js";

/** @typedef {import("./types").Item} Item */
/** @typedef {import("./types").Path} Path */
/** @typedef {import("./game.js").Game} Game */
/** @typedef {import("./scene.js").Scene} Scene */
/** @typedef {{file: string, ui: boolean, text: string}} Copy An entity's JSON, with the file that its paths start from. */

/**
 * Leaves out what goes along with another of the items.
 * @param {Item[]} items
 */
export function outermost(items) {
  const all = new Set(items);
  return items.filter((item) => {
    for (let above = item.parent; above; above = above.parent) if (all.has(above)) return false;
    return item.type !== "ui";
  });
}

/**
 * Changes many items from one reading of each file. One that is included twice is changed once.
 * @param {Game} game
 * @param {Item[]} items
 * @param {(text: string, item: Item) => string} change
 */
export function changeEach(game, items, change) {
  const locked = items.find((item) => item.readOnly);
  if (locked) throw new Error(`${locked.file} is a level from another editor. It is shown here, and edited there.`);
  for (const file of new Set(items.map((item) => item.file))) {
    const own = new Map(items.filter((item) => item.file === file).map((item) => [item.span.start, item]));
    game.project.update(file, (text) => [...own.values()].sort((a, b) => b.span.start - a.span.start).reduce(change, text));
  }
}

/**
 * The Transform as its file gives it.
 * @param {Item} item
 */
export function ownPlace({ type, span, components }) {
  const own = type === "include" ? span.value : get(components, "Transform");
  return { x: numberOf(get(own, "x")), y: numberOf(get(own, "y")), rotation: numberOf(get(own, "rotation")) };
}

/**
 * Writes the numbers that differ. One that an expression gives is left to it.
 * @param {string} text
 * @param {number} from
 * @param {Item} item
 * @param {Partial<ReturnType<typeof ownPlace>>} place
 */
export function writePlace(text, from, item, place) {
  if (typeof item.span.value === "string") text = set(text, from, [], { file: item.span.value });
  const before = /** @type {Record<string, number>} */ (ownPlace(item)), path = item.type === "include" ? [] : ["components", "Transform"];
  for (const [key, value] of Object.entries(place)) {
    const isComputed = Number.isNaN(numberOf(get(item.components, "Transform", key) ?? 0, NaN));
    if (tidy(value) !== before[key] && !isComputed) text = set(text, from, [...path, key], tidy(value));
  }
  return text;
}

/**
 * Appends an entity to a list, and returns its path.
 * @param {Game} game
 * @param {string} file
 * @param {Path} list
 * @param {any} entity
 */
export function append(game, file, list, entity) {
  if (game.converted.has(file)) throw new Error(`${file} is a level from another editor. Include it in a scene of your own to add to it.`);
  const now = find(game.project.root(file), list)?.value ?? [];
  if (!Array.isArray(now)) throw new Error("That entity changes its prefab's children by name, so it takes no list of its own.");
  game.project.update(file, (text) => set(text, 0, [...list, now.length], entity));
  return [...list, now.length];
}

/**
 * @param {Game} game
 * @param {Item[]} items
 */
export function removeItems(game, items) {
  const lists = new Map(items.map((item) => [item, game.span({ file: item.file, path: item.path.slice(0, -1) })]));
  changeEach(game, outermost(items), (text, item) => {
    const list = lists.get(item);
    return list ? removeItem(text, list, Number(item.path.at(-1))) : text;
  });
}

/**
 * @param {Game} game
 * @param {Item[]} items
 * @returns {Copy[]}
 */
export function copy(game, items) {
  return outermost(items).filter(({ type }) => type === "entity")
    .map(({ file, ui, span, readOnly }) => ({ file, ui, text: readOnly ? JSON.stringify(span.value) : rawOf(game.project.text(file), span).text }));
}

/**
 * Gives a copy a name that is free, and moves it aside.
 * @param {string} text
 * @param {(name: string) => boolean} isTaken
 * @param {number} by
 */
function distinct(text, isTaken, by) {
  const { value } = parse(text), name = get(value, "name");
  if (typeof name === "string") text = set(text, 0, ["name"], freeName(name, isTaken));
  for (const axis of by ? ["x", "y"] : []) {
    const at = get(value, "components", "Transform", axis);
    if (typeof at === "number") text = set(text, 0, ["components", "Transform", axis], tidy(at + by));
  }
  return text;
}

/**
 * Returns the ids of the new entities.
 * @param {Game} game
 * @param {Scene} scene
 * @param {Copy[]} copies
 * @param {number} by
 */
export function paste(game, scene, copies, by) {
  const taken = new Set(scene.named.keys());
  return copies.map(({ file, ui, text }) => {
    text = distinct(rebase(game.forms, text, undefined, file, scene.file), (name) => taken.has(name), file === scene.file ? by : 0);
    taken.add(get(parse(text).value, "name"));
    return `/${append(game, scene.file, [ui ? "ui" : "entities"], new Raw(text)).join(".")}`;
  });
}

/**
 * Puts a copy at the end of each item's own list, and returns their ids.
 * @param {Game} game
 * @param {Scene} scene
 * @param {Item[]} items
 * @param {number} by
 */
export function duplicate(game, scene, items, by) {
  const taken = new Set(scene.named.keys());
  changeEach(game, items, (text) => text);
  return outermost(items).filter(({ type }) => type === "entity").map((item) => {
    const text = distinct(copy(game, [{ ...item, span: game.span(item) ?? item.span }])[0].text, (name) => taken.has(item.prefix + name), by);
    taken.add(item.prefix + get(parse(text).value, "name"));
    return item.id.replace(/\d+$/, String(append(game, item.file, item.path.slice(0, -1), new Raw(text)).at(-1)));
  });
}

/**
 * @param {Game} game
 * @param {Scene} scene
 * @param {Item} item
 * @param {string} name
 */
export function rename(game, scene, item, name) {
  if (/[/']|^\.\.?$/.test(name)) throw new Error("A name may hold neither / nor ', and may not be . or ..");
  if (name && name !== item.name && scene.named.has(item.prefix + name)) throw new Error(`This scene has an entity called "${name}" already.`);
  changeEach(game, [item], (text) => text);
  const others = item.name && name ? followRename(game, scene, item, ({ prefix }) => prefix + name) : [];
  for (const { file, path, span } of [item, ...others]) {
    const whole = typeof span.value === "string" ? { file: span.value, name } : undefined;
    game.project.update(file, (text) => (whole ? set(text, 0, path, whole) : name ? set(text, 0, [...path, "name"], name) : remove(text, 0, [...path, "name"])));
  }
}

/**
 * Moves an entity under another, or with none to the top of its file. It stays where it is in the world. Returns its new id.
 * @param {Game} game
 * @param {Scene} scene
 * @param {Item} item
 * @param {Item | undefined} parent
 */
export function reparent(game, scene, item, parent) {
  if (parent && (isWithin(parent, item) || parent.file !== item.file || parent.type !== "entity" || parent.ui !== item.ui)) {
    throw new Error("A parent is another entity of the same file, and is not among the child's own descendants. The UI and the world do not mix.");
  }
  const inheritsChildren = parent && !get(parent.span.value, "children") && get(game.span(game.prefabs.get(get(parent.span.value, "prefab")) ?? parent)?.value, "children");
  if (inheritsChildren) throw new Error("A list of children would replace those that the parent has from its prefab.");
  let top = item;
  while (top.parent?.type === "entity") top = top.parent;
  const prefix = parent ? parent.scopes[0] : top.prefix, { file } = item;
  if (item.name && prefix !== item.prefix && scene.named.has(prefix + item.name)) throw new Error(`There is a "${prefix + item.name}" already.`);
  changeEach(game, [item], (text) => text);
  if (item.name) followRename(game, scene, item, (like) => (like.file === file ? like.prefix.slice(0, like.prefix.length - item.prefix.length) + prefix + item.name : like.fullName));

  let { text } = copy(game, [{ ...item, span: game.span(item) ?? item.span }])[0];
  if (item.drawn && !item.ui) {
    const placed = parent?.drawn && (get(parent.components, "Transform") || parent.parent?.type === "entity");
    const above = placed ? /** @type {import("./types").Drawn} */ (parent.drawn) : { at: item.shift, rotation: 0, scale: 1 };
    const [x, y] = toLocal(above, item.drawn.at);
    text = writePlace(text, 0, item, { x, y, rotation: item.drawn.rotation - above.rotation });
  }
  const path = append(game, file, parent ? [...parent.path, "children"] : top.path.slice(0, 1), new Raw(text));
  const list = item.path.slice(0, -1), isLastChild = list.at(-1) === "children" && game.span({ file, path: list })?.items?.length === 1;
  game.project.update(file, (rest) => remove(rest, 0, isLastChild ? list : item.path));
  if (list.every((step, i) => step === path[i]) && path[list.length] > item.path[list.length]) path[list.length] = Number(path[list.length]) - 1;
  return item.id.replace(/[^/]*$/, path.join("."));
}

/**
 * Moves all of an entity but its name and place into a new prefab.
 * @param {Game} game
 * @param {Item} item
 * @param {string} name
 */
export function makePrefab(game, item, name) {
  if (find(game.span(game.prefabList), [name])) throw new Error(`There is a prefab called "${name}" already.`);
  const list = game.prefabList, [{ text: whole }] = copy(game, [item]);
  let prefab = remove(rebase(game.forms, whole, undefined, item.file, list.file), 0, ["name"]);
  if (find(item.span, ["components", "Transform"])) prefab = set(prefab, 0, ["components", "Transform"], {});
  changeEach(game, [item], (text, { span }) => {
    const components = find(span, ["components"])?.items ?? [];
    const moved = [...components.filter(({ key }) => key?.toLowerCase() !== "transform").map(({ key }) => ["components", key ?? ""]), ["children"], ["enabled"]];
    return set(moved.reduce((rest, path) => remove(rest, span.start, path), text), span.start, ["prefab"], name);
  });
  game.project.update(list.file, (text) => set(text, 0, [...list.path, name], new Raw(prefab)));
}

/**
 * Makes an empty scene beside the others.
 * @param {Game} game
 * @param {string} id
 */
export function newScene(game, id) {
  if (!/^[\p{L}\d][\p{L}\d _-]*$/u.test(id)) throw new Error("A scene's id is made of letters, digits, spaces, - and _.");
  const beside = [...game.scenes.values()].find((file) => game.project.root(file) && !game.converted.has(file)) ?? "scenes/";
  const file = resolve(beside, `${id}.json`), schema = get(game.project.root(beside)?.value, "$schema");
  const isTaken = [...game.project.files].some(([path, { text }]) => text !== null && path.toLowerCase() === file.toLowerCase());
  if (isTaken || get(game.manifest, "scenes", id)) throw new Error(`There is a scene or a file called "${id}" already.`);
  game.project.update(file, () => formatFile({ ...(schema && { $schema: schema }), entities: [] }));
  game.project.update(game.file, (text) => set(text, 0, ["scenes", id], relative(game.file, file)));
}

/**
 * Swaps an item with its neighbour, which changes what is drawn on top. Returns its new id.
 * @param {Game} game
 * @param {Item} item
 * @param {number} by
 */
export function reorder(game, item, by) {
  const path = item.path.slice(0, -1), place = Number(item.path.at(-1)) + by, count = game.span({ file: item.file, path })?.items?.length ?? 0;
  if (item.type === "ui" || place < 0 || place >= count) return item.id;
  changeEach(game, [item], (text) => {
    const rest = remove(text, 0, item.path), list = find(parse(rest), path);
    return list ? insert(rest, list, place, rawOf(text, item.span)) : text;
  });
  return item.id.replace(/\d+$/, String(place));
}
