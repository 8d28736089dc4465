// <flint-game> shows a Flint game in any page. The game runs in a frame served
// from its own site, so its host needs no CORS header, and removing the frame
// frees its memory. This file uses no inline style and no markup strings, so
// that it works under a strict Content Security Policy.

(() => {
  "use strict";
  if (customElements.get("flint-game")) return;

  /** @typedef {import("./types").FrameMessage} FrameMessage */
  /** @typedef {import("./types").Call} Call */
  /** @typedef {Call & {url?: URL, resolve(value: unknown): void, reject(cause: Error): void}} PendingCall */

  const FRAME_FILE = "flint-frame.html";
  // A frame greets us before its load event, but the two travel separately.
  const GREETING_GRACE_MS = 3000;
  const MAX_FILE_BYTES = 64 << 20;
  const scriptURL = /** @type {HTMLScriptElement | null} */ (document.currentScript)?.src;

  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`
    :host { display: block; position: relative; width: 100%; aspect-ratio: var(--flint-aspect, 16 / 9);
      overflow: hidden; isolation: isolate; background: #14161c; color: #fff; font: 14px/1.4 system-ui, sans-serif }
    :host([hidden]), [hidden] { display: none !important }
    iframe { position: absolute; top: 0; left: 0; border: 0; transform-origin: 0 0;
      width: calc(100% * var(--zoom, 1)); height: calc(100% * var(--zoom, 1)); scale: calc(1 / var(--zoom, 1)) }
    button { font: inherit; color: inherit; cursor: pointer; border: 0; border-radius: 6px; background: #000a }
    [part] { position: absolute; z-index: 1; box-sizing: border-box }
    [part=progress], [part=play] { top: 50%; left: 50%; translate: -50% -50% }
    [part=progress] { width: min(50%, 260px); accent-color: #f0a43c }
    [part=play] { padding: .7em 1.6em; font-size: 1.3em; background: #f0a43c; color: #14161c }
    [part=hint] { bottom: 8px; left: 50%; translate: -50%; padding: .25em .9em; border-radius: 1em;
      background: #000b; pointer-events: none; white-space: nowrap }
    [part=fullscreen] { top: 6px; right: 6px; width: 32px; height: 32px; padding: 6px; opacity: .6 }
    [part=inspect] { top: 6px; right: 44px; height: 32px; padding: 0 10px; opacity: .6 }
    :is([part=fullscreen], [part=inspect]):is(:hover, :focus-visible) { opacity: 1 }
    svg { display: block; fill: none; stroke: currentColor; stroke-width: 2 }
    [part=error] { inset: auto 0 0; max-height: 100%; overflow: auto; display: flex; gap: 12px; align-items: start;
      padding: 12px; background: #2b1115; border-top: 2px solid #f0616d }
    [part=error].fatal { top: 0 }
    [part=error] button { padding: .3em .8em; background: #fff2 }
    pre { flex: 1; margin: 0; white-space: pre-wrap; overflow-wrap: anywhere; font: 13px/1.5 ui-monospace, monospace }
  `);

  /**
   * @template {keyof HTMLElementTagNameMap} Tag
   * @param {Tag} tag
   * @param {Record<string, string>} [attributes]
   * @param {(Node | string)[]} children
   */
  function make(tag, attributes = {}, ...children) {
    const element = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    element.append(...children);
    return element;
  }

  function fullscreenIcon() {
    const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
    const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
    svg.setAttribute("viewBox", "0 0 20 20");
    path.setAttribute("d", "M2 7V2h5M13 2h5v5M18 13v5h-5M7 18H2v-5");
    svg.append(path);
    return svg;
  }

  /** @param {string} base64 */
  const decode = (base64) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));

  /** @param {{file: string}} result */
  const asBlob = ({ file }) => new Blob([decode(file)], { type: "application/octet-stream" });

  /** @param {URL} url */
  function runScript(url) {
    return new Promise((onload, reject) => {
      // It must suit the player, so it is never taken from a cache.
      const script = make("script", { src: `${url}?${Date.now().toString(36)}` });
      document.head.append(Object.assign(script, { onload, onerror: () => reject(new Error(`${url} could not be fetched`)) }));
    });
  }

  /** One run of one game: its frame, its `ready` promise and the calls made to it. */
  class Run {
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
     * @param {import("./types").Options} options
     */
    open(parent, [address, ...others], options) {
      this.state = "loading";
      const frame = make("iframe", { title: "Game", allow: "autoplay; fullscreen; gamepad" });
      // The frame names the files of one build, so it must never come from a cache.
      frame.src = `${address}?${Date.now().toString(36)}`;
      this.frame?.remove();
      this.frame = frame;

      addEventListener("message", (event) => {
        if (event.source !== frame.contentWindow || event.origin !== address.origin) return;
        if (event.data?.flint !== "hello") return;
        if (this.#port) return this.#listener({ type: "restart", detail: {} });
        const { port1, port2 } = new MessageChannel();
        this.#port = port1;
        port1.onmessage = ({ data }) => this.#receive(data);
        frame.contentWindow?.postMessage({ flint: "start", options }, address.origin, [port2]);
        this.#flush();
      }, { signal: this.signal });

      const giveUp = () => {
        if (this.#port || this.state === "failed") return;
        if (others.length > 0) return this.open(parent, others, options);
        const message = `${options.src}: no Flint player answered at ${address}. ` +
          "src must be the game.json of a site made by 'flint build', and this page must be allowed to frame it.";
        this.#listener({ type: "error", detail: { message, fatal: true } });
      };
      frame.addEventListener("load", () => setTimeout(giveUp, GREETING_GRACE_MS), { once: true });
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
      try {
        const response = await fetch(url, { signal, cache: "no-cache" });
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

  class FlintGame extends HTMLElement {
    static observedAttributes = ["src", "scene", "seed", "paused", "muted"];

    #root = this.attachShadow({ mode: "open" });
    #aspect = new CSSStyleSheet();
    #progress = make("progress", { part: "progress", "aria-label": "Loading the game", hidden: "" });
    #play = make("button", { part: "play", hidden: "" }, "Play");
    #hint = make("div", { part: "hint", hidden: "" }, "Click to play");
    #fullscreen = make("button", { part: "fullscreen", "aria-label": "Full screen", hidden: "" }, fullscreenIcon());
    #inspect = make("button", { part: "inspect", hidden: "" }, "Inspect");
    /** @type {HTMLElement | undefined} */
    #inspector;
    #errorText = make("pre");
    #errorAction = make("button");
    #error = make("div", { part: "error", role: "alert", hidden: "" }, this.#errorText, this.#errorAction);
    #run = this.#newRun();
    #attached = false;
    #removed = false;
    #focusWhenReady = false;

    constructor() {
      super();
      this.#root.adoptedStyleSheets = [sheet, this.#aspect];
      this.#root.append(this.#progress, this.#play, this.#hint, this.#inspect, this.#fullscreen, this.#error);
      this.#inspect.onclick = () => this.inspect(!this.#inspector?.isConnected).catch(({ message }) => this.#showError(message));
      this.#play.onclick = () => {
        this.#focusWhenReady = true;
        this.#open();
      };
      this.#fullscreen.onclick = async () => {
        await (this.matches(":fullscreen") ? document.exitFullscreen() : this.requestFullscreen());
        this.focus();
      };
      this.#errorAction.onclick = () => (this.#run.state === "failed" ? this.#restart() : this.#showError(""));
    }

    get ready() { return this.#run.ready; }
    get src() { return this.getAttribute("src") ?? ""; }
    set src(value) { this.setAttribute("src", value); }

    /**
     * @param {import("./flint").Scene} scene
     * @param {{reset?: boolean}} [options]
     */
    async loadScene(scene, { reset } = {}) {
      if (typeof scene === "string" && scene) return this.call("loadScene", { scene, reset });
      if (!scene || typeof scene !== "object") throw new TypeError("loadScene takes an id, {url}, {text} or a scene");
      if ("url" in scene) {
        const url = new URL(String(scene.url), document.baseURI);
        return this.#liveRun().call("loadScene", { file: this.#pathInGame(url), reset }, { url });
      }
      const [text, file] = "text" in scene ? [String(scene.text), scene.file] : [JSON.stringify(scene, null, 2)];
      const bytes = new TextEncoder().encode(text);
      return this.#liveRun().call("loadScene", { file: file ?? "scene.json", reset }, { bytes });
    }

    /**
     * @param {string} name
     * @param {unknown} [data]
     */
    send(name, data = null) { return this.call("send", { name, data }); }
    pause() { return this.call("pause"); }
    resume() { return this.call("resume"); }
    state() { return this.call("state"); }
    board() { return this.call("board"); }

    /** @param {string} [slot] */
    save(slot) { return this.call("save", { slot }); }
    /** @param {string} [slot] */
    deleteSave(slot) { return this.call("deleteSave", { slot }); }
    saves() { return this.call("saves"); }
    exportSave() { return this.call("exportSave").then(asBlob); }
    /** @param {string | import("./flint").FileData} [from] */
    load(from = "") { return typeof from === "string" ? this.call("load", { slot: from }) : this.#callWithFile("load", from); }

    record({ exact = false } = {}) { return this.call("record", { exact }); }
    recording({ stop = false } = {}) { return this.call("recording", { stop }).then(asBlob); }
    /** @param {import("./flint").FileData} recording */
    replay(recording) { return this.#callWithFile("replay", recording); }

    async downloadRecording(name = "run.flintrec", { stop = false } = {}) {
      const href = URL.createObjectURL(await this.recording({ stop }));
      make("a", { href, download: name }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    }

    /**
     * @param {string} name
     * @param {import("./flint").FileData} file
     */
    async #callWithFile(name, file) {
      if (!(file instanceof Blob || file instanceof ArrayBuffer || file instanceof Uint8Array)) {
        throw new TypeError(`${name} takes a Blob, an ArrayBuffer or a Uint8Array`);
      }
      // One byte beyond the limit is enough for the player to refuse the file.
      const part = file.slice(0, MAX_FILE_BYTES + 1);
      const bytes = new Uint8Array(part instanceof Blob ? await part.arrayBuffer() : part);
      return this.#liveRun().call(name, {}, { bytes });
    }

    async step(ticks = 1) {
      if (!Number.isSafeInteger(ticks) || ticks < 0) throw new RangeError(`step takes a count of ticks, not ${ticks}`);
      return this.call("step", { ticks });
    }

    /**
     * Makes any call in the player's table by name.
     * @param {string} name
     * @param {unknown} [args]
     */
    async call(name, args) { return this.#liveRun().call(name, args); }

    async inspect(open = true) {
      if (!open) return this.#inspector?.remove();
      if (!customElements.get("flint-inspector")) await runScript(new URL("flint-inspector.js", scriptURL ?? this.#gameURL()));
      this.#liveRun();
      this.#inspector ??= Object.assign(document.createElement("flint-inspector"), { game: this });
      if (!this.#inspector.isConnected) document.body.append(this.#inspector);
    }

    /** @param {FocusOptions} [options] */
    focus(options) {
      this.#focusWhenReady = this.#run.state !== "ready";
      this.#run.frame?.focus(options);
    }

    connectedCallback() {
      this.#attached = true;
      this.#removed = false;
      this.#focusWhenReady ||= this.autofocus;
      this.#schedule();
    }

    disconnectedCallback() {
      this.#attached = false;
      this.#removed = true;
      this.#inspector?.remove();
      this.#reset("the game was removed from the page");
    }

    /**
     * @param {string} name
     * @param {string | null} before
     * @param {string | null} value
     */
    attributeChangedCallback(name, before, value) {
      if (!this.#attached || before === value) return;
      if (name === "paused") this.#tell(value === null ? "resume" : "pause");
      else if (name === "muted") this.#tell("mute", { muted: value !== null });
      else if (this.#run.state === "new") this.#schedule();
      else this.#restart();
    }

    /**
     * A run that has not begun reads the attribute itself, and one that has failed has said why.
     * @param {string} name
     * @param {unknown} [args]
     */
    #tell(name, args) {
      if (this.#run.state !== "new") this.#run.call(name, args).catch(() => {});
    }

    #newRun() {
      return new Run((message) => this.#handle(message));
    }

    #liveRun() {
      if (this.#removed) throw new Error("the game was removed from the page");
      return this.#run;
    }

    /** @param {string} reason */
    #reset(reason) {
      this.#run.fail(new Error(reason));
      this.#run.close();
      this.#run = this.#newRun();
      this.#hideControls();
      this.#showError("");
    }

    #restart() {
      this.#focusWhenReady ||= this.#root.activeElement !== null;
      this.#reset("the game was restarted");
      this.#schedule();
    }

    /** Starts after the current script, so that attributes set together make one start. */
    #schedule() {
      const run = this.#run;
      queueMicrotask(() => {
        if (run.state !== "new" || !this.#attached) return;
        const loading = this.getAttribute("loading");
        if (loading === "click") {
          this.#play.hidden = false;
        } else if (loading === "lazy") {
          const observer = new IntersectionObserver((entries) => {
            if (!entries.some((entry) => entry.isIntersecting)) return;
            observer.disconnect();
            this.#open();
          }, { rootMargin: "200px" });
          run.signal.addEventListener("abort", () => observer.disconnect());
          observer.observe(this);
        } else {
          this.#open();
        }
      });
    }

    #gameURL() {
      try {
        const url = new URL(this.src, document.baseURI);
        return this.src && /^https?:$/.test(url.protocol) ? url : undefined;
      } catch {
        return undefined;
      }
    }

    /**
     * The name by which a fetched scene's faults are reported and its paths resolved.
     * @param {URL} url
     */
    #pathInGame(url) {
      const game = this.#gameURL();
      const folder = game?.origin === url.origin ? new URL(".", game).pathname : undefined;
      if (folder && url.pathname.startsWith(folder)) return decodeURI(url.pathname.slice(folder.length));
      return /^https?:$/.test(url.protocol) && url.pathname.split("/").pop() || "scene.json";
    }

    #open() {
      if (this.#run.state !== "new") return;
      const game = this.#gameURL();
      if (!game) {
        const message = `<flint-game> needs the http or https address of a game.json as its src, not "${this.src}". ` +
          "To try a game from disk, run 'flint serve'.";
        return this.#handle({ type: "error", detail: { message, fatal: true } });
      }
      // A folder with no player of its own is played by the one beside this script.
      const frames = [new URL(FRAME_FILE, game)];
      const spare = scriptURL ? new URL(FRAME_FILE, scriptURL) : undefined;
      if (spare?.origin === game.origin && spare.href !== frames[0].href) frames.push(spare);

      this.#play.hidden = true;
      this.#progress.hidden = false;
      this.#progress.removeAttribute("value");
      this.#run.open(this.#root, frames, {
        src: game.href,
        scene: this.getAttribute("scene") ?? "",
        seed: this.getAttribute("seed") ?? "",
        paused: this.hasAttribute("paused"),
        muted: this.hasAttribute("muted"),
        record: this.hasAttribute("record"),
        exact: this.getAttribute("record")?.toLowerCase() === "exact",
      });
    }

    /** @param {FrameMessage} message */
    #handle({ type, detail }) {
      const frame = this.#run.frame;
      switch (type) {
        case "reply":
          return;
        case "focus":
          this.#hint.hidden = detail.focused;
          return;
        case "zoom":
          return frame?.style.setProperty("--zoom", String(detail.zoom));
        case "size":
          return this.#aspect.replaceSync(`:host { --flint-aspect: ${Number(detail.width)} / ${Number(detail.height)} }`);
        case "live":
          this.#inspect.hidden = false;
          return;
        case "mended":
          return this.#showError("");
        case "restart":
          this.#restart();
          if (detail.from) this.#goOn(detail.from);
          if (detail.reason) this.#handle({ type: "error", detail: { message: detail.reason, fatal: false } });
          return;
        case "progress":
          if (detail.total > 0) this.#progress.value = detail.loaded / detail.total;
          break;
        case "scene":
          if (this.#run.state === "ready") this.#showError("");
          break;
        case "ready":
          this.#progress.hidden = true;
          this.#fullscreen.hidden = !document.fullscreenEnabled;
          if (frame && detail.title) frame.title = detail.title;
          if (this.#focusWhenReady) this.focus({ preventScroll: true });
          break;
        case "error":
          if (detail.fatal) {
            this.#run.fail(new Error(detail.message));
            if (!detail.live) this.#run.close();
            this.#hideControls();
          }
          this.#showError(detail.message);
          break;
      }
      this.dispatchEvent(new CustomEvent(`flint-${type}`, { detail, bubbles: true, composed: true }));
    }

    /**
     * Has a new run take up where one that lost its graphics left off.
     * @param {{file: string, paused: boolean}} from
     */
    #goOn({ file, paused }) {
      const run = this.#run;
      run.call(paused ? "pause" : "resume").catch(() => {});
      run.call("load", {}, { bytes: decode(file) }).catch(({ message }) => {
        if (run.state === "ready") this.#handle({ type: "error", detail: { message: `The game has started again: ${message}`, fatal: false } });
      });
    }

    #hideControls() {
      for (const part of [this.#progress, this.#play, this.#hint, this.#fullscreen]) part.hidden = true;
    }

    /** @param {string} message */
    #showError(message) {
      const fatal = this.#run.state === "failed";
      this.#error.hidden = !message;
      this.#error.classList.toggle("fatal", fatal);
      this.#errorText.textContent = message;
      this.#errorAction.textContent = fatal ? "Try again" : "Dismiss";
    }
  }

  customElements.define("flint-game", FlintGame);
})();
