// Finds the places that name an entity, and mends them when its name changes.

import { rewrite } from "./json-edit.js";
import { find } from "./json-parse.js";
import { Scene } from "./scene.js";
import { get } from "./values.js";
import { formAt, walk, walkFamily } from "./walk.js";

/** @typedef {import("./types").Span} Span */
/** @typedef {import("./types").Item} Item */
/** @typedef {import("./game.js").Game} Game */
/** @typedef {{span: Span, inKey?: boolean, to: string}} Change */
/** @typedef {(name: string, inScene?: string) => string} Rename Is given each name, and the scene if it is an arrival's. */

const WORDS = /^(true|false|self|parent|other|event|data|pointer|counter|entity|exists|len)$/;
const TOKEN = /\bentity\s*\(\s*'([^']*)'\s*\)|'[^']*'|\.\s*[\p{L}_][\p{L}\d_]*|([\p{L}_][\p{L}\d_]*)(\s*\()?/gu;

/** @param {string} name How an expression says it. */
export const spell = (name) => (/^[\p{L}_][\p{L}\d_]*$/u.test(name) && !WORDS.test(name) ? name : `entity('${name}')`);

/**
 * @param {string} source
 * @param {Rename} rename
 */
const inExpression = (source, rename) => source.replace(TOKEN, (all, quoted, bare, call) => {
  if (quoted !== undefined) return rename(quoted) === quoted ? all : `entity('${rename(quoted)}')`;
  return bare && !call && !WORDS.test(bare) ? spell(rename(bare)) : all;
});

/**
 * Returns a visitor that lists the changes which `rename` asks for.
 * @param {Game} game
 * @param {any} components Those of the entity, for the types of its Vars.
 * @param {Rename} rename
 * @param {Change[]} changes
 * @returns {import("./walk.js").Visit}
 */
function renamer(game, components, rename, changes) {
  /** @type {(span: Span | undefined, change: (text: string) => string, inKey?: boolean) => void} */
  const mend = (span, change, inKey = false) => {
    const text = inKey ? span?.key : span?.value, to = typeof text === "string" ? change(text) : text;
    if (span && to !== text) changes.push({ span, inKey, to });
  };
  /** @param {string} source */
  const expression = (source) => inExpression(source, rename);
  /** @param {string} source */
  const template = (source) => source.replace(/\{\{|\{([^{}]*)\}/g, (all, inner) => (inner ? `{${expression(inner)}}` : all));
  /** @param {string} target */
  function holdsText(target) {
    const steps = target.split("."), at = steps.findIndex((step) => /^[A-Z]/.test(step) && step !== "Vars");
    if (at < 1) return isText(get(components, "Vars", steps.at(-1) ?? ""));
    const form = steps.slice(at).reduce((/** @type {import("./types").Form | undefined} */ outer, step) => formAt(game.forms, outer, step.replace(/\[.*/, "")), { kind: "components" });
    return ["text", "color", "choice", "file", "ref"].includes(form?.kind ?? "");
  }

  return (span, { kind, name }, parent) => {
    if (kind === "entity") mend(span, rename);
    else if (kind === "arrival") mend(span, (at) => rename(at, String(get(parent?.value, "scene") ?? "")));
    else if (kind === "number" || kind === "boolean" || kind === "expression") mend(span, expression);
    if (kind === "map" && name === "values") span.items?.forEach((item) => mend(item, expression));
    for (const item of kind === "vars" || kind === "assignments" ? span.items ?? [] : []) {
      mend(find(item, ["entity"]), rename);
      mend(find(item, ["expression"]), expression);
      if (kind === "assignments") mend(item, expression, true);
      // Whether a string is text depends on the first declaration, which may be anywhere. Bare words are left alone.
      if (kind === "vars") mend(item, (text) => (isText(text) ? text : expression(text)));
      else mend(item, (text) => (text.includes("{") || holdsText(item.key ?? "") ? template(text) : expression(text)));
    }
  };
}

/** @param {unknown} value */
const isText = (value) => typeof value === "string" && !/\w\.[A-Za-z]|\w\(/.test(value);

/**
 * The entities that an item's own JSON names, and the scenes that it leads to.
 * @param {Game} game
 * @param {Scene} scene
 * @param {Item} item
 */
export function targetsOf(game, scene, item) {
  /** @type {Set<Item>} */
  const entities = new Set();
  /** @type {string[]} */
  const scenes = [];
  const visit = renamer(game, item.components, (name, inScene) => {
    const target = inScene && inScene !== scene.id ? undefined : scene.lookUp(item.scopes, name)?.item;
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

/**
 * Makes all that names an item follow it to another full name. Call it inside an edit, before the item is changed.
 * @param {Game} game
 * @param {Scene} home
 * @param {Item} item
 * @param {(item: Item) => string} newName Gives the full name of the item, or of its like in another include or scene.
 * @returns {Item[]} The entities of other scenes that are to be renamed with it.
 */
export function followRename(game, home, item, newName) {
  const scenes = [...game.scenes.keys()].map((id) => (id === home.id ? home : new Scene(game, id)));
  /** @type {Map<string, Change[]>} */
  const changes = new Map();
  /** @param {string} file */
  const changesIn = (file) => changes.get(file) ?? changes.set(file, []).get(file) ?? [];
  /** @type {(name: string, target: Item) => string | undefined} */
  const moved = (name, target) => (`${name}/`.startsWith(`${target.fullName}/`) ? newName(target) + name.slice(target.fullName.length) : undefined);

  let isShared = get(item.components, "Persistent") !== undefined;
  for (const place of game.prefabs.values()) {
    const span = game.span(place), children = (find(span, ["children"])?.items ?? []).map((child) => get(child.value, "name"));
    if (!span) continue;
    walkFamily(game.forms, span, renamer(game, get(span.value, "components"), (name, inScene) => {
      const to = children.includes(name) || (inScene && inScene !== home.id) ? undefined : moved(name, item);
      isShared ||= to !== undefined && !inScene;
      return to ?? name;
    }, changesIn(place.file)));
  }

  // A persistent entity, or one that a prefab names, is the same role in every scene that declares it.
  /** @param {Scene} scene */
  const likesIn = (scene) => scene.items.filter((other) => (other.file === item.file && other.span.start === item.span.start) ||
    (isShared && other.fullName === item.fullName && !other.readOnly));
  const likes = new Map(scenes.map((scene) => [scene.id, likesIn(scene)]));
  for (const scene of scenes) {
    for (const site of scene.items.filter(({ type, readOnly }) => type === "entity" && !readOnly)) {
      walk(game.forms, find(site.span, ["components"]), { kind: "components" }, renamer(game, site.components, (name, inScene) => {
        const prefix = inScene === undefined ? scene.lookUp(site.scopes, name)?.prefix : "";
        // An overlay, or a scene that a persistent entity walks into, names what it does not declare.
        const targets = prefix === undefined ? [item] : likes.get(inScene || scene.id) ?? [];
        const to = targets.filter(({ fullName }) => (prefix ?? "").length < fullName.length).map((target) => moved((prefix ?? "") + name, target)).find(Boolean);
        return to?.slice(prefix && to.startsWith(prefix) ? prefix.length : 0) ?? name;
      }, changesIn(site.file)));
    }
  }
  for (const [file, list] of changes) if (list.length > 0) game.project.update(file, (text) => rewrite(text, list));
  return [...likes.values()].flat().filter((other) => other.file !== item.file);
}
