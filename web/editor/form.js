import { make } from "../element/dom.js";
import { completeExpression, namesFor } from "./completion.js";
import { controlOf } from "./controls.js";
import { moveToPrefab, removeField, revertField, setField } from "./fields.js";
import { get, isObject, merge } from "./values.js";
import { formAt, membersOf } from "./walk.js";
import { button, hinted, iconButton, textBox } from "./widgets.js";

/** @typedef {import("./types").Form} Form */
/** @typedef {import("./types").Path} Path */

/** @type {Record<string, object>} What a new component needs to be valid and to show. */
const STARTS = {
  Collider: { shape: "box", width: 16, height: 16 }, Patrol: { points: [[48, 0]] }, Text: { text: "Text" }, Button: { label: "Button" },
  Tilemap: { rows: ["####"], legend: { "#": { color: "#5a5468", solid: true } } },
};
const NOUNS = /** @type {Record<string, string>} */ ({ components: "component", firings: "firing", config: "section", vars: "variable", assignments: "target", map: "entry" });

/** @param {Path} path The label of the input for a value, as in Trigger.onEnter.Damage.amount. */
export const labelAt = (path) => path.map((step) => (typeof step === "number" ? `[${step}]` : `.${step}`)).join("").replace(/^\./, "");

/**
 * Describes plain data by what it holds now.
 * @param {any} value
 * @returns {Form}
 */
export function formOfData(value) {
  if (Array.isArray(value)) return value.some(isObject) ? { kind: "list" } : { kind: "json" };
  return { kind: isObject(value) ? "map" : typeof value === "string" ? "text" : typeof value === "boolean" ? "boolean" : "number" };
}

/** Makes the inputs for one subject, from the description of its values. */
export class FormBuilder {
  #editor;
  #subject;
  #whole;

  /**
   * @param {import("./editor.js").Editor} editor
   * @param {import("./types").Subject} subject
   */
  constructor(editor, subject) {
    this.#editor = editor;
    this.#subject = subject;
    this.#whole = merge(subject.inherited, subject.own);
  }

  /**
   * The rows for what a value holds.
   * @param {Form} form
   * @param {Path} path
   * @returns {HTMLElement[]}
   */
  contents(form, path) {
    const value = get(this.#whole, ...path);
    if (Array.isArray(value) && (form.kind === "list" || form.several)) {
      const item = form.item ?? (form.several ? { ...form, several: false } : undefined);
      const add = () => this.#change(setField, [...path, value.length], item ? {} : value.at(-1));
      return [...value.map((own, i) => this.#entry(item ?? formOfData(own), [...path, i], true)), button("Add an item", add, { "aria-label": `Add an item to ${labelAt(path)}` })];
    }
    if (form.kind === "list") return [button("Add an item", () => this.#change(setField, path, [{}]), { "aria-label": `Add an item to ${labelAt(path)}` })];
    if (form.kind === "object") return (form.fields ?? []).map((field) => this.#entry(field, [...path, field.name ?? ""], false));
    const rows = Object.entries(isObject(value) ? value : {}).filter(([key, own]) => (own !== null || form.kind === "vars") && key !== "$schema").map(([key, own]) => {
      const known = formAt(this.#editor.forms, form, key);
      const member = known ?? (form.kind === "vars" || form.kind === "assignments" ? { kind: /** @type {const} */ ("expression") } : formOfData(own));
      return this.#entry(member, [...path, form.item ? key : known?.name ?? key], true);
    });
    return [...rows, this.#adder(form, path)];
  }

  /**
   * @param {Form} form
   * @param {Path} path
   * @param {boolean} isRemovable
   */
  #entry(form, path, isRemovable) {
    const label = labelAt(path), step = path[path.length - 1], name = typeof step === "number" ? `#${step + 1}` : step;
    const { own, inherited, prefab } = this.#subject, value = get(this.#whole, ...path);
    const isOwn = get(own, ...path) !== undefined, source = isOwn ? "own" : get(inherited, ...path) !== undefined ? "inherited" : "default";
    const isGroup = form.kind === "list" ? !form.item || form.item.kind === "object" : form.kind === "object" || form.kind in NOUNS;
    const isWhole = path.every((part) => typeof part === "string"), actions = make("span", { class: "actions" });
    if (isOwn && isWhole && this.#editor.game.prefabs.has(prefab ?? "")) {
      actions.append(iconButton("↑", `Move ${label} into the prefab`, () => this.#change(moveToPrefab, path)));
    }
    if (isOwn && (!isRemovable || get(inherited, ...path) !== undefined && isWhole)) actions.append(iconButton("↺", `Revert ${label}`, () => this.#change(revertField, path)));
    if (isRemovable) actions.append(iconButton("×", `Remove ${label}`, () => this.#change(removeField, path)));
    const help = [form.doc, source === "inherited" ? `From ${prefab ? `the prefab ${prefab}` : "game.json"}.` : ""].filter(Boolean).join(" ");

    if (isGroup && (value === undefined || value === null || typeof value === "object")) {
      const isEmpty = value === undefined || value === null;
      return make("div", { class: `group ${source}${isEmpty ? " empty" : ""}`, role: "group", "aria-label": `${label} fields`, "data-label": label },
        make("div", { class: "heading", title: help }, make("span", { class: "name" }, name), actions),
        make("div", { class: "rows", "data-help": help }, ...(isEmpty && form.kind === "object" ? [button("Add", () => this.#change(setField, path, {}), { "aria-label": `Add ${label}` })] : this.contents(form, path))));
    }
    const control = controlOf({
      label, form: isGroup ? { kind: "json" } : form, value,
      write: (read) => this.#editor.edit(() => {
        const typed = read();
        return typed === undefined ? revertField(this.#editor.game, this.#subject, path) : setField(this.#editor.game, this.#subject, path, typed);
      }),
      names: () => namesFor(this.#editor, this.#subject, form, get(this.#whole, ...path.slice(0, -1))),
      complete: (typed) => completeExpression(this.#editor, this.#subject, typed),
    });
    return make("div", { class: `field ${source}`, "data-label": label, "data-help": help }, make("span", { class: "name", title: help }, name), control, actions);
  }

  /**
   * @param {Form} form
   * @param {Path} path
   */
  #adder(form, path) {
    const noun = NOUNS[form.kind], members = membersOf(this.#editor.forms, form), label = path.length > 0 ? `Add ${noun} to ${labelAt(path)}` : `Add ${noun}`;
    /** @param {string} name */
    const has = (name) => (get(this.#whole, ...path, name) ?? undefined) !== undefined;
    /** @param {string} typed */
    const add = (typed) => this.#editor.edit(() => {
      const member = members?.find(({ name }) => name?.toLowerCase() === typed.trim().toLowerCase()), name = member?.name ?? typed.trim(), at = [...path, name];
      if (!name) return;
      if (members && !member) throw new Error(`There is no ${noun} called "${name}".`);
      const { game } = this.#editor, now = get(this.#whole, ...at);
      if (has(name) && !member?.several) throw new Error(`There is a ${noun} called "${name}" already.`);
      if (has(name)) return setField(game, this.#subject, at, [now, {}].flat());
      if (get(this.#subject.own, ...at) === null && get(this.#subject.inherited, ...at)) return revertField(game, this.#subject, at);
      const isObjectLike = member || ["object", "map"].includes(form.item?.kind ?? "");
      setField(game, this.#subject, at, isObjectLike ? (form.kind === "components" && STARTS[name]) || {} : form.item?.kind === "list" ? [] : form.item?.kind === "text" ? "" : 0);
    });
    const suggest = members ? () => members.filter(({ name = "", several }) => several || !has(name)).map(({ name = "", doc = "" }) => /** @type {[string, string]} */ ([name, doc]))
      : form.kind === "assignments" ? (/** @type {string} */ typed) => completeExpression(this.#editor, this.#subject, typed) : undefined;
    return make("div", { class: "adder" }, hinted(textBox(label, "", add, suggest), `+ ${noun}`));
  }

  /**
   * @param {(game: import("./game.js").Game, subject: import("./types").Subject, path: Path, value?: any) => void} change
   * @param {Path} path
   * @param {any} [value]
   */
  #change(change, path, value) { this.#editor.edit(() => change(this.#editor.game, this.#subject, path, value)); }
}
