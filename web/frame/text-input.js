// The box that lies over a TextField while it is edited. It is a real <input>, so that a phone shows
// its keyboard, and input methods, selection and pasting work.

/** @typedef {import("../types").TextBox} TextBox */
/** @typedef {import("../types").TextListener} TextListener */

// How far, in CSS pixels, a press may move and still be a tap.
const TAP_SLOP = 12;
// iOS zooms the page in on an input whose text is smaller.
const LEAST_FONT_SIZE = 16;

/** Make it before the player starts: its listeners must come first, to keep what is typed from the game. */
export class TextInput {
  #input = document.createElement("input");
  /** @type {TextListener | undefined} */
  #listener;
  /** @type {TextBox | undefined} */
  #box;
  /** @type {PointerEvent | undefined} */
  #press;
  #keyWasTyped = false;

  constructor() {
    const input = this.#input;
    Object.assign(input, { type: "text", autocomplete: "off", spellcheck: false, enterKeyHint: "done" });
    input.addEventListener("input", (event) => /** @type {InputEvent} */ (event).isComposing || this.#report(""));
    input.addEventListener("compositionend", () => this.#report(""));

    addEventListener("keydown", (event) => this.#keyDown(event), true);
    for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"])) {
      addEventListener(type, (event) => this.#pointer(event), true);
    }
    // The player takes any blur for the loss of the window's focus, and would forget the tap that opened the box.
    addEventListener("blur", (event) => {
      if (event.target === input || event.relatedTarget === input) event.stopImmediatePropagation();
      if (event.target === input) this.#report("leave");
    }, true);
    addEventListener("resize", () => this.#place());
  }

  /** @param {TextListener} listener */
  listen(listener) {
    this.#listener = listener;
  }

  /**
   * Opens the box, or moves it.
   * @param {string} boxJSON
   * @param {boolean} tapped Unless it was, it does not take the focus from the page around the frame.
   * @returns {boolean} whether it is open
   */
  show(boxJSON, tapped) {
    if (!tapped && !document.hasFocus()) return false;
    this.#box = JSON.parse(boxJSON);
    this.#place();
    if (!this.#input.isConnected) document.body.append(this.#input);
    this.#input.focus({ preventScroll: !tapped });
    return true;
  }

  /** @param {string} text */
  setText(text) {
    this.#input.value = text;
  }

  hide() {
    if (!this.#box) return;
    this.#box = undefined;
    // Within a blur the focus is on its way elsewhere already.
    if (document.activeElement === this.#input && document.hasFocus()) document.querySelector("canvas")?.focus({ preventScroll: true });
    this.#input.remove();
  }

  /** @param {"" | "submit" | "cancel" | "leave"} end */
  #report(end) {
    if (!this.#box) return;
    this.#trim(this.#box.maxLength);
    this.#listener?.typed(this.#input.value, end);
    if (end) this.hide();
  }

  /**
   * Takes what is too much from before the caret. The attribute maxlength would count an emoji twice.
   * @param {number} most
   */
  #trim(most) {
    const input = this.#input, excess = [...input.value].length - most;
    if (excess <= 0) return;
    const caret = input.selectionEnd ?? input.value.length;
    const before = [...input.value.slice(0, caret)].slice(0, -excess).join("");
    input.value = [...before + input.value.slice(caret)].slice(0, most).join("");
    input.setSelectionRange(before.length, before.length);
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    const typed = event.target === this.#input;
    // The key that opens or closes the box may be held, and means nothing on the other side.
    const strayed = event.repeat && typed !== this.#keyWasTyped;
    if (!event.repeat) this.#keyWasTyped = typed;
    if (typed || strayed) event.stopImmediatePropagation();
    // Safari ends a composition before the Enter that confirms it, which only the code 229 gives away.
    const ends = typed && !event.isComposing && event.keyCode !== 229 && (event.key === "Enter" || event.key === "Escape");
    if (strayed || ends) event.preventDefault();
    if (ends && !strayed) this.#report(event.key === "Enter" ? "submit" : "cancel");
  }

  /** @param {PointerEvent} event */
  #pointer(event) {
    if (event.type === "pointerdown") this.#press = event;
    const press = this.#press?.pointerId === event.pointerId ? this.#press : undefined;
    if (press && event.type !== "pointerdown" && event.type !== "pointermove") this.#press = undefined;
    if (press?.target === this.#input) {
      event.stopImmediatePropagation();
    } else if (press?.button === 0 && event.type === "pointerup" && Math.hypot(event.x - press.x, event.y - press.y) <= TAP_SLOP) {
      // A phone shows its keyboard only for a focus within the gesture, which is over by the next tick.
      this.#listener?.tapped(press.x - innerWidth / 2, press.y - innerHeight / 2, innerWidth, innerHeight);
    }
  }

  #place() {
    const box = this.#box;
    if (!box) return;
    const scale = Math.min(innerWidth / box.screenWidth, innerHeight / box.screenHeight);
    const fontSize = Math.max(LEAST_FONT_SIZE, box.fontSize * scale);
    const width = Math.min(innerWidth, Math.max(box.width * scale, Math.min(box.maxLength + 1, 8) * fontSize * 0.6));
    const height = Math.max(box.height * scale, fontSize * 1.5);
    const left = innerWidth / 2 + (box.x - box.screenWidth / 2) * scale;
    const top = innerHeight / 2 + (box.y - box.screenHeight / 2) * scale + (box.height * scale - height) / 2;
    this.#input.placeholder = box.placeholder;
    this.#input.ariaLabel = box.label || box.placeholder;
    this.#input.style.cssText = `position: fixed; box-sizing: border-box; margin: 0; padding: 0 0.3em; outline: 0; border-radius: 0;
      left: ${Math.max(0, Math.min(left, innerWidth - width))}px; top: ${Math.max(0, Math.min(top, innerHeight - height))}px;
      width: ${width}px; height: ${height}px; font: ${fontSize}px system-ui, sans-serif; color: ${box.textColor};
      background: linear-gradient(${box.color} 0 0) #14151f; border: ${Math.max(1, Math.round(scale))}px solid ${box.accentColor};`;
  }
}
