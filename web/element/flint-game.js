import { asBlob, download, readBytes } from "./files.js";
import { GameHost } from "./game-host.js";
import { gameURL, pathInGame } from "./urls.js";

const REFLECTED = ["src", "scene", "seed", "loading", "poster", "paused", "muted", "record"];

/** @param {unknown} value A framework gives "" for an attribute with no value. */
const isOn = (value) => value === "" || Boolean(value);

/** <flint-game>, as a page sees it. flint.d.ts documents each member. */
export class FlintGame extends HTMLElement {
  static observedAttributes = ["src", "scene", "seed", "paused", "muted", "poster", "lang"];
  /** @type {string | undefined} The address of flint.js, if that defined the element. */
  static scriptURL;

  #host = new GameHost(this, FlintGame.scriptURL);
  #record = ({ exact = false } = {}) => this.call("record", { exact });

  get ready() { return this.#host.ready; }

  get src() { return this.getAttribute("src") ?? ""; }
  set src(value) { this.#reflect("src", value); }
  get scene() { return this.getAttribute("scene") ?? ""; }
  set scene(value) { this.#reflect("scene", value); }
  get seed() { return this.getAttribute("seed") ?? ""; }
  set seed(value) { this.#reflect("seed", value); }
  get loading() { return this.getAttribute("loading") ?? ""; }
  set loading(value) { this.#reflect("loading", value); }
  get poster() { return this.getAttribute("poster") ?? ""; }
  set poster(value) { this.#reflect("poster", value); }
  get paused() { return this.hasAttribute("paused"); }
  set paused(value) { this.toggleAttribute("paused", isOn(value)); }
  get muted() { return this.hasAttribute("muted"); }
  set muted(value) { this.toggleAttribute("muted", isOn(value)); }

  /** @returns {(options?: {exact?: boolean}) => Promise<void>} */
  get record() { return this.#record; }
  /** @param {unknown} value React and Vue set a property where there is one, and mean the attribute. */
  set record(value) {
    if (typeof value === "function") this.#record = /** @type {() => Promise<void>} */ (value);
    else this.#reflect("record", value === true ? "" : value);
  }

  /**
   * @param {import("../flint").Scene} scene
   * @param {{reset?: boolean}} [options]
   */
  async loadScene(scene, { reset } = {}) {
    if (typeof scene === "string" && scene) return this.call("loadScene", { scene, reset });
    if (!scene || typeof scene !== "object") throw new TypeError("loadScene takes an id, {url}, {text} or a scene");
    if ("url" in scene) {
      const url = new URL(String(scene.url), document.baseURI);
      return this.#host.call("loadScene", { file: pathInGame(url, gameURL(this.src)), reset }, { url });
    }
    const [text, file] = "text" in scene ? [String(scene.text), scene.file] : [JSON.stringify(scene, null, 2)];
    const bytes = new TextEncoder().encode(text);
    return this.#host.call("loadScene", { file: file ?? "scene.json", reset }, { bytes });
  }

  /**
   * @param {string} name
   * @param {unknown} [data]
   */
  send(name, data = null) { return this.call("send", { name, data }); }
  async restart() { return this.#host.retry(); }
  pause() { return this.call("pause"); }
  resume() { return this.call("resume"); }
  state() { return this.call("state"); }
  board() { return this.call("board"); }

  async step(ticks = 1) {
    if (!Number.isSafeInteger(ticks) || ticks < 0) throw new RangeError(`step takes a count of ticks, not ${ticks}`);
    return this.call("step", { ticks });
  }

  /** @param {string} [slot] */
  save(slot) { return this.call("save", { slot }); }
  /** @param {string} [slot] */
  deleteSave(slot) { return this.call("deleteSave", { slot }); }
  saves() { return this.call("saves"); }
  exportSave() { return this.call("exportSave").then(asBlob); }
  /** @param {string | import("../flint").FileData} [from] */
  load(from = "") { return typeof from === "string" ? this.call("load", { slot: from }) : this.#callWithFile("load", from); }

  recording({ stop = false } = {}) { return this.call("recording", { stop }).then(asBlob); }
  /** @param {import("../flint").FileData} recording */
  replay(recording) { return this.#callWithFile("replay", recording); }

  async downloadRecording(name = "run.flintrec", { stop = false } = {}) {
    download(await this.recording({ stop }), name);
  }

  /**
   * @param {string} name
   * @param {unknown} [args]
   */
  async call(name, args) { return this.#host.call(name, args); }

  inspect(open = true) { return this.#host.inspect(open); }

  /** @param {FocusOptions} [options] */
  focus(options) { this.#host.focus(options); }

  connectedCallback() {
    // A property that was set before the element was defined hides the class's.
    for (const name of REFLECTED.filter((name) => Object.hasOwn(this, name))) {
      const value = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
    this.#host.connect();
  }

  disconnectedCallback() { this.#host.disconnect(); }

  /**
   * @param {string} name
   * @param {string | null} before
   * @param {string | null} value
   */
  attributeChangedCallback(name, before, value) {
    if (before !== value) this.#host.attributeChanged(name, value);
  }

  /**
   * @param {string} name
   * @param {unknown} value
   */
  #reflect(name, value) {
    if (value === undefined || value === null || value === false) this.removeAttribute(name);
    else this.setAttribute(name, String(value));
  }

  /**
   * @param {string} name
   * @param {import("../flint").FileData} file
   */
  async #callWithFile(name, file) {
    return this.#host.call(name, {}, { bytes: await readBytes(name, file) });
  }
}
