// Plain JSON values and file paths, by Flint's rules.

/** @typedef {import("./types").Point} Point */

/** @param {any} value */
export const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/**
 * Returns the key as the object spells it.
 * @param {any} object
 * @param {string | number} key
 */
function keyIn(object, key) {
  return Object.hasOwn(object, key) ? key : Object.keys(object).find((own) => own.toLowerCase() === String(key).toLowerCase());
}

/**
 * Follows keys in any letter case.
 * @param {any} value
 * @param {import("./types").Path} path
 */
export function get(value, ...path) {
  for (const step of path) {
    const key = typeof value === "object" && value !== null ? keyIn(value, step) : undefined;
    value = key === undefined ? undefined : value[key];
  }
  return value;
}

/**
 * Writes a value over an inherited one: objects merge, null removes, and a new shape drops the sizes.
 * @param {any} base
 * @param {any} over
 * @returns {any}
 */
export function merge(base, over) {
  if (over === undefined) return base;
  if (!isObject(over) || !isObject(base)) return over;
  const result = Object.assign(Object.create(null), base), shape = get(over, "shape");
  if (shape && shape !== get(base, "shape")) for (const size of ["width", "height", "radius", "points"]) delete result[keyIn(result, size) ?? size];
  for (const [key, value] of Object.entries(over)) {
    const own = keyIn(result, key) ?? key;
    if (value === null) delete result[own];
    else result[own] = merge(result[own], value);
  }
  return result;
}

/**
 * An expression counts as the fallback.
 * @param {any} value
 */
export const numberOf = (value, fallback = 0) => (value !== null && value !== "" && Number.isFinite(Number(value)) ? Number(value) : fallback);

/**
 * @param {any} value
 * @returns {Point}
 */
export const pointOf = (value) => [numberOf(get(value, 0) ?? get(value, "x")), numberOf(get(value, 1) ?? get(value, "y"))];

/** @param {any} value */
export const listOf = (value) => (Array.isArray(value) ? value : []);

/** @param {number} number Keeps dust from arithmetic out of a file. */
export const tidy = (number) => Math.round(number * 100) / 100 + 0;

/**
 * The path from the game's folder of one that a file names.
 * @param {string} file
 * @param {string} path
 */
export function resolve(file, path) {
  const parts = file.split("/").slice(0, -1);
  for (const part of path.split(/[/\\]/)) {
    if (part === "..") parts.pop();
    else if (part && part !== ".") parts.push(part);
  }
  return parts.join("/");
}

/**
 * The inverse of resolve.
 * @param {string} file
 * @param {string} path
 */
export function relative(file, path) {
  const from = file.split("/").slice(0, -1), to = path.split("/");
  let shared = 0;
  while (shared < from.length && shared < to.length - 1 && from[shared] === to[shared]) shared++;
  return "../".repeat(from.length - shared) + to.slice(shared).join("/");
}

/** @param {string} path */
export const stem = (path) => path.replace(/^.*\/|\.[^./]*$/g, "");

/**
 * @param {string} wanted
 * @param {(name: string) => boolean} isTaken
 */
export function freeName(wanted, isTaken) {
  let name = wanted;
  for (let n = 2; isTaken(name); n++) name = wanted.replace(/\d+$/, "") + n;
  return name;
}
