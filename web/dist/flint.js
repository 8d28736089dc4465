// Code generated from Flint's web/element/main.js. DO NOT EDIT.
"use strict";
(() => {
  // element/dom.js
  function make(tag, attributes = {}, ...children) {
    const element = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    element.append(...children);
    return element;
  }
  function styleSheet(css) {
    const sheet2 = new CSSStyleSheet();
    sheet2.replaceSync(css);
    return sheet2;
  }

  // element/files.js
  var MAX_FILE_BYTES = 64 << 20;
  var fromBase64 = (base64) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  var asBlob = ({ file }) => new Blob([fromBase64(file)], { type: "application/octet-stream" });
  async function readBytes(method, file) {
    if (!(file instanceof Blob || file instanceof ArrayBuffer || file instanceof Uint8Array)) {
      throw new TypeError(`${method} takes a Blob, an ArrayBuffer or a Uint8Array`);
    }
    const part = file.slice(0, MAX_FILE_BYTES + 1);
    return new Uint8Array(part instanceof Blob ? await part.arrayBuffer() : part);
  }
  function download(blob, name) {
    const href = URL.createObjectURL(blob);
    make("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 6e4);
  }

  // element/style.css
  var style_default = ":host { display: block; position: relative; width: 100%; aspect-ratio: var(--flint-aspect, 16 / 9);\n  overflow: hidden; isolation: isolate; background: #14161c; color: #fff; font: 14px/1.4 system-ui, sans-serif }\n* { --top: 0px; --right: 0px; --bottom: 0px; --left: 0px }\n:host(:fullscreen) * { --top: env(safe-area-inset-top); --right: env(safe-area-inset-right);\n  --bottom: env(safe-area-inset-bottom); --left: env(safe-area-inset-left) }\n:host([hidden]), [hidden] { display: none !important }\niframe { position: absolute; top: var(--top); left: var(--left); border: 0; transform-origin: 0 0;\n  width: calc((100% - var(--left) - var(--right)) * var(--zoom, 1)); height: calc((100% - var(--top) - var(--bottom)) * var(--zoom, 1));\n  scale: calc(1 / var(--zoom, 1)) }\nbutton { font: inherit; color: inherit; cursor: pointer; border: 0; border-radius: 6px; background: #000a }\n[part] { position: absolute; z-index: 1; box-sizing: border-box }\n[part=progress], [part=play] { top: 50%; left: 50%; translate: -50% -50% }\n[part=progress] { width: min(50%, 260px); accent-color: #f0a43c }\n[part=play] { padding: .7em 1.6em; font-size: 1.3em; background: #f0a43c; color: #14161c }\n[part=hint] { bottom: 8px; left: 50%; translate: -50%; padding: .25em .9em; border-radius: 1em;\n  background: #000b; pointer-events: none; white-space: nowrap }\n[part=poster] { inset: 0; width: 100%; height: 100%; object-fit: contain }\n[part=fullscreen], [part=inspect] { --aside: 6px; top: calc(var(--top) + 6px); right: calc(var(--right) + var(--aside)); height: 32px; opacity: .6 }\n[part=fullscreen] { width: 32px; padding: 6px }\n[part=inspect] { --aside: 44px; padding: 0 10px }\n:is(.top-left, .bottom-left)[part] { right: auto; left: calc(var(--left) + var(--aside)) }\n:is(.bottom-left, .bottom-right)[part] { top: auto; bottom: calc(var(--bottom) + 6px) }\n.top[part] { right: calc(50% - 22px + var(--aside)) }\n.top[part=inspect], [part=inspect]:not([hidden]) + .top { margin-right: -38px }\n.right[part] { top: calc(50% - 16px) }\n.nowhere { display: none }\n:is([part=fullscreen], [part=inspect]):is(:hover, :focus-visible) { opacity: 1 }\nsvg { display: block; fill: none; stroke: currentColor; stroke-width: 2 }\n[part=error] { inset: auto 0 0; max-height: 100%; overflow: auto; display: flex; gap: 12px; align-items: start;\n  padding: 12px; background: #2b1115; border-top: 2px solid #f0616d }\n[part=warnings] { inset: auto auto 0 0; max-width: 100%; max-height: 60%; overflow: auto;\n  padding: 4px 12px; background: #2b2411; border-top: 2px solid #e8b93c }\nsummary { cursor: pointer }\n[part=error].fatal { top: 0 }\n[part=error] button { padding: .3em .8em; background: #fff2 }\npre { flex: 1; margin: 0; white-space: pre-wrap; overflow-wrap: anywhere; font: 13px/1.5 ui-monospace, monospace }\n";

  // element/controls.js
  var sheet = styleSheet(style_default);
  var Controls = class {
    progress = make("progress", { part: "progress", "aria-label": "Loading the game", hidden: "" });
    play = make("button", { part: "play", hidden: "" }, "Play");
    hint = make("div", { part: "hint", hidden: "" }, "Click to play");
    fullscreen = make("button", { part: "fullscreen", "aria-label": "Full screen", hidden: "" }, fullscreenIcon());
    inspect = make("button", { part: "inspect", hidden: "" }, "Inspect");
    errorButton = make("button");
    #poster = make("img", { part: "poster", alt: "" });
    #errorText = make("pre");
    #error = make("div", { part: "error", role: "alert", hidden: "" }, this.#errorText, this.errorButton);
    #warningCount = make("summary");
    #warningText = make("pre");
    #warnings = make("details", { part: "warnings", hidden: "" }, this.#warningCount, this.#warningText);
    #aspect = new CSSStyleSheet();
    /** @param {ShadowRoot} root */
    constructor(root) {
      root.adoptedStyleSheets = [sheet, this.#aspect];
      root.append(this.progress, this.play, this.hint, this.inspect, this.fullscreen, this.#warnings, this.#error);
    }
    showLoading() {
      this.play.hidden = true;
      this.progress.hidden = false;
      this.progress.removeAttribute("value");
    }
    showReady() {
      this.progress.hidden = true;
      this.#poster.remove();
      this.fullscreen.hidden = !document.fullscreenEnabled;
      this.moveButtons("top-right");
    }
    /**
     * @param {string | null} url
     * @param {boolean} loading
     */
    setPoster(url, loading) {
      if (!url || !loading) return this.#poster.remove();
      this.#poster.src = url;
      this.progress.before(this.#poster);
    }
    /** @param {string} spot With none, they are hidden. */
    moveButtons(spot) {
      this.fullscreen.className = this.inspect.className = spot || "nowhere";
    }
    hide() {
      for (const part of [this.progress, this.play, this.hint, this.fullscreen]) part.hidden = true;
    }
    /**
     * @param {string} message An empty one hides the error.
     * @param {boolean} fatal
     */
    showError(message, fatal) {
      this.#error.hidden = !message;
      this.#error.classList.toggle("fatal", fatal);
      this.#errorText.textContent = message;
      this.errorButton.textContent = fatal ? "Try again" : "Dismiss";
    }
    /** @param {string} text has a warning on each line */
    showWarnings(text) {
      const count = text.split("\n").length;
      this.#warnings.hidden = !text;
      this.#warningCount.textContent = count === 1 ? "1 warning" : `${count} warnings`;
      this.#warningText.textContent = text;
    }
    /** @param {{width: number, height: number}} view */
    setAspect({ width, height }) {
      this.#aspect.replaceSync(`:host { --flint-aspect: ${Number(width)} / ${Number(height)} }`);
    }
  };
  function fullscreenIcon() {
    const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
    const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
    svg.setAttribute("viewBox", "0 0 20 20");
    path.setAttribute("d", "M2 7V2h5M13 2h5v5M18 13v5h-5M7 18H2v-5");
    svg.append(path);
    return svg;
  }

  // element/load-inspector.js
  var TIMEOUT_MS = 3e4;
  var policy;
  async function loadInspector(base) {
    if (customElements.get("flint-inspector")) return;
    const url = new URL("flint-inspector.js", base);
    await new Promise((resolve, reject) => {
      setTimeout(() => reject(new Error(`${url} did not arrive within 30 seconds`)), TIMEOUT_MS);
      run(`${url}?${Date.now().toString(36)}`).then(resolve, () => reject(new Error(`${url} could not be fetched`)));
    });
  }
  async function run(url) {
    const script = make("script");
    try {
      script.src = url;
    } catch {
      try {
        policy ??= /** @type {any} */
        globalThis.trustedTypes.createPolicy("flint", { createScriptURL: String });
        script.src = policy?.createScriptURL(url) ?? url;
      } catch {
        return import(
          /* @vite-ignore */
          /* webpackIgnore: true */
          url
        );
      }
    }
    return new Promise((onload, onerror) => document.head.append(Object.assign(script, { onload, onerror })));
  }

  // element/run.js
  var HELLO_TIMEOUT_MS = 3e3;
  var FILE_TIMEOUT_MS = 3e4;
  var Run = class {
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
    #unanswered = /* @__PURE__ */ new Map();
    #lastID = 0;
    /** @type {AbortController | undefined} The scene that this page is fetching. */
    #fetching;
    /** @type {{resolve(): void, reject(cause: Error): void}} */
    #settle = { resolve() {
    }, reject() {
    } };
    #listener;
    /** @param {(message: FrameMessage) => void} listener */
    constructor(listener) {
      this.#listener = listener;
      this.ready = new Promise((resolve, reject) => this.#settle = { resolve, reject });
      this.ready.catch(() => {
      });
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
      const frame = make("iframe", { title: "Game", allow: "autoplay; fullscreen; gamepad" + ("keyboard" in navigator ? "; keyboard-map" : "") });
      const named = address.origin + address.pathname;
      frame.src = address.href;
      this.frame?.remove();
      this.frame = frame;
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
        giveUp(`${options.src}: no Flint player answered at ${named}. src must be the game.json of a site made by 'flint build', this page must be allowed to frame it, and any sandbox around it needs allow-scripts and allow-same-origin.`);
      };
      const stalled = `${named}, or a script that it names under ${new URL("flint/", address)}, did not arrive within 30 seconds.`;
      setTimeout(() => giveUp(stalled), FILE_TIMEOUT_MS);
      frame.addEventListener("load", () => setTimeout(timeOut, HELLO_TIMEOUT_MS), { once: true });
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
      this.frame = this.#port = void 0;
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
      const { signal } = this.#fetching = new AbortController();
      const stalled = new AbortController();
      setTimeout(() => stalled.abort(new Error("it did not arrive within 30 seconds")), FILE_TIMEOUT_MS);
      try {
        const response = await fetch(url, { signal: AbortSignal.any([signal, stalled.signal]), cache: "no-cache" });
        if (!response.ok) throw new Error(`HTTP ${response.status}`);
        this.#post({ ...call, bytes: new Uint8Array(await response.arrayBuffer()) });
      } catch (cause) {
        const message = `${url}: ${/** @type {Error} */
        cause.message}`;
        this.#receive({ type: "reply", detail: { id: call.id, error: message } });
        if (!signal.aborted) this.#listener({ type: "error", detail: { message, fatal: false } });
      }
      this.#fetching = void 0;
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
  };

  // element/urls.js
  var FRAME_FILE = "flint-frame.html";
  function gameURL(src) {
    try {
      const url = new URL(src, document.baseURI);
      return src && /^https?:$/.test(url.protocol) ? url : void 0;
    } catch {
      return void 0;
    }
  }
  function frameURLs(game, scriptURL) {
    const own = new URL(FRAME_FILE, game);
    const fallback = scriptURL ? new URL(FRAME_FILE, scriptURL) : void 0;
    const frames = fallback?.origin === game.origin && fallback.href !== own.href ? [own, fallback] : [own];
    const fresh = frames.map((url) => new URL(`?${Date.now().toString(36)}`, url));
    if (!navigator.onLine) return [own, ...fresh];
    return hasWorker() ? [...fresh, own] : fresh;
  }
  function hasWorker() {
    try {
      return Boolean(navigator.serviceWorker?.controller);
    } catch {
      return false;
    }
  }
  function pathInGame(url, game) {
    const folder = game?.origin === url.origin ? new URL(".", game).pathname : void 0;
    if (folder && url.pathname.startsWith(folder)) return decodeURI(url.pathname.slice(folder.length));
    return /^https?:$/.test(url.protocol) && url.pathname.split("/").pop() || "scene.json";
  }

  // element/game-host.js
  var GameHost = class {
    #element;
    #scriptURL;
    #root;
    #controls;
    /** @type {HTMLElement | undefined} */
    #inspector;
    #run = this.#newRun();
    #connected = false;
    #removed = false;
    #focusWhenReady = false;
    #retrying = false;
    /** What `flint serve` finds wrong with the files. It shows whenever no other error does. */
    #fault = "";
    /**
     * @param {HTMLElement} element
     * @param {string | undefined} scriptURL
     */
    constructor(element, scriptURL) {
      this.#element = element;
      this.#scriptURL = scriptURL;
      this.#root = element.attachShadow({ mode: "open" });
      const controls = this.#controls = new Controls(this.#root);
      controls.inspect.onclick = () => this.inspect(!this.#inspector?.isConnected).catch(({ message }) => this.#showError(message));
      controls.play.onclick = () => {
        this.#focusWhenReady = true;
        this.#open();
      };
      controls.fullscreen.onclick = () => this.#setFullscreen("toggle");
      controls.errorButton.onclick = () => this.#run.state === "failed" ? this.retry() : this.#showError(this.#fault = "");
    }
    get ready() {
      return this.#run.ready;
    }
    /** @param {Parameters<Run["call"]>} call */
    call(...call) {
      this.#requireInPage();
      return this.#run.call(...call);
    }
    retry() {
      this.#requireInPage();
      this.#retrying = this.#run.state === "failed";
      this.#restart();
      if (this.#connected) this.#open();
      return this.ready;
    }
    /** @param {boolean} open */
    async inspect(open) {
      if (!open) return this.#inspector?.remove();
      await loadInspector(this.#scriptURL ?? gameURL(this.#attribute("src")));
      this.#requireInPage();
      this.#inspector ??= Object.assign(document.createElement("flint-inspector"), { game: this.#element });
      if (!this.#inspector.isConnected) document.body.append(this.#inspector);
    }
    /** @param {FocusOptions} [options] */
    focus(options) {
      this.#focusWhenReady = this.#run.state !== "ready";
      this.#run.frame?.focus(options);
    }
    connect() {
      this.#connected = true;
      this.#removed = false;
      this.#focusWhenReady ||= this.#element.autofocus;
      this.#schedule();
    }
    disconnect() {
      this.#connected = false;
      this.#removed = true;
      this.#inspector?.remove();
      this.#reset("the game was removed from the page");
    }
    /**
     * @param {string} name
     * @param {string | null} value
     */
    attributeChanged(name, value) {
      if (name === "poster") return this.#controls.setPoster(value, this.#run.state !== "ready");
      if (!this.#connected) return;
      if (name === "paused") this.#notify(value === null ? "resume" : "pause");
      else if (name === "muted") this.#notify("mute", { muted: value !== null });
      else if (name === "lang") this.#notify("language", { page: value ?? "" });
      else if (this.#run.state === "new") this.#schedule();
      else this.#restart();
    }
    /** @param {string} name */
    #attribute(name) {
      return this.#element.getAttribute(name) ?? "";
    }
    /**
     * Makes a call and ignores its result. A run that has not begun reads the attributes itself, and one that has failed has said why.
     * @param {string} name
     * @param {unknown} [args]
     */
    #notify(name, args) {
      if (this.#run.state !== "new") this.#run.call(name, args).catch(() => {
      });
    }
    #newRun() {
      return new Run((message) => this.#handle(message));
    }
    #requireInPage() {
      if (this.#removed) throw new Error("the game was removed from the page");
    }
    /** @param {string} reason */
    #reset(reason) {
      this.#run.fail(new Error(reason));
      this.#run.close();
      this.#run = this.#newRun();
      this.#controls.hide();
      this.#controls.setPoster(this.#element.getAttribute("poster"), true);
      this.#showError(this.#fault = "");
    }
    #restart() {
      this.#focusWhenReady ||= this.#root.activeElement !== null;
      this.#reset("the game was restarted");
      this.#schedule();
    }
    /** Starts after the current script, so that attributes set together make one start. */
    #schedule() {
      const run2 = this.#run;
      queueMicrotask(() => {
        if (run2.state !== "new" || !this.#connected) return;
        const loading = this.#attribute("loading");
        if (loading === "click") {
          this.#controls.play.hidden = false;
        } else if (loading === "lazy") {
          const observer = new IntersectionObserver((entries) => {
            if (!entries.some((entry) => entry.isIntersecting)) return;
            observer.disconnect();
            this.#open();
          }, { rootMargin: "200px" });
          run2.signal.addEventListener("abort", () => observer.disconnect());
          observer.observe(this.#element);
        } else {
          this.#open();
        }
      });
    }
    #open() {
      if (this.#run.state !== "new") return;
      const game = gameURL(this.#attribute("src"));
      if (!game) {
        const message = `<flint-game> needs the http or https address of a game.json as its src, not "${this.#attribute("src")}". To try a game from disk, run 'flint serve'.`;
        return this.#handle({ type: "error", detail: { message, fatal: true } });
      }
      if (origin === "null" && location.protocol !== "file:" && location.protocol !== "data:") {
        const message = "This page is in a sandbox without allow-same-origin, in which the game can read neither its files nor its saves. Add allow-same-origin to the sandbox of the frame, or to the Content Security Policy, that holds this page.";
        return this.#handle({ type: "error", detail: { message, fatal: true } });
      }
      this.#controls.showLoading();
      this.#run.open(this.#root, frameURLs(game, this.#scriptURL), {
        src: game.href,
        scene: this.#attribute("scene"),
        seed: this.#attribute("seed"),
        paused: this.#element.hasAttribute("paused"),
        muted: this.#element.hasAttribute("muted"),
        record: this.#element.hasAttribute("record"),
        exact: this.#attribute("record").toLowerCase() === "exact",
        lang: this.#attribute("lang"),
        retry: this.#retrying
      });
    }
    /** @param {import("../types").FrameMessage} message */
    #handle({ type, detail }) {
      const frame = this.#run.frame;
      const controls = this.#controls;
      switch (type) {
        case "reply":
          return;
        case "focus":
          controls.hint.hidden = detail.focused;
          return;
        case "zoom":
          return frame?.style.setProperty("--zoom", String(detail.zoom));
        case "size":
          return controls.setAspect(detail);
        case "spot":
          return controls.moveButtons(detail.spot);
        case "fullscreen":
          return void this.#setFullscreen(detail.mode);
        case "live":
          controls.inspect.hidden = false;
          return;
        case "warnings":
          return controls.showWarnings(detail.text);
        case "fault":
          return this.#showError(this.#fault = detail.message);
        case "restart":
          this.#restart();
          if (detail.from) this.#restore(detail.from);
          if (detail.reason) this.#handle({ type: "error", detail: { message: detail.reason, fatal: false } });
          return;
        case "progress":
          if (detail.total > 0) controls.progress.value = detail.loaded / detail.total;
          break;
        case "scene":
          if (this.#run.state === "ready") this.#showError("");
          break;
        case "ready":
          controls.showReady();
          if (frame && detail.title) frame.title = detail.title;
          if (this.#focusWhenReady) this.focus({ preventScroll: true });
          break;
        case "error":
          if (detail.fatal) {
            this.#run.fail(new Error(detail.message));
            if (!detail.live) this.#run.close();
            controls.hide();
          }
          this.#showError(detail.message);
          break;
      }
      this.#element.dispatchEvent(new CustomEvent(`flint-${type}`, { detail, bubbles: true, composed: true }));
    }
    /**
     * A click or a key in the frame counts as one in this page too, whatever its origin.
     * @param {string} mode
     */
    async #setFullscreen(mode) {
      const isOn2 = this.#element.matches(":fullscreen");
      if (mode === (isOn2 ? "on" : "off")) return;
      try {
        await (isOn2 ? document.exitFullscreen() : this.#element.requestFullscreen());
        this.focus();
      } catch {
        const reason = document.fullscreenEnabled ? "the browser allows it only just after a click, a tap or a key" : "this browser or page does not allow it";
        this.#handle({ type: "error", detail: { message: `No full screen: ${reason}.`, fatal: false } });
      }
    }
    /**
     * Loads into a new run the state of one that lost its WebGL context.
     * @param {{file: string, paused: boolean}} from
     */
    #restore({ file, paused }) {
      const run2 = this.#run;
      run2.call(paused ? "pause" : "resume").catch(() => {
      });
      run2.call("load", {}, { bytes: fromBase64(file) }).catch(({ message }) => {
        if (run2.state === "ready") this.#handle({ type: "error", detail: { message: `The game has started again: ${message}`, fatal: false } });
      });
    }
    /** @param {string} message */
    #showError(message) {
      this.#controls.showError(message || this.#fault, this.#run.state === "failed");
    }
  };

  // element/flint-game.js
  var REFLECTED = ["src", "scene", "seed", "loading", "poster", "paused", "muted", "record"];
  var isOn = (value) => value === "" || Boolean(value);
  var FlintGame = class _FlintGame extends HTMLElement {
    static observedAttributes = ["src", "scene", "seed", "paused", "muted", "poster", "lang"];
    /** @type {string | undefined} The address of flint.js, if that defined the element. */
    static scriptURL;
    #host = new GameHost(this, _FlintGame.scriptURL);
    #record = ({ exact = false } = {}) => this.call("record", { exact });
    get ready() {
      return this.#host.ready;
    }
    get src() {
      return this.getAttribute("src") ?? "";
    }
    set src(value) {
      this.#reflect("src", value);
    }
    get scene() {
      return this.getAttribute("scene") ?? "";
    }
    set scene(value) {
      this.#reflect("scene", value);
    }
    get seed() {
      return this.getAttribute("seed") ?? "";
    }
    set seed(value) {
      this.#reflect("seed", value);
    }
    get loading() {
      return this.getAttribute("loading") ?? "";
    }
    set loading(value) {
      this.#reflect("loading", value);
    }
    get poster() {
      return this.getAttribute("poster") ?? "";
    }
    set poster(value) {
      this.#reflect("poster", value);
    }
    get paused() {
      return this.hasAttribute("paused");
    }
    set paused(value) {
      this.toggleAttribute("paused", isOn(value));
    }
    get muted() {
      return this.hasAttribute("muted");
    }
    set muted(value) {
      this.toggleAttribute("muted", isOn(value));
    }
    /** @returns {(options?: {exact?: boolean}) => Promise<void>} */
    get record() {
      return this.#record;
    }
    /** @param {unknown} value React and Vue set a property where there is one, and mean the attribute. */
    set record(value) {
      if (typeof value === "function") this.#record = /** @type {() => Promise<void>} */
      value;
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
    send(name, data = null) {
      return this.call("send", { name, data });
    }
    async restart() {
      return this.#host.retry();
    }
    pause() {
      return this.call("pause");
    }
    resume() {
      return this.call("resume");
    }
    state() {
      return this.call("state");
    }
    board() {
      return this.call("board");
    }
    async step(ticks = 1) {
      if (!Number.isSafeInteger(ticks) || ticks < 0) throw new RangeError(`step takes a count of ticks, not ${ticks}`);
      return this.call("step", { ticks });
    }
    /** @param {string} [slot] */
    save(slot) {
      return this.call("save", { slot });
    }
    /** @param {string} [slot] */
    deleteSave(slot) {
      return this.call("deleteSave", { slot });
    }
    saves() {
      return this.call("saves");
    }
    exportSave() {
      return this.call("exportSave").then(asBlob);
    }
    /** @param {string | import("../flint").FileData} [from] */
    load(from = "") {
      return typeof from === "string" ? this.call("load", { slot: from }) : this.#callWithFile("load", from);
    }
    recording({ stop = false } = {}) {
      return this.call("recording", { stop }).then(asBlob);
    }
    /** @param {import("../flint").FileData} recording */
    replay(recording) {
      return this.#callWithFile("replay", recording);
    }
    async downloadRecording(name = "run.flintrec", { stop = false } = {}) {
      download(await this.recording({ stop }), name);
    }
    /**
     * @param {string} name
     * @param {unknown} [args]
     */
    async call(name, args) {
      return this.#host.call(name, args);
    }
    inspect(open = true) {
      return this.#host.inspect(open);
    }
    /** @param {FocusOptions} [options] */
    focus(options) {
      this.#host.focus(options);
    }
    connectedCallback() {
      for (const name of REFLECTED.filter((name2) => Object.hasOwn(this, name2))) {
        const value = Reflect.get(this, name);
        Reflect.deleteProperty(this, name);
        Reflect.set(this, name, value);
      }
      this.#host.connect();
    }
    disconnectedCallback() {
      this.#host.disconnect();
    }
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
      if (value === void 0 || value === null || value === false) this.removeAttribute(name);
      else this.setAttribute(name, String(value));
    }
    /**
     * @param {string} name
     * @param {import("../flint").FileData} file
     */
    async #callWithFile(name, file) {
      return this.#host.call(name, {}, { bytes: await readBytes(name, file) });
    }
  };

  // element/main.js
  if (!customElements.get("flint-game")) {
    FlintGame.scriptURL = /** @type {HTMLScriptElement | null} */
    document.currentScript?.src;
    customElements.define("flint-game", FlintGame);
  }
})();
