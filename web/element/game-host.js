import { Controls } from "./controls.js";
import { fromBase64 } from "./files.js";
import { loadInspector } from "./load-inspector.js";
import { Run } from "./run.js";
import { frameURLs, gameURL } from "./urls.js";

/**
 * Starts, restarts and stops the game of one <flint-game>, and turns its messages into events.
 * The game runs in a frame from its own site, so that site needs no CORS header, and removing the frame frees its memory.
 */
export class GameHost {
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
    const controls = (this.#controls = new Controls(this.#root));
    controls.inspect.onclick = () => this.inspect(!this.#inspector?.isConnected).catch(({ message }) => this.#showError(message));
    controls.play.onclick = () => {
      this.#focusWhenReady = true;
      this.#open();
    };
    controls.fullscreen.onclick = () => this.#setFullscreen("toggle");
    controls.errorButton.onclick = () => (this.#run.state === "failed" ? this.retry() : this.#showError((this.#fault = "")));
  }

  get ready() { return this.#run.ready; }

  /** @param {Parameters<Run["call"]>} call */
  call(...call) {
    this.#requireInPage();
    return this.#run.call(...call);
  }

  retry() {
    this.#requireInPage();
    this.#retrying = this.#run.state === "failed";
    this.#restart();
    if (this.#connected) this.#open(); // whatever `loading` says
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
    if (this.#run.state !== "new") this.#run.call(name, args).catch(() => {});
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
    this.#showError((this.#fault = ""));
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
      if (run.state !== "new" || !this.#connected) return;
      const loading = this.#attribute("loading");
      if (loading === "click") {
        this.#controls.play.hidden = false;
      } else if (loading === "lazy") {
        const observer = new IntersectionObserver((entries) => {
          if (!entries.some((entry) => entry.isIntersecting)) return;
          observer.disconnect();
          this.#open();
        }, { rootMargin: "200px" });
        run.signal.addEventListener("abort", () => observer.disconnect());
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
      const message = `<flint-game> needs the http or https address of a game.json as its src, not "${this.#attribute("src")}". ` +
        "To try a game from disk, run 'flint serve'.";
      return this.#handle({ type: "error", detail: { message, fatal: true } });
    }
    if (origin === "null" && location.protocol !== "file:" && location.protocol !== "data:") {
      const message = "This page is in a sandbox without allow-same-origin, in which the game can read neither its files nor its saves. " +
        "Add allow-same-origin to the sandbox of the frame, or to the Content Security Policy, that holds this page.";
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
      retry: this.#retrying,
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
        return this.#showError((this.#fault = detail.message));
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
    const isOn = this.#element.matches(":fullscreen");
    if (mode === (isOn ? "on" : "off")) return;
    try {
      await (isOn ? document.exitFullscreen() : this.#element.requestFullscreen());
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
    const run = this.#run;
    run.call(paused ? "pause" : "resume").catch(() => {});
    run.call("load", {}, { bytes: fromBase64(file) }).catch(({ message }) => {
      if (run.state === "ready") this.#handle({ type: "error", detail: { message: `The game has started again: ${message}`, fatal: false } });
    });
  }

  /** @param {string} message */
  #showError(message) {
    this.#controls.showError(message || this.#fault, this.#run.state === "failed");
  }
}
