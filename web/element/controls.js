import { make, styleSheet } from "./dom.js";
import css from "./style.css";

const sheet = styleSheet(css);

/** All that <flint-game> shows besides the game's frame. */
export class Controls {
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
}

function fullscreenIcon() {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
  svg.setAttribute("viewBox", "0 0 20 20");
  path.setAttribute("d", "M2 7V2h5M13 2h5v5M18 13v5h-5M7 18H2v-5");
  svg.append(path);
  return svg;
}
