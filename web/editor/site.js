import { download } from "../element/files.js";
import { zip } from "./zip.js";

/**
 * The files of a game on a static site, beside the editor's page. The work stays in the browser until it is downloaded.
 * @typedef {import("./types").Backend} Backend
 * @implements {Backend}
 */
export class Site {
  base = new URL(".", location.href);
  /** @type {Promise<{files: string[], forms: import("./types").Forms}>} */
  #listing;

  /** @param {string} listing The address of what internal/tool/gensite says of the game. */
  constructor(listing) {
    this.#listing = this.#fetch(listing).then((response) => response.json());
  }

  /** @param {string} path */
  async #fetch(path) {
    const response = await fetch(new URL(path.split("/").map(encodeURIComponent).join("/"), this.base), { cache: "no-cache" });
    if (!response.ok) throw new Error(`${path}: HTTP ${response.status}`);
    return response;
  }

  async list() {
    const files = Object.fromEntries((await this.#listing).files.map((path) => [path, "site"]));
    return { folder: this.base.pathname, manifest: "game.json", writable: false, files, code: "" };
  }

  /** @param {string} path */
  async read(path) {
    if (!(await this.#listing).files.includes(path)) return { bytes: null, version: "none" };
    return { bytes: new Uint8Array(await (await this.#fetch(path)).arrayBuffer()), version: "site" };
  }

  /** @type {Backend["write"]} */
  async write(path) { throw new Error(`${path}: a static site cannot be written to`); }

  async forms() { return (await this.#listing).forms; }

  /** @param {string} path A built site has its maps as scenes already. */
  async convert(path) { return (await this.#fetch(path)).text(); }

  /** @param {import("./types").Drafts} drafts */
  async download(drafts) {
    const paths = [...new Set([...(await this.#listing).files, ...Object.keys(drafts)])].filter((path) => drafts[path] !== null);
    const files = await Promise.all(paths.map(async (path) => {
      const draft = drafts[path];
      return { path, bytes: typeof draft === "string" ? new TextEncoder().encode(draft) : (await this.read(path)).bytes ?? new Uint8Array() };
    }));
    download(await zip(files), "game.zip");
  }
}
