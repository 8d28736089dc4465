import { decode, encode } from "./encoding.js";
import { parse } from "./json-parse.js";

/**
 * @typedef {object} File
 * @property {string | null} text Null if it does not exist.
 * @property {string | null} saved What the disk has.
 * @property {string} version The server's name for that.
 * @property {string} [stamp]
 * @property {import("./encoding.js").Encoding} encoding
 * @property {string} [locked] Why it cannot be edited.
 * @property {{text: string, root?: import("./types").Span, fault?: string}} [parsed]
 */
/** @typedef {{path: string, at: number, before: string | null, after: string | null}} Change The part of a text that differs. */

const MAX_STEPS = 1000;

/** The game's JSON files, with the unsaved work and its history. It sends "change" with the paths, and "status". */
export class Project extends EventTarget {
  /** @type {Map<string, File>} */
  files = new Map();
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

  get canUndo() { return this.#done.length > 0; }
  get canRedo() { return this.#undone.length > 0; }
  get #key() { return `flint-editor:${this.listing.folder}`; }

  /** @returns {import("./types").Drafts} */
  get drafts() {
    return Object.fromEntries([...this.files].filter(([, file]) => file.text !== file.saved).map(([path, { text }]) => [path, text]));
  }

  async open() {
    this.listing = await this.#backend.list();
    /** @type {Record<string, File>} */
    const kept = JSON.parse(localStorage.getItem(this.#key) ?? "{}");
    for (const [path, file] of Object.entries(kept)) this.files.set(path, file);
    await this.sync();
  }

  /** @param {string} path */
  text(path) { return this.files.get(path)?.text ?? ""; }

  /**
   * Returns a file's JSON, or undefined if it is missing or broken.
   * @param {string} path
   */
  root(path) {
    const file = this.files.get(path);
    if (!file || file.text === null) return undefined;
    if (file.parsed?.text !== file.text) {
      try {
        file.parsed = { text: file.text, root: parse(file.text) };
      } catch (cause) {
        file.parsed = { text: file.text, fault: /** @type {Error} */ (cause).message };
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
    const before = (this.#before = new Map());
    try {
      work();
      for (const path of before.keys()) if (this.#file(path).text !== this.#file(path).saved && !this.root(path)) throw new Error(`That would break ${path}.`);
    } catch (cause) {
      for (const [path, text] of before) this.#file(path).text = text;
      throw cause;
    } finally {
      this.#before = undefined;
    }
    const changes = [...before].filter(([path, text]) => text !== this.#file(path).text).map(([path, text]) => difference(path, text, this.#file(path).text));
    if (changes.length === 0) return;
    this.#done = [...this.#done.slice(1 - MAX_STEPS), changes];
    this.#undone = [];
    this.#changed(changes.map(({ path }) => path));
  }

  undo() { this.#travel(this.#done, this.#undone); }
  redo() { this.#travel(this.#undone, this.#done); }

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
      const old = this.listing.files, { files } = (this.listing = await this.#backend.list());
      const paths = new Set([...Object.keys(files), ...this.files.keys()]), isJSON = /\.json$/i;
      const stale = [...paths].filter((path) => isJSON.test(path) && this.files.get(path)?.stamp !== (files[path] ?? ""));
      const read = await Promise.all(stale.map((path) => this.#backend.read(path).catch(() => undefined)));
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
    this.#turn = result.catch(() => {});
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
    /** @type {Partial<File>} */
    const theirs = { version, locked: undefined, saved: null };
    try {
      const { text = null, encoding = file.encoding } = bytes ? decode(bytes) : {};
      Object.assign(theirs, { saved: text, encoding });
    } catch {
      Object.assign(theirs, { saved: "", locked: "it is neither UTF-8 nor UTF-16" });
    }
    const keep = file.text !== file.saved && file.text !== theirs.saved && (await this.#keepsMine(path));
    Object.assign(file, theirs);
    // As a step of the history, it leaves the earlier steps good, and what it replaced within reach.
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
    const unsaved = Object.keys(this.drafts).map((path) => [path, { ...this.#file(path), parsed: undefined, stamp: undefined }]);
    try {
      localStorage.removeItem(this.#key);
      if (unsaved.length > 0) localStorage.setItem(this.#key, JSON.stringify(Object.fromEntries(unsaved)));
      this.isKept = true;
    } catch {
      this.isKept = false;
    }
    this.dispatchEvent(new Event("status"));
  }
}

/**
 * @param {string} path
 * @param {string | null} before
 * @param {string | null} after
 * @returns {Change}
 */
function difference(path, before, after) {
  if (before === null || after === null) return { path, at: 0, before, after };
  const most = Math.min(before.length, after.length);
  let at = 0, tail = 0;
  while (at < most && before[at] === after[at]) at++;
  while (tail < most - at && before[before.length - 1 - tail] === after[after.length - 1 - tail]) tail++;
  // A slice would keep its whole text alive.
  return structuredClone({ path, at, before: before.slice(at, before.length - tail), after: after.slice(at, after.length - tail) });
}
