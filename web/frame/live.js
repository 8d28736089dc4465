// Follows `flint serve`. Built sites do not have this file.

import { fromBase64 } from "../element/files.js";
import { pageIsStale } from "./host-page.js";

/** @typedef {{player: string, fault: string, warnings: string, files: Record<string, string>}} Status */

const RECONNECT_MS = 500;
const SAVE_TIMEOUT_MS = 2000;

/** Brings what is saved into the running game. */
export class Live {
  #build;
  #emit;
  #deliver;
  /** Where a game's state waits in sessionStorage while its page or its player is replaced. */
  #key;
  /** @type {Status | undefined} */
  #status;
  /** @type {"loading" | "ready" | "failed" | "leaving"} */
  #state = "loading";
  #reloads = 0;
  /** The element's calls count up from 0, and the frame has -1. */
  #lastID = -1;
  /** @type {Map<number, (result: any) => void>} */
  #unanswered = new Map();

  /**
   * @param {import("../types").Build} build
   * @param {import("../types").Options} options
   * @param {import("../types").Emit} emit
   * @param {(call: import("../types").Call) => void} deliver
   */
  constructor(build, options, emit, deliver) {
    this.#build = build;
    this.#emit = emit;
    this.#deliver = deliver;
    this.#key = `flint-live ${options.src} ${options.scene}`;
    emit("live", {});
    explainRefusals();
    this.#resume();
    /** @type {Promise<void>} Resolves once the server has sent its status, so that no later save is missed. */
    this.connected = new Promise((resolve) => this.#connect(resolve));
  }

  /** Notes that the game has stopped. If it never started, returns the server's fault, which says best why. */
  fail() {
    const started = this.#state !== "loading";
    if (this.#state !== "leaving") this.#state = "failed";
    return started ? "" : this.#status?.fault;
  }

  /**
   * Hears a message of the player's, and reports whether to keep it from the element.
   * @param {string} type
   * @param {any} detail
   */
  intercept(type, detail) {
    if (type === "ready" && this.#state === "loading") this.#state = "ready";
    // A reload that fails would only repeat the server's fault.
    if (type === "error") return this.#reloads > 0 && Boolean(this.#status?.fault);
    if (type !== "reply") return false;
    this.#unanswered.get(detail.id)?.(detail.result);
    return this.#unanswered.delete(detail.id);
  }

  /**
   * A browser opens only six HTTP connections to a host, for all its tabs. A WebSocket is not one of them.
   * @param {() => void} settled
   */
  #connect(settled) {
    const socket = new WebSocket(new URL("flint/live", location.href).href.replace("http", "ws"));
    socket.onmessage = ({ data }) => {
      this.#update(JSON.parse(data));
      settled();
    };
    socket.onclose = () => {
      settled();
      setTimeout(() => this.#connect(settled), RECONNECT_MS);
    };
  }

  /** @param {Status} status */
  #update(status) {
    if (this.#state === "leaving") return;
    const { player, fault, warnings, files } = status;
    const before = this.#status ?? { files, fault: "" };
    const changed = new Set(Object.keys({ ...before.files, ...files }).filter((name) => before.files[name] !== files[name]));
    this.#status = status;
    this.#emit("warnings", { text: warnings });
    if (pageIsStale(changed, files)) return this.#leave(() => parent.location.reload());
    if (player !== this.#build.player) return this.#leave(() => this.#emit("restart", {}));
    if (changed.size === 0 && fault === before.fault) return;
    if (this.#state === "failed" && (!fault || changed.size > 0)) return this.#leave(() => this.#emit("restart", {}));
    this.#emit("fault", { message: fault });
    if (fault) this.#emit("error", { message: fault, fatal: false });
    // The fault may be in a file that this scene does not need.
    if (changed.size > 0) this.#reload();
  }

  async #reload(early = false) {
    this.#reloads++;
    await this.#call("reload", early);
    this.#reloads--;
  }

  /**
   * Puts the game's state by for the next frame, and ends this one.
   * @param {() => void} end
   */
  async #leave(end) {
    const running = this.#state === "ready";
    this.#state = "leaving";
    const save = running && await Promise.race([this.#call("exportSave"), new Promise((resolve) => setTimeout(resolve, SAVE_TIMEOUT_MS))]);
    try {
      if (save) sessionStorage.setItem(this.#key, save.file);
    } catch {
      // With no room or no storage, the game starts from its beginning.
    }
    end();
  }

  /** Goes on from where the last frame left off. A state that no longer fits is refused, and the game starts anew. */
  #resume() {
    try {
      const file = sessionStorage.getItem(this.#key);
      if (!file) return;
      sessionStorage.removeItem(this.#key);
      this.#call("load", true, fromBase64(file));
      this.#reload(true);
    } catch {
      // With no storage, nothing was put by.
    }
  }

  /**
   * Resolves with a call's result, or with undefined if it fails.
   * @param {string} name
   * @param {boolean} [early]
   * @param {Uint8Array} [bytes]
   * @returns {Promise<any>}
   */
  #call(name, early = false, bytes) {
    return new Promise((resolve) => {
      this.#unanswered.set(--this.#lastID, resolve);
      this.#deliver({ id: this.#lastID, name, args: "{}", early, bytes });
    });
  }
}

/** The server answers a file that it cannot convert with its fault, of which the player would tell only the status. */
function explainRefusals() {
  const plainFetch = globalThis.fetch.bind(globalThis);
  globalThis.fetch = async (input, init) => {
    const response = await plainFetch(input, init);
    if (response.status === 403) throw new Error((await response.text()).trim());
    return response;
  };
}
