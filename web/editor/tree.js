import { make } from "../element/dom.js";
import { reorder, reparent } from "./commands.js";
import { labelOf } from "./scene.js";
import { get } from "./values.js";

/** @typedef {import("./types").Item} Item */

/** The scene's entities, includes and UI. */
export class Tree {
  #search = make("input", { type: "search", placeholder: "Search", "aria-label": "Search the entities" });
  #list = make("div", { role: "tree", "aria-label": "Entities", "aria-multiselectable": "true", class: "list" });
  element = make("section", { class: "tree" }, make("div", { class: "bar" }, this.#search), this.#list);
  #editor;
  /** @type {Set<string>} */
  #collapsed = new Set();
  /** @type {Map<string, HTMLElement>} In the order shown. */
  #rows = new Map();
  /** @type {HTMLElement[]} */
  #marked = [];
  #shown = "";
  #anchor = "";

  /** @param {import("./editor.js").Editor} editor */
  constructor(editor) {
    this.#editor = editor;
    editor.addEventListener("scene", () => this.#show());
    editor.addEventListener("select", () => {
      for (let above = editor.selection.at(-1)?.parent; above; above = above.parent) if (this.#collapsed.delete(above.id)) this.#show();
      this.#mark(true);
    });
    this.#search.oninput = () => this.#show();
    this.#list.onclick = (event) => this.#click(event);
    this.#list.onkeydown = (event) => this.#key(event);
    this.#list.ondragstart = ({ target, dataTransfer }) => dataTransfer?.setData("flint/item", this.#itemAt(target)?.id ?? "");
    this.#list.ondragover = (event) => void (event.dataTransfer?.types.includes("flint/item") && event.preventDefault());
    this.#list.ondrop = ({ target, dataTransfer }) => {
      const item = editor.scene.byID.get(dataTransfer?.getData("flint/item") ?? ""), onto = this.#itemAt(target);
      if (item && item !== onto) editor.edit(() => [reparent(editor.game, editor.scene, item, onto?.type === "entity" ? onto : undefined)]);
    };
  }

  /** @param {EventTarget | null} target */
  #itemAt(target) { return this.#editor.scene.byID.get(/** @type {Element} */ (target).closest("[data-id]")?.getAttribute("data-id") ?? ""); }

  #visible() {
    const { items } = this.#editor.scene, words = this.#search.value.toLowerCase().split(/\s+/).filter(Boolean);
    if (words.length > 0) {
      return items.filter((item) => {
        const text = `${item.fullName} ${get(item.span.value, "prefab") ?? ""} ${Object.keys(item.components).join(" ")}`.toLowerCase();
        return words.every((word) => text.includes(word));
      });
    }
    let hiddenBelow = Infinity;
    return items.filter(({ depth, id }) => {
      if (depth > hiddenBelow) return false;
      hiddenBelow = this.#collapsed.has(id) ? depth : Infinity;
      return true;
    });
  }

  #show() {
    const parents = new Set(this.#editor.scene.items.map(({ parent }) => parent));
    const rows = this.#visible().map((item) => ({
      id: item.id, label: labelOf(item), depth: item.depth, kind: `${item.type}${item.name ? "" : " unnamed"}`,
      detail: item.type === "include" ? "include" : item.name ? String(get(item.span.value, "prefab") ?? "") : "",
      expanded: parents.has(item) ? String(!this.#collapsed.has(item.id)) : "",
    }));
    // Most edits leave the rows as they are, and thousands take long to make.
    if (this.#shown !== (this.#shown = JSON.stringify(rows))) {
      const hadFocus = this.#list.contains(document.activeElement), all = document.createDocumentFragment();
      this.#rows = new Map(rows.map(({ id, label, depth, kind, detail, expanded }) => {
        const row = make("div", { role: "treeitem", class: kind, "data-id": id, "data-detail": detail, "aria-label": label, "aria-level": String(depth + 1), "aria-selected": "false", tabindex: "-1", draggable: "true" },
          make("i", { "aria-hidden": "true" }), label);
        if (expanded) row.ariaExpanded = expanded;
        row.style.setProperty("--depth", String(depth));
        all.append(row);
        return [id, row];
      }));
      this.#list.replaceChildren(all);
      this.#mark(false);
      if (hadFocus) this.#marked.at(-1)?.focus({ preventScroll: true });
    }
  }

  /** @param {boolean} reveal */
  #mark(reveal) {
    for (const row of this.#marked) [row.ariaSelected, row.tabIndex] = ["false", -1];
    const selected = this.#editor.selection.flatMap(({ id }) => this.#rows.get(id) ?? []);
    for (const row of selected) row.ariaSelected = "true";
    this.#marked = selected.length > 0 ? selected : [...this.#rows.values()].slice(0, 1);
    const current = this.#marked.at(-1);
    if (current) current.tabIndex = 0;
    if (reveal && selected.length > 0) current?.scrollIntoView({ block: "nearest" });
    if (reveal && this.#list.contains(document.activeElement)) current?.focus({ preventScroll: true });
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const item = this.#itemAt(event.target);
    if (item && /** @type {Element} */ (event.target).matches("[aria-expanded] > i")) this.#expand(item, this.#collapsed.has(item.id));
    else if (item) this.#choose(item, event);
    else this.#editor.select([]);
  }

  /**
   * @param {Item} item
   * @param {boolean} open
   */
  #expand(item, open) {
    this.#collapsed[open ? "delete" : "add"](item.id);
    this.#show();
  }

  /**
   * @param {Item} item
   * @param {MouseEvent | KeyboardEvent} event
   */
  #choose(item, { shiftKey, ctrlKey, metaKey }) {
    const editor = this.#editor, { selection, scene } = editor, ids = [...this.#rows.keys()], [from, to] = [ids.indexOf(this.#anchor), ids.indexOf(item.id)];
    if (shiftKey && from >= 0) return editor.select((from < to ? ids.slice(from, to + 1) : ids.slice(to, from + 1).reverse()).flatMap((id) => scene.byID.get(id) ?? []));
    this.#anchor = item.id;
    editor.select(!ctrlKey && !metaKey ? [item] : selection.includes(item) ? selection.filter((other) => other !== item) : [...selection, item]);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const item = this.#itemAt(event.target), editor = this.#editor, ids = [...this.#rows.keys()];
    if (!item) return;
    const at = ids.indexOf(item.id), isOpen = this.#rows.get(item.id)?.ariaExpanded;
    const to = { ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: ids.length - 1, Enter: at, " ": at, ArrowRight: at + Number(isOpen === "true"), ArrowLeft: ids.indexOf(item.parent?.id ?? "") }[event.key];
    if (to === undefined || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const next = editor.scene.byID.get(ids[to]);
    if (event.altKey && /Up|Down/.test(event.key)) editor.edit(() => [reorder(editor.game, item, to - at)]);
    else if ((event.key === "ArrowLeft" && isOpen === "true") || (event.key === "ArrowRight" && isOpen === "false")) this.#expand(item, isOpen === "false");
    else if (next) this.#choose(next, event);
  }
}
