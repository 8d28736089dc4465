import { make } from "../element/dom.js";
import { changeEach, makePrefab, rename, reparent } from "./commands.js";
import { subjectOf } from "./fields.js";
import { FormBuilder, formOfData } from "./form.js";
import { remove, set } from "./json-edit.js";
import { locate } from "./problems.js";
import { isWithin, labelOf } from "./scene.js";
import { get } from "./values.js";
import { ask, button, hinted, menu, textBox } from "./widgets.js";

/** @typedef {import("./types").Item} Item */
/** @typedef {import("./types").Form} Form */

/** @type {Record<string, Form[]>} The keys of files and includes that are no components and no config. */
const KEYS = {
  game: [{ name: "title", kind: "text", doc: "The game's name, as a page shows it." }, { name: "start", kind: "ref", ref: "scene", doc: "The first scene." }],
  scene: [{ name: "remember", kind: "boolean", doc: "On a return to this scene its entities are as they were left." }],
  both: [{ name: "fade", kind: "number", doc: "Seconds to appear from black, and to go black on leaving." }],
  include: [{ name: "file", kind: "file", doc: "The scene file whose entities are part of this one." }, { name: "x", kind: "number" }, { name: "y", kind: "number" }],
};

/** The forms of what is selected. */
export class Properties {
  #forms = make("div", { class: "forms" });
  #help = make("p", { class: "help" });
  element = make("aside", { class: "properties", "aria-label": "Properties" }, this.#forms, this.#help);
  #editor;
  #isPressed = false;
  #isStale = false;
  #shownFor = "";

  /** @param {import("./editor.js").Editor} editor */
  constructor(editor) {
    this.#editor = editor;
    for (const type of ["scene", "select"]) editor.addEventListener(type, () => this.#showSoon());
    editor.addEventListener("faults", () => this.#markFaults());
    // Leaving a field applies it, and the click that left it must still find its button.
    this.element.addEventListener("pointerdown", () => (this.#isPressed = true));
    for (const type of ["pointerup", "pointercancel", "change"]) {
      addEventListener(type, ({ target }) => {
        if (type === "change" && !(target instanceof HTMLSelectElement)) return;
        this.#isPressed = false;
        if (this.#isStale) this.#showSoon();
      });
    }
    for (const type of ["focusin", "pointerover"]) {
      this.element.addEventListener(type, ({ target }) => {
        this.#help.textContent = /** @type {Element} */ (target).closest("[data-help]")?.getAttribute("data-help") ?? "";
      });
    }
  }

  /** @param {string} label That of an input, or of the nearest one that there is. */
  focus(label) {
    this.#show();
    const row = this.#rowOf(label), input = this.#input(label) ?? row?.querySelector("input, select, textarea");
    row?.scrollIntoView({ block: "center" });
    if (input instanceof HTMLElement) input.focus();
    if (input instanceof HTMLInputElement) input.select();
  }

  /** @param {string} label */
  #input(label) { return [...this.#forms.querySelectorAll("input, select, textarea, button")].find((input) => nameOf(input) === label); }

  /** @param {string} label */
  #rowOf(label) {
    const rows = [...this.#forms.querySelectorAll("[data-label]")].reverse(), wanted = `${label.toLowerCase().replaceAll("[", ".[")}.`;
    return rows.find((row) => wanted.startsWith(`${row.getAttribute("data-label")?.toLowerCase().replaceAll("[", ".[")}.`));
  }

  #showSoon() {
    this.#isStale = true;
    // By then Tab has moved the focus.
    setTimeout(() => this.#isStale && !this.#isPressed && this.#show());
  }

  #show() {
    const { selection, page, scene } = this.#editor, active = document.activeElement, shownFor = JSON.stringify([scene.id, page, selection[0]?.id]);
    const isSame = shownFor === this.#shownFor, label = this.#forms.contains(active) ? nameOf(active) : undefined, top = this.#forms.scrollTop;
    const typing = active instanceof HTMLInputElement && active.dataset.typing ? active.value : undefined;
    // An input that is taken away with unapplied text would apply it.
    for (const input of this.#forms.querySelectorAll("input, textarea")) Object.assign(input, { onchange: null });
    this.#forms.replaceChildren(...this.#build());
    this.#forms.oninput = this.#forms.onchange = ({ target, type }) => void (/** @type {HTMLElement} */ (target).dataset.typing = type === "input" ? "yes" : "");
    this.#forms.scrollTop = isSame ? top : 0;
    if (!isSame) this.#help.textContent = "";
    [this.#isStale, this.#shownFor] = [false, shownFor];
    const input = label ? this.#input(label) ?? this.#input("Add component") : undefined;
    if (input instanceof HTMLElement) input.focus({ preventScroll: true });
    if (input instanceof HTMLInputElement && input.type === "text") {
      input.select();
      // Unlike setting the value, this counts as typed, so Enter still applies it.
      if (isSame && typing !== undefined && input.ariaLabel === label) document.execCommand("insertText", false, typing);
    }
    this.#markFaults();
  }

  #markFaults() {
    const { selection, page, faults } = this.#editor;
    for (const old of this.#forms.querySelectorAll(".fault")) old.remove();
    for (const fault of faults.slice(0, 100)) {
      const place = locate(this.#editor, fault), isHere = selection.length > 0 ? place?.item === selection[0] : !place?.item && JSON.stringify(place?.page) === JSON.stringify(page);
      const row = place && isHere ? this.#rowOf(place.label) : undefined, note = make("p", { class: fault.isWarning ? "fault warning" : "fault" }, fault.message);
      if (row?.matches(".group")) row.firstElementChild?.after(note);
      else row?.after(note);
    }
  }

  /** @returns {(HTMLElement | string)[]} */
  #build() {
    const { selection, page, game, scene } = this.#editor, [item] = selection;
    if (selection.length > 1) return [title(`${selection.length} selected`, "Drag them, or use the arrow keys.")];
    if (item?.type === "entity") return [...this.#identity(item), ...this.#components(item)];
    if (item?.type === "include") {
      const own = typeof item.span.value === "string" ? { file: item.span.value } : item.span.value;
      return [title(labelOf(item), "include"), this.#name(item), ...new FormBuilder(this.#editor, { ...item, own: {}, inherited: own }).contents({ kind: "object", fields: KEYS.include }, [])];
    }
    const prefab = page.type === "prefab" && game.prefabs.get(page.name ?? ""), data = page.type === "data" && game.data.get(page.name ?? "");
    if (prefab) return [title(page.name ?? "", `prefab in ${prefab.file}`), ...this.#components(prefab)];
    if (data) {
      const own = game.root(data)?.value;
      return [title(page.name ?? "", data), ...new FormBuilder(this.#editor, { file: data, path: [], own, inherited: undefined }).contents(Array.isArray(own) ? { kind: "list" } : formOfData(own), [])];
    }
    const isGame = page.type === "game", file = isGame ? game.file : scene.file, own = isGame ? game.manifest : game.root(file)?.value;
    const readOnly = !isGame && game.converted.has(file), inherited = isGame ? undefined : get(game.manifest, "config");
    return [
      title(isGame ? "Game" : scene.id, file), readOnly ? lockedNote(file) : "",
      ...new FormBuilder(this.#editor, { file, path: [], own, inherited: undefined, readOnly }).contents({ kind: "object", fields: [...KEYS[isGame ? "game" : "scene"], ...KEYS.both] }, []),
      ...new FormBuilder(this.#editor, { file, path: ["config"], own: get(own, "config"), inherited, readOnly }).contents({ kind: "config" }, []),
    ];
  }

  /** @param {import("./types").Place} entity */
  #components(entity) { return new FormBuilder(this.#editor, subjectOf(this.#editor.game, entity)).contents({ kind: "components" }, []); }

  /** @param {Item} item */
  #name(item) {
    const editor = this.#editor;
    return row("name", hinted(textBox("Name", item.name, (name) => editor.edit(() => rename(editor.game, editor.scene, item, name.trim()))), "none"));
  }

  /** @param {Item} item */
  #identity(item) {
    const editor = this.#editor, { game, scene } = editor, prefab = get(item.span.value, "prefab") ?? "";
    /** @type {(key: string, value: unknown) => boolean} */
    const write = (key, value) => editor.edit(() => changeEach(game, [item], (text) => (value === undefined ? remove(text, item.span.start, [key]) : set(text, item.span.start, [key], value))));
    const parents = scene.items.filter((other) => other === item.parent ? other.type === "entity" : other.type === "entity" && other.name && other.file === item.file && other.ui === item.ui && !isWithin(other, item));
    const enabled = make("input", { type: "checkbox", "aria-label": "Enabled" });
    const toPrefab = async () => {
      const { choice, text } = await ask("Name of the new prefab", ["Make", "Cancel"], item.name);
      if (choice === "Make" && text) editor.edit(() => makePrefab(editor.game, editor.selection[0], text));
    };
    return [
      title(labelOf(item), item.file), item.readOnly ? lockedNote(item.file) : "", this.#name(item),
      row("prefab", menu("Prefab", [["", "none"], ...[...game.prefabs.keys()].map((name) => /** @type {[string, string]} */ ([name, name]))], prefab, (name) => write("prefab", name || undefined)),
        game.prefabs.has(prefab) ? button("Open", () => editor.select([], { type: "prefab", name: prefab }), { "aria-label": "Open the prefab" }) : "",
        button("Make", toPrefab, { "aria-label": "Make a prefab", title: "Make a prefab of this entity" })),
      row("parent", hinted(textBox("Parent", item.parent?.type === "entity" ? item.parent.fullName || labelOf(item.parent) : "", (name) => editor.edit(() => {
        const parent = parents.find(({ fullName }) => fullName === name.trim());
        if (name.trim() && !parent) throw new Error(`No entity called "${name}" can be its parent.`);
        return [reparent(game, scene, item, parent)];
      }), () => parents.map(({ fullName }) => fullName)), "none")),
      row("enabled", Object.assign(enabled, { checked: get(item.span.value, "enabled") !== false, onchange: () => write("enabled", enabled.checked ? undefined : false) })),
    ];
  }
}

/** @param {Element | null} input */
const nameOf = (input) => input?.ariaLabel ?? input?.textContent;
/** @type {(text: string, detail: string) => HTMLElement} */
const title = (text, detail) => make("h2", {}, text, make("small", {}, detail));
/** @type {(name: string, ...controls: (HTMLElement | string)[]) => HTMLElement} */
const row = (name, ...controls) => make("div", { class: "field own plain" }, make("span", { class: "name" }, name), make("span", { class: "box" }, ...controls));
/** @param {string} file */
const lockedNote = (file) => make("p", { class: "note" }, `${file} is a Tiled or LDtk level. It is shown here, and edited there.`);
