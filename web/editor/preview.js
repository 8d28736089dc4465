import { make } from "../element/dom.js";
import { corners, minus, plus, times, toLocal, toWorld } from "./geometry.js";

/** @typedef {import("./types").Point} Point */
/** @typedef {import("./types").Drawn} Drawn */

/** How many numbers the player gives for each entity. */
const STRIDE = 12;

/** The real player, which draws the scene with the unsaved work and plays it. */
export class Preview {
  element = make("flint-game", { paused: "", muted: "" });
  /** @type {import("./geometry.js").Bounds} The part of the world that the game's screen shows. */
  screen = [0, 0, 640, 360];
  screenWidth = 640;
  /** @type {Map<string, {args: unknown, isWaiting: boolean}>} */
  #latest = new Map();
  #hasFailed = false;

  /**
   * @param {URL} manifest
   * @param {(path: string) => Promise<string | null | undefined>} draftOf
   */
  constructor(manifest, draftOf) {
    const folder = new URL(".", manifest).pathname;
    Object.assign(this.element, { src: manifest.href, isEditor: true, drafts: (/** @type {string} */ url) => draftOf(decodeURIComponent(new URL(url, manifest).pathname.slice(folder.length))) });
    this.element.addEventListener("flint-error", ({ detail }) => (this.#hasFailed ||= detail.fatal));
  }

  restart() { this.#hasFailed = true; }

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
    this.#read(scene, /** @type {any} */ (await this.element.call("editor.survey")));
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
    for (let sent; sent !== slot.args;) await this.element.call(name, (sent = slot.args)).catch(() => {});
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
    /** @type {Map<string, import("./types").Item[]>} A file that is included twice has two items for each place. */
    const written = new Map();
    for (const item of scene.items.filter(({ type }) => type === "entity")) {
      const key = `${item.span.order} ${item.file}`;
      written.set(key, [...(written.get(key) ?? []), item]);
    }
    /** @type {(Drawn | undefined)[]} */
    const owners = [];
    files.forEach((file, index) => {
      const [order, parent, x, y, rotation, onScreen, originX, originY, ...box] = numbers.slice(STRIDE * index, STRIDE * (index + 1));
      const scale = onScreen ? 1 / zoom : 1, at = onScreen ? plus(corner, times([x + originX, y + originY], scale)) : /** @type {Point} */ ([x, y]);
      const boxes = box[2] > 0 ? [corners(box[0], box[1], box[2], box[3])] : [], drawn = { index, at, rotation, scale, boxes };
      const item = written.get(`${order} ${file}`)?.shift(), owner = (owners[index] = item ? (item.drawn = drawn) : owners[parent]);
      // A child from a prefab counts as part of its instance.
      if (!item && owner) owner.boxes.push(...boxes.map((points) => points.map((point) => toLocal(owner, toWorld(drawn, point)))));
    });
  }
}
