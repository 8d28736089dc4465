/**
 * The files of a game under 'flint edit'.
 * @typedef {import("./types").Backend} Backend
 * @implements {Backend}
 */
export class Server {
  base = new URL("/", location.href);

  /**
   * @param {string} address
   * @param {RequestInit} [options]
   * @param {number} [expected] A status that is no failure.
   */
  async #ask(address, options, expected) {
    const response = await fetch(`/flint/editor/${address}`, options).catch(() => {
      throw new Error("The server of 'flint edit' does not answer. Your work is kept in this browser until it is back.");
    });
    if (!response.ok && response.status !== expected) throw new Error((await response.text()).trim());
    return response;
  }

  /** @param {object} question */
  async #answer(question) {
    return (await this.#ask("check", { method: "POST", body: JSON.stringify(question) })).json();
  }

  async list() { return (await this.#ask("files")).json(); }

  /** @param {string} path */
  async read(path) {
    const response = await this.#ask(`file?path=${encodeURIComponent(path)}`, {}, 404);
    return { bytes: response.ok ? new Uint8Array(await response.arrayBuffer()) : null, version: response.headers.get("Flint-Version") ?? "none" };
  }

  /** @type {Backend["write"]} */
  async write(path, bytes, version) {
    const options = { method: bytes ? "PUT" : "DELETE", body: /** @type {BodyInit | null} */ (bytes), headers: { "Flint-Version": version } };
    return (await this.#ask(`file?path=${encodeURIComponent(path)}`, options, 409)).headers.get("Flint-Version") ?? undefined;
  }

  async forms() { return (await this.#answer({ want: "forms" })).forms; }

  /** @type {Backend["convert"]} */
  async convert(file, drafts) { return (await this.#answer({ want: "file", file, drafts })).text; }

  /** @param {import("./types").Drafts} drafts */
  check(drafts) { return this.#answer({ drafts }); }
}
