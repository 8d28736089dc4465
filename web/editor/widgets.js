import { make } from "../element/dom.js";

/**
 * @param {string} text
 * @param {() => unknown} press
 * @param {Record<string, string>} [attributes]
 */
export function button(text, press, attributes = {}) {
  return Object.assign(make("button", { type: "button", ...attributes }, text), { onclick: press });
}

/**
 * A button that shows a sign, and says its label on hover.
 * @param {string} sign
 * @param {string} label
 * @param {() => unknown} press
 */
export const iconButton = (sign, label, press) => button(label, press, { "data-sign": sign, title: label });

/**
 * @param {string} label
 * @param {[value: string, text: string][]} options
 * @param {string} value
 * @param {(value: string) => unknown} choose
 */
export function menu(label, options, value, choose) {
  const select = make("select", { "aria-label": label }, ...options.map(([own, text]) => make("option", { value: own }, text)));
  return Object.assign(select, { value, onchange: () => choose(select.value) });
}

let lastList = 0;

/**
 * A line of text that Enter applies, and that suggests what to type.
 * @param {string} label
 * @param {string} value
 * @param {(text: string) => unknown} apply
 * @param {(typed: string) => (string | [value: string, help: string])[]} [suggest]
 */
export function textBox(label, value, apply, suggest) {
  const input = make("input", { "aria-label": label, value, spellcheck: "false", autocomplete: "off", autocapitalize: "off" });
  input.onchange = () => apply(input.value);
  input.onkeydown = ({ key }) => void (key === "Escape" && (input.value = input.defaultValue));
  if (!suggest) return make("span", { class: "box" }, input);
  const list = make("datalist", { id: `suggestions-${++lastList}` });
  input.setAttribute("list", list.id);
  input.onfocus = input.oninput = () => list.replaceChildren(...suggest(input.value).slice(0, 200).map((option) =>
    (Array.isArray(option) ? make("option", { value: option[0], label: option[1] }) : make("option", { value: option }))));
  return make("span", { class: "box" }, input, list);
}

/**
 * @param {HTMLElement} box
 * @param {string} placeholder
 */
export function hinted(box, placeholder) {
  box.querySelector("input")?.setAttribute("placeholder", placeholder);
  return box;
}

/**
 * Resolves to the choice, the first of which Enter makes, and to what was typed. Escape makes the last.
 * @param {string} question
 * @param {string[]} choices
 * @param {string} [text] If given, there is a line to type in.
 * @returns {Promise<{choice: string, text: string}>}
 */
export function ask(question, choices, text) {
  const input = make("input", { "aria-label": question, value: text ?? "", spellcheck: "false" });
  const dialog = make("dialog", { "aria-label": question }, make("form", { method: "dialog" },
    make("p", {}, question), text === undefined ? "" : input, make("div", { class: "bar" }, ...choices.map((value) => make("button", { value }, value)))));
  document.body.append(dialog);
  dialog.showModal();
  input.select();
  return new Promise((resolve) => dialog.addEventListener("close", () => {
    dialog.remove();
    resolve({ choice: dialog.returnValue || choices[choices.length - 1], text: input.value.trim() });
  }));
}
