const KEY = `flint-demo-edits:${new URL(".", location.href).pathname}`;

/** What the visitor has typed, by file. The game reads it in place of the site's files, also in a later visit. */
export class Edits {
  /** @type {Record<string, string | undefined>} */
  #typed = {};
  /** @type {Record<string, string | undefined>} The last text of each that loaded, so that a broken one blocks no door. */
  #good = {};
  /** @type {Record<string, string | undefined>} What is being tried. */
  #tried = {};
  #game;

  /** @param {import("../../flint").FlintGameElement} game */
  constructor(game) {
    this.#game = game;
    try {
      [this.#typed, this.#good] = JSON.parse(localStorage.getItem(KEY) ?? "[{}, {}]");
    } catch {
      // Where storage is forbidden, edits last for the visit.
    }
    const folder = new URL(".", location.href).pathname;
    const drafts = async (/** @type {string} */ url) => ({ ...this.#good, ...this.#tried })[decodeURIComponent(new URL(url, location.href).pathname.slice(folder.length))];
    Object.assign(game, { drafts });
    // An edit of an earlier visit may not suit today's game.
    game.addEventListener("flint-error", ({ detail }) => {
      if (!detail.fatal || !Object.keys(this.#good).some((file) => detail.message.includes(file))) return;
      this.#good = {};
      game.restart().catch(() => {});
    });
  }

  /** @param {string} file */
  async read(file) {
    const typed = this.#typed[file];
    if (typed !== undefined) return typed;
    const response = await fetch(file.split("/").map(encodeURIComponent).join("/"), { cache: "no-cache" });
    if (!response.ok) throw new Error(`${file}: HTTP ${response.status}`);
    return response.text();
  }

  /**
   * @param {string} file
   * @param {string | undefined} text Undefined goes back to the site's.
   */
  set(file, text) {
    this.#typed[file] = text;
    this.#keep();
  }

  /** @param {string} file */
  isPending(file) { return this.#typed[file] !== this.#good[file]; }

  /**
   * Makes the current scene again, and keeps the story. It throws the faults.
   * @param {string} file
   */
  async apply(file) {
    const tried = (this.#tried = { [file]: this.#typed[file] });
    try {
      await /** @type {any} */ (this.#game).call("reload");
      Object.assign(this.#good, tried);
      this.#keep();
    } finally {
      if (this.#tried === tried) this.#tried = {};
    }
  }

  #keep() {
    try {
      localStorage.setItem(KEY, JSON.stringify([this.#typed, this.#good]));
    } catch {
      // As above, and also when it is full.
    }
  }
}
