import { find, parse } from "./json-parse.js";
import { get, isObject, merge, resolve } from "./values.js";
import { rebase } from "./walk.js";

/** @typedef {import("./types").Place} Place */
/** @typedef {import("./types").Span} Span */

/** What game.json says, as of one moment: the scenes, the prefabs and the data assets. */
export class Game {
  /** @type {Map<string, string>} Files by id. */
  scenes = new Map();
  /** @type {Map<string, Place>} */
  prefabs = new Map();
  /** @type {Map<string, string>} Files by name. */
  data = new Map();
  /** @type {Map<string, any>} */
  #inherited = new Map();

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
    for (const [id, path] of entriesOf(get(converted.get(this.file)?.value ?? this.manifest, "scenes"))) this.scenes.set(id, resolve("", String(path)));
    for (const key of ["data", "strings"]) for (const [name, path] of entriesOf(get(this.manifest, key))) this.data.set(name, resolve("", String(path)));

    const listed = get(this.manifest, "prefabs");
    /** @type {Place} */
    this.prefabList = typeof listed === "string" ? { file: resolve("", listed), path: [] } : { file: this.file, path: ["prefabs"] };
    for (const [name, prefab] of entriesOf(this.span(this.prefabList)?.value)) {
      const { file, path } = this.prefabList;
      if (name !== "$schema" && (typeof prefab === "string" || isObject(prefab))) {
        this.prefabs.set(name, typeof prefab === "string" ? { file: resolve(file, prefab), path: [] } : { file, path: [...path, name] });
      }
    }
  }

  /** @param {string} file */
  root(file) { return this.converted.get(file) ?? this.project.root(file); }

  /** @param {Place} place */
  span({ file, path }) { return find(file === this.file ? this.project.root(file) : this.root(file), path); }

  /**
   * Returns all the components that a prefab gives, with their paths as a file would write them.
   * @param {unknown} name
   * @param {string} file
   * @returns {any}
   */
  inherited(name, file) {
    const place = this.prefabs.get(String(name)), key = `${file}\n${name}`;
    if (place && !this.#inherited.has(key)) {
      this.#inherited.set(key, {}); // so that a cycle ends
      const prefab = this.span(place)?.value, own = rebase(this.forms, JSON.stringify(get(prefab, "components") ?? {}), { kind: "components" }, place.file, file);
      this.#inherited.set(key, merge(this.inherited(get(prefab, "prefab"), file), parse(own).value));
    }
    return this.#inherited.get(key) ?? {};
  }
}

/**
 * @param {any} value
 * @returns {[string, any][]}
 */
const entriesOf = (value) => (isObject(value) ? Object.entries(value) : []);
