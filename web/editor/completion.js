// Suggests how a name or an expression may go on.

import { spell } from "./references.js";
import { Scene } from "./scene.js";
import { get, isObject, merge, relative } from "./values.js";
import { formAt } from "./walk.js";

/** @typedef {import("./editor.js").Editor} Editor */
/** @typedef {import("./types").Item} Item */

/** @type {Record<string, RegExp>} */
export const FILE_KINDS = {
  image: /\.(png|jpe?g|webp|gif|ase|aseprite)$/i, sound: /\.(wav|ogg|opus|mp3|m4a)$/i, font: /\.(ttf|otf|woff2?|fnt)$/i, "Kage shader": /\.kage$/i,
};

/** @param {any} value */
const keysOf = (value) => (isObject(value) ? Object.keys(value) : []);

/**
 * The names that an entity can use for others.
 * @param {Scene} scene
 * @param {Item} [from]
 */
export function entityNames(scene, from) {
  return scene.items.filter(({ type, name }) => type === "entity" && name)
    .map(({ fullName }) => fullName.slice(from?.scopes.find((scope) => fullName.startsWith(scope))?.length));
}

/**
 * What a string of some form may name.
 * @param {Editor} editor
 * @param {import("./types").Subject} subject
 * @param {import("./types").Form} form
 * @param {any} owner The object that it is a field of.
 */
export function namesFor({ game, scene, project }, subject, { kind, ref = "", name }, owner) {
  if (kind === "entity") return entityNames(scene, subject.item);
  if (kind === "arrival") return entityNames(new Scene(game, get(owner, "scene") || scene.id));
  if (kind === "ref") return [...(ref === "scene" ? game.scenes : game.prefabs).keys()];
  if (kind === "color") return "black white gray red orange yellow green cyan blue purple pink brown transparent".split(" ");
  if (kind !== "file") return name === "counter" ? counterNames({ game, scene }) : [];
  return Object.keys(project.listing.files).filter((path) => (FILE_KINDS[ref] ?? /\.json$/i).test(path)).map((path) => relative(subject.file, path));
}

/** @param {Pick<Editor, "game" | "scene">} editor */
const counterNames = ({ game, scene }) => [game.manifest, game.root(scene.file)?.value].flatMap((file) => keysOf(get(file, "config", "counters")));

/**
 * Returns the whole text with each word that its last could become.
 * @param {Editor} editor
 * @param {import("./types").Subject} subject
 * @param {string} typed
 */
export function completeExpression(editor, subject, typed) {
  const [, path = "", word = ""] = /((?:[\p{L}_][\p{L}\d_]*\.)*)([\p{L}\d_]*)$/u.exec(typed) ?? [];
  if (/^\d/.test(word)) return [];
  const before = typed.slice(0, typed.length - word.length);
  return wordsAfter(editor, subject, path.split(".").slice(0, -1)).filter((next) => next.toLowerCase().startsWith(word.toLowerCase())).map((next) => before + next);
}

/**
 * @param {Editor} editor
 * @param {import("./types").Subject} subject
 * @param {string[]} path
 * @returns {string[]}
 */
function wordsAfter(editor, subject, [first, ...rest]) {
  const { game, scene, forms } = editor;
  if (!first) return ["self", "other", "parent", ...counterNames(editor), ...entityNames(scene, subject.item).map(spell), "data", "event", "pointer", ...forms.functions.map((name) => `${name}(`)];
  if (first === "data") return rest.length === 0 ? keysOf(get(game.manifest, "data")) : keysOf(get(game.root(game.data.get(rest[0]) ?? "")?.value, ...rest.slice(1)));
  if (first === "pointer") return ["x", "y"];
  if (first === "event") return ["amount", "cell", "data", "normal", "speed"];
  const known = first === "self" ? merge(subject.inherited, subject.own) : first === "parent" ? subject.item?.parent?.components
    : scene.lookUp(subject.item?.scopes ?? [""], first)?.item?.components;
  if (rest.length === 0) return known ? [...keysOf(get(known, "Vars")), ...keysOf(known)] : forms.components.map(({ name = "" }) => name);
  const form = rest.reduce((/** @type {import("./types").Form | undefined} */ outer, step) => formAt(forms, outer, step), { kind: "components" });
  return form?.kind === "point" ? ["x", "y"] : (form?.fields ?? []).map(({ name = "" }) => name);
}
