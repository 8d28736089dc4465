import { make } from "./dom.js";

/** @typedef {import("../types").FrameMessage} FrameMessage */
/** @typedef {import("../types").Call} Call */
/** @typedef {Call & {url?: URL, resolve(value: unknown): void, reject(cause: Error): void}} PendingCall */

// A frame posts its hello before its load event, but the two travel separately.
const HELLO_TIMEOUT_MS = 3000;
const FILE_TIMEOUT_MS = 30_000;

/** One run of one game: its frame, its `ready` promise and the calls made to it. */
export class Run {
  /** @type {"new" | "loading" | "ready" | "failed"} */
  state = "new";
  /** @type {HTMLIFrameElement | undefined} */
  frame;
  /** @type {MessagePort | undefined} */
  #port;
  /** @type {Error | undefined} */
  #cause;
  /** Aborted when the run ends, which removes every listener. */
  #lifetime = new AbortController();
  /** @type {PendingCall[]} Calls not yet posted, in order. */
  #outbox = [];
  /** @type {Map<number, PendingCall>} */
  #unanswered = new Map();
  #lastID = 0;
  /** @type {AbortController | undefined} The scene that this page is fetching. */
  #fetching;
  /** @type {{resolve(): void, reject(cause: Error): void}} */
  #settle = { resolve() {}, reject() {} };
  #listener;

  /** @param {(message: FrameMessage) => void} listener */
  constructor(listener) {
    this.#listener = listener;
    /** @type {Promise<void>} */
    this.ready = new Promise((resolve, reject) => (this.#settle = { resolve, reject }));
    // A page may listen for flint-error instead, and never look at the promise.
    this.ready.catch(() => {});
  }

  get signal() {
    return this.#lifetime.signal;
  }

  /**
   * Puts a frame in `parent`, trying each of `addresses` until one answers.
   * @param {ShadowRoot} parent
   * @param {URL[]} addresses
   * @param {import("../types").Options} options
   */
  open(parent, [address, ...others], options) {
    this.state = "loading";
    // A browser without the keyboard map would warn of its name.
    const frame = make("iframe", { title: "Game", allow: "autoplay; fullscreen; gamepad" + ("keyboard" in navigator ? "; keyboard-map" : "") });
    const named = address.origin + address.pathname;
    frame.src = address.href;
    this.frame?.remove();
    this.frame = frame;

    /** @param {string} message */
    const giveUp = (message) => {
      if (!this.#port && this.state !== "failed" && this.frame === frame) this.#listener({ type: "error", detail: { message, fatal: true } });
    };
    addEventListener("message", (event) => {
      if (event.source !== frame.contentWindow || event.data?.flint !== "hello") return;
      if (event.origin === "null") return giveUp(`${named} is served in a sandbox without allow-same-origin, in which the game cannot read its files.`);
      if (event.origin !== address.origin) {
        return giveUp(`${named} was redirected to ${event.origin}, and a game is played only from the origin that src names. Put the new address in src.`);
      }
      if (this.#port) return this.#listener({ type: "restart", detail: {} });
      const { port1, port2 } = new MessageChannel();
      this.#port = port1;
      port1.onmessage = ({ data }) => this.#receive(data);
      frame.contentWindow?.postMessage({ flint: "start", options }, address.origin, [port2]);
      this.#flush();
    }, { signal: this.signal });

    const timeOut = () => {
      if (this.#port || this.state === "failed") return;
      if (others.length > 0) return this.open(parent, others, options);
      giveUp(`${options.src}: no Flint player answered at ${named}. src must be the game.json of a site made by 'flint build', ` +
        "this page must be allowed to frame it, and any sandbox around it needs allow-scripts and allow-same-origin.");
    };
    const stalled = `${named}, or a script that it names under ${new URL("flint/", address)}, did not arrive within 30 seconds.`;
    setTimeout(() => giveUp(stalled), FILE_TIMEOUT_MS);
    frame.addEventListener("load", () => setTimeout(timeOut, HELLO_TIMEOUT_MS), { once: true });
    // Last in the tab order, so that one Tab leaves the element.
    parent.append(frame);
  }

  /**
   * @param {string} name
   * @param {unknown} [args]
   * @param {{bytes?: Uint8Array, url?: URL}} [scene]
   * @returns {Promise<any>}
   */
  call(name, args = {}, scene = {}) {
    return new Promise((resolve, reject) => {
      if (this.#cause) throw this.#cause;
      const early = this.state !== "ready";
      const call = { id: ++this.#lastID, name, args: JSON.stringify(args), early, ...scene, resolve, reject };
      this.#unanswered.set(call.id, call);
      this.#outbox.push(call);
      if (name === "loadScene" && !early) this.#fetching?.abort(new Error("cancelled by a newer loadScene"));
      this.#flush();
    });
  }

  /** @param {Error} cause What `ready` and all calls, pending and later, are rejected with. */
  fail(cause) {
    this.state = "failed";
    this.#cause ??= cause;
    this.#fetching?.abort(cause);
    this.#settle.reject(cause);
    for (const call of this.#unanswered.values()) call.reject(cause);
    this.#unanswered.clear();
    this.#outbox = [];
  }

  /** Frees the frame, and with it the game's memory. */
  close() {
    this.#lifetime.abort();
    this.#port?.close();
    this.frame?.remove();
    this.frame = this.#port = undefined;
  }

  #flush() {
    while (this.#port && this.#outbox.length > 0) {
      const call = this.#outbox[0];
      if (this.#fetching && (call.early || call.name === "step" || call.name === "loadScene")) return;
      this.#outbox.shift();
      if (call.url) this.#fetchScene(call, call.url);
      else this.#post(call);
    }
  }

  /** @param {Call} call */
  #post({ id, name, args, early, bytes }) {
    this.#port?.postMessage({ id, name, args, early, bytes });
  }

  /**
   * @param {PendingCall} call
   * @param {URL} url
   */
  async #fetchScene(call, url) {
    const { signal } = (this.#fetching = new AbortController());
    const stalled = new AbortController();
    setTimeout(() => stalled.abort(new Error("it did not arrive within 30 seconds")), FILE_TIMEOUT_MS);
    try {
      const response = await fetch(url, { signal: AbortSignal.any([signal, stalled.signal]), cache: "no-cache" });
      if (!response.ok) throw new Error(`HTTP ${response.status}`);
      this.#post({ ...call, bytes: new Uint8Array(await response.arrayBuffer()) });
    } catch (cause) {
      const message = `${url}: ${/** @type {Error} */ (cause).message}`;
      this.#receive({ type: "reply", detail: { id: call.id, error: message } });
      if (!signal.aborted) this.#listener({ type: "error", detail: { message, fatal: false } });
    }
    this.#fetching = undefined;
    this.#flush();
  }

  /** @param {FrameMessage} message */
  #receive(message) {
    if (this.signal.aborted) return;
    if (message.type === "reply") {
      const { id, error, result } = message.detail;
      const call = this.#unanswered.get(id);
      this.#unanswered.delete(id);
      if (error) call?.reject(new Error(error));
      else call?.resolve(result);
      return;
    }
    if (message.type === "ready") {
      this.state = "ready";
      this.#settle.resolve();
    }
    this.#listener(message);
  }
}
