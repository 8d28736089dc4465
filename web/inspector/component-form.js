import { make } from "../element/dom.js";
import { syntaxHint } from "./syntax-hint.js";
import { fill } from "./widgets.js";

/** @typedef {import("./types").Component} Component */

/** @param {unknown} value As JSON with spaces, at which a line can break. */
const oneLine = (value) => JSON.stringify(value, null, 1).replace(/,\n */g, ", ").replace(/\n */g, "");

/** One component. A field follows the game until it is focused or changed. */
export class ComponentForm {
  element = make("form");
  #error = make("p", { role: "alert" });
  #whole = make("output");
  /** @type {{name: string, kind: string, input: HTMLInputElement | HTMLTextAreaElement | HTMLOutputElement}[]} */
  #fields = [];
  #edit;

  /**
   * @param {Component} component
   * @param {(fields: string) => Promise<unknown>} edit
   */
  constructor({ name: title, fields }, edit) {
    this.#edit = edit;
    this.element.name = title;
    this.element.append(make("h3", {}, title), fields ? "" : this.#whole);
    for (const { name, doc, kind } of fields ?? []) {
      const input = kind === "state" ? make("output")
        : kind === "flag" ? make("input", { type: "checkbox" })
          : make("textarea", { rows: "1", spellcheck: "false", autocapitalize: "off" });
      input.dataset.field = name;
      this.#fields.push({ name, kind, input });
      this.element.append(make("label", { class: "field", title: doc }, make("span", {}, name), input));
    }
    this.element.append(this.#error);
    this.element.oninput = ({ target }) => {
      /** @type {Element} */ (target).classList.add("changed");
      if (target instanceof HTMLInputElement) this.#submit();
    };
    this.element.onkeydown = (event) => {
      if (event.key === "Escape") this.#reset();
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      this.#submit();
    };
  }

  /** @param {Component} component */
  show({ value, fields }) {
    if (!fields) fill(this.#whole, value === null ? "too large to show" : oneLine(value));
    for (const { name, kind, input } of this.#fields) {
      const now = Object.hasOwn(value, name) ? value[name] ?? undefined : undefined;
      const text = now === undefined ? "" : kind === "text" ? String(now) : oneLine(now);
      if (input.classList.contains("changed")) continue;
      if (input instanceof HTMLInputElement) input.checked = now === true;
      else if (input.value !== text && !input.matches(":focus")) input.value = text;
    }
  }

  async #submit() {
    // What was typed goes as it is, so that the game's own reader finds its faults.
    const changed = this.#fields.filter(({ input }) => input.classList.contains("changed"));
    const members = changed.map(({ name, kind, input }) => {
      const typed = kind === "text" && input.value ? JSON.stringify(input.value) : input.value.trim() || "null";
      return `${JSON.stringify(name)}: ${input instanceof HTMLInputElement ? input.checked : typed}\n`;
    });
    try {
      if (members.length > 0) await this.#edit(`{${members.join(",")}}`);
      this.#reset();
    } catch (cause) {
      const { message } = /** @type {Error} */ (cause);
      const malformed = changed.find(({ kind, input }) => syntaxHint(kind, input.value));
      const { name, kind, input } = malformed ?? changed.find((field) => message.includes(field.name)) ?? changed[0];
      this.#error.textContent = malformed ? `${name}: ${syntaxHint(kind, input.value)}` : message;
      for (const field of changed) field.input.ariaInvalid = String(field.input === input);
      // The end of a long form may be out of sight.
      input.parentElement?.after(this.#error);
      this.#error.scrollIntoView({ block: "nearest" });
    }
  }

  #reset() {
    this.#error.textContent = "";
    for (const { input } of this.#fields) {
      input.classList.remove("changed");
      input.ariaInvalid = null;
      if (input instanceof HTMLTextAreaElement) input.blur();
    }
  }
}
