import { Game } from "./game.js";
import { figureOf, plus, toWorld } from "./geometry.js";
import { ownPlace } from "./commands.js";
import { parse } from "./json-parse.js";
import { Preview } from "./preview.js";
import { Scene } from "./scene.js";
import { get } from "./values.js";

/** @typedef {import("./types").Item} Item */
/** @typedef {import("./types").Fault & {isWarning?: boolean}} Fault */
/** @typedef {{type: "scene" | "game" | "prefab" | "data", name?: string}} Page What the forms show while no entity is selected. */

/** @type {(item: Item | undefined) => boolean} */
const hasPlace = (item) => item !== undefined && (Boolean(get(item.components, "Transform")) || hasPlace(item.parent));

const POLL_MS = 500;
const FAULT = /^(.+?)(?::(\d+):(\d+))?: (?:([^\s:]+): )?(.*)$/;

/**
 * What is being edited and what is selected. The panels follow its events:
 * "scene" when the files have changed, "drawn" when the player has, "select", "faults", "play" and "notice".
 */
export class Editor extends EventTarget {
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
  #converted = new Map();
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
      this.#needsReload ||= /** @type {CustomEvent<string[]>} */ (event).detail.some((path) => !this.scene.files.has(path));
      this.#rebuild(this.scene.id);
    });
  }

  start() {
    this.#rebuild(this.scene.id);
    this.#watch();
  }

  /** Resolves once the player shows every edit so far. */
  get settled() { return this.#refreshing ?? Promise.resolve(); }

  /**
   * Makes one step of the history, and selects the ids that the work returns. It says why if that fails.
   * @param {() => string[] | void} work
   */
  edit(work) {
    try {
      let ids;
      this.project.edit(() => void (ids = work()));
      if (ids) this.select(/** @type {string[]} */ (ids).flatMap((id) => this.scene.byID.get(id) ?? []));
      this.notify("");
      return true;
    } catch (cause) {
      this.notify(/** @type {Error} */ (cause).message);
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
  notify(text) { this.dispatchEvent(new CustomEvent("notice", { detail: text })); }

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
  #send(type) { this.dispatchEvent(new Event(type)); }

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
      const { x, y, rotation } = ownPlace(item), above = item.parent?.drawn, was = isAlike ? old.byID.get(item.id)?.drawn : undefined;
      const at = above ? toWorld(above, [x, y]) : plus([x, y], item.shift);
      item.drawn = item.ui || get(item.components, "Anchor") ? was : { index: -1, boxes: [], scale: 1, ...was, at, rotation: rotation + (above?.rotation ?? 0) };
    }
    this.selection = this.selection.flatMap((item) => this.scene.byID.get(item.id) ?? []);
    this.#measure();
    this.#send("scene");
  }

  #measure() {
    const figures = this.scene.items.flatMap((item) => (item.drawn ? figureOf(item, item.drawn) : []));
    // An entity of pure logic is nowhere, and is reached by the tree.
    this.figures = figures.filter(({ item, outlines }) => outlines.length > 0 || hasPlace(item));
  }

  /** Edits that come meanwhile make one more round. */
  async #refresh() {
    await Promise.resolve(); // so that it ends only after #refreshing is set
    while (this.#isStale) {
      this.#isStale = false;
      this.preview.element.ariaBusy = "true";
      const reload = this.#needsReload, checked = this.backend.check?.(this.project.drafts).catch(() => undefined);
      /** @type {Fault[]} */
      let faults = [];
      try {
        this.#needsReload = false;
        await this.#convert(reload);
        if (this.isPlaying) await this.preview.element.call("reload");
        else await this.preview.open(this.scene, reload);
      } catch (cause) {
        this.#needsReload ||= reload;
        faults = /** @type {Error} */ (cause).message.split("\n").map((text) => {
          const [, file = "", line = 0, column = 0, path = "", message = text] = FAULT.exec(text) ?? [];
          return { file, line: Number(line), column: Number(column), path, message };
        });
      }
      if (this.#isStale) continue;
      this.#measure();
      this.#send("drawn");
      const report = await checked;
      // What only the player found, as in an overlay that names the level beneath it, keeps the scene from being drawn.
      this.faults = report?.faults?.length ? report.faults : [
        ...faults.map((fault) => (report ? { ...fault, isWarning: true, message: `this scene cannot be drawn by itself: ${fault.message}` } : fault)),
        ...(report?.warnings ?? []).map((fault) => ({ ...fault, isWarning: true })),
      ];
      this.#send("faults");
    }
    this.#refreshing = undefined;
    this.preview.element.ariaBusy = "false";
  }

  /**
   * Fetches the maps in the scene as the player reads them.
   * @param {boolean} afresh
   */
  async #convert(afresh) {
    if (afresh) this.#converted.clear();
    for (;;) {
      const isMap = (/** @type {string} */ file) => file && (!/\.json$/i.test(file) || get(this.project.root(file)?.value, "tiledversion"));
      const wanted = [...(get(this.game.manifest, "ldtk") ? [this.game.file] : []), ...[...this.scene.files].filter(isMap)].find((file) => !this.#converted.has(file));
      if (!wanted) return;
      this.#converted.set(wanted, await this.backend.convert(wanted, this.project.drafts).then((text) => parse(text), () => undefined));
      this.#read(this.scene.id);
    }
  }

  /** @param {string} path */
  async #draftOf(path) {
    const file = path === "game.json" ? this.game.file : path, { drafts } = this.project;
    if (!Object.hasOwn(drafts, file)) return undefined;
    return file === this.game.file && get(this.game.manifest, "ldtk") ? this.backend.convert(file, drafts) : drafts[file];
  }

  async #watch() {
    for (let code = this.project.listing.code; ; await new Promise((resolve) => setTimeout(resolve, POLL_MS))) {
      const wasOffline = this.isOffline, changed = await this.project.sync().catch(() => undefined);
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
}
