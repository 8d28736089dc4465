// Writes one field of a subject, by the rules of prefabs. Each function is called inside one Project.edit.

import { remove, set } from "./json-edit.js";
import { Raw } from "./json-format.js";
import { get, merge } from "./values.js";
import { formAt, rebase } from "./walk.js";

/** @typedef {import("./types").Subject} Subject */
/** @typedef {import("./types").Path} Path */
/** @typedef {import("./game.js").Game} Game */

/**
 * The components of an entity, as a form edits them.
 * @param {Game} game
 * @param {import("./types").Place & Partial<import("./types").Item>} entity An item or a prefab.
 * @returns {Subject}
 */
export function subjectOf(game, entity) {
  const { file, path, readOnly } = entity, value = (entity.span ?? game.span(entity))?.value, prefab = get(value, "prefab");
  const item = entity.span && /** @type {import("./types").Item} */ (entity);
  return { file, path: [...path, "components"], own: get(value, "components"), inherited: game.inherited(prefab, file), prefab, readOnly, item };
}

/**
 * @param {Game} game
 * @param {Subject} subject
 * @param {Path} path
 * @param {(text: string, path: Path) => string} change
 */
function write(game, subject, path, change) {
  if (subject.readOnly) throw new Error(`${subject.file} is a level from another editor. It is shown here, and edited there.`);
  game.project.update(subject.file, (text) => {
    // A list replaces its prefab's, so a change inside one needs all of it.
    const at = path.findIndex((step) => typeof step === "number"), list = path.slice(0, at);
    if (at >= 0 && get(subject.own, ...list) === undefined) text = set(text, 0, [...subject.path, ...list], get(subject.inherited, ...list) ?? []);
    return change(text, [...subject.path, ...path]);
  });
}

/**
 * @param {Game} game
 * @param {Subject} subject
 * @param {Path} path
 * @param {any} value
 */
export function setField(game, subject, path, value) {
  write(game, subject, path, (text, whole) => set(text, 0, whole, value));
  // A Collider is refused if it has the sizes of another shape.
  const sizes = /** @type {Record<string, object>} */ ({ box: { width: 16, height: 16 }, circle: { radius: 8 }, polygon: { points: [[0, -8], [8, 8], [-8, 8]] } });
  const [component, field] = path.slice(-2), owner = path.slice(0, -1);
  if (component !== "Collider" || field !== "shape" || !sizes[value] || value === get(merge(subject.inherited, subject.own), ...path)) return;
  for (const size of ["width", "height", "radius", "points"]) {
    const fresh = value === get(subject.inherited, ...path) ? undefined : get(sizes[value], size);
    write(game, subject, [...owner, size], (text, whole) => (fresh ? set(text, 0, whole, fresh) : remove(text, 0, whole)));
  }
}

/**
 * Goes back to the prefab's value, or else to the default.
 * @param {Game} game
 * @param {Subject} subject
 * @param {Path} path
 */
export function revertField(game, subject, path) {
  write(game, subject, path, (text, whole) => {
    text = remove(text, 0, whole);
    // An override with nothing left in it says nothing.
    for (let n = path.length - 1; n > 0 && typeof path[n] === "string"; n--) {
      const outer = path.slice(0, n);
      if (get(subject.inherited, ...outer) === undefined || Object.keys(get(subject.own, ...outer) ?? {}).length !== 1) break;
      text = remove(text, 0, [...subject.path, ...outer]);
    }
    return text;
  });
}

/**
 * Takes away a component, a firing or an entry, also one that the prefab gives.
 * @param {Game} game
 * @param {Subject} subject
 * @param {Path} path
 */
export function removeField(game, subject, path) {
  const isInherited = path.every((step) => typeof step === "string") && get(subject.inherited, ...path) !== undefined;
  write(game, subject, path, (text, whole) => (isInherited ? set(text, 0, whole, null) : remove(text, 0, whole)));
}

/**
 * Makes a value the prefab's, so that every instance has it.
 * @param {Game} game
 * @param {Subject} subject
 * @param {Path} path
 */
export function moveToPrefab(game, subject, path) {
  const place = game.prefabs.get(subject.prefab ?? "");
  if (!place) return;
  const form = path.reduce((/** @type {import("./types").Form | undefined} */ outer, step) => formAt(game.forms, outer, step), { kind: "components" });
  const text = rebase(game.forms, JSON.stringify(get(subject.own, ...path)), form ?? { kind: "json" }, subject.file, place.file);
  const value = JSON.parse(text), prefab = subjectOf(game, place);
  write(game, prefab, path, (rest, whole) => set(rest, 0, whole, typeof value === "object" ? merge(get(prefab.own, ...path), value) : new Raw(text)));
  revertField(game, { ...subject, inherited: merge(subject.inherited, path.reduceRight((inner, key) => ({ [key]: inner }), value)) }, path);
}
