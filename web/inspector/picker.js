import { make } from "../element/dom.js";
import { button } from "./widgets.js";

/** Lets the user click an entity in the game, through a transparent overlay. */
export class Picker {
  #panel;
  #picked;
  overlay = make("div", { class: "picker", hidden: "" });
  button = button("Pick", () => this.#setActive(Boolean(this.overlay.hidden)), { id: "pick", title: "Click an entity in the game" });

  /**
   * @param {import("./types").Panel} panel
   * @param {(rows: import("./types").Row[]) => void} picked Called with the entities at the point, topmost first.
   */
  constructor(panel, picked) {
    this.#panel = panel;
    this.#picked = picked;
    this.overlay.onclick = (event) => this.#pickAt(event);
  }

  /** The game's frame, or the whole element while it has none. */
  #box() {
    const { game } = this.#panel;
    return (game.shadowRoot?.querySelector("iframe") ?? game).getBoundingClientRect();
  }

  /** @param {boolean} active */
  #setActive(active) {
    this.overlay.hidden = !active;
    this.button.ariaPressed = String(active);
    const cover = () => {
      if (this.overlay.hidden || !this.overlay.isConnected) return;
      const { left, top, width, height } = this.#box();
      Object.assign(this.overlay.style, { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` });
      requestAnimationFrame(cover);
    };
    cover();
  }

  /** @param {MouseEvent} event */
  #pickAt({ clientX, clientY }) {
    this.#setActive(false);
    const { left, top, width, height } = this.#box();
    this.#panel.act(async () => {
      const rows = await this.#panel.game.call("inspector.pick", { click: { x: clientX - left, y: clientY - top }, box: { x: width, y: height } });
      if (rows.length === 0) throw new Error("There is no entity at that point.");
      this.#picked(rows);
    });
  }
}
