import { make } from "../element/dom.js";
import { ComponentForm } from "./component-form.js";
import { Picker } from "./picker.js";
import { button, fill } from "./widgets.js";

/** @typedef {import("./types").View} View */

/** The list of entities, and the components of the selected one. */
export class EntitiesTab {
  /** The id of the selected entity. */
  selected = "";
  /** The entity that was last shown. */
  #shown = { id: "", name: "" };
  filter = make("input", { type: "search", id: "filter", placeholder: "Name, prefab or component", "aria-label": "Filter" });
  #count = make("span", { class: "dim", id: "count" });
  #list = make("div", { class: "list", id: "list" });
  #heading = make("div", { class: "bar", id: "heading" });
  #links = make("div", { id: "links" });
  #components = make("div", { id: "components" });
  /** @type {ComponentForm[]} */
  #forms = [];
  #panel;
  #explain;

  /**
   * @param {import("./types").Panel} panel
   * @param {(role: "trigger" | "entity", name: string) => void} explain Puts an entity's name in the Why? tab.
   */
  constructor(panel, explain) {
    this.#panel = panel;
    this.#explain = explain;
    // Picking the same spot again goes on to what lies beneath.
    this.picker = new Picker(panel, (rows) => (this.selected = rows[(rows.findIndex((row) => row.id === this.selected) + 1) % rows.length].id));
    this.element = make("section", {},
      make("div", { class: "bar" }, this.filter, this.#count, this.picker.button), this.#list, this.#heading, this.#links, this.#components);
    // In a busy scene the list is rebuilt between a press and its release, and no click comes.
    this.#list.onclick = this.#list.onmousedown = this.#links.onclick = (/** @type {MouseEvent} */ { target }) => {
      this.selected = /** @type {Element} */ (target).closest("button")?.dataset.id ?? this.selected;
      panel.refresh();
    };
  }

  /** The name of the selected entity, by which the player finds it again after a reload or a restart. */
  get selectedName() {
    return this.#shown.id === this.selected ? this.#shown.name : "";
  }

  /**
   * @param {View} view
   * @param {string} asked The id that was selected when the view was asked for.
   */
  show(view, asked) {
    if (view.selected && asked === this.selected) this.selected = (this.#shown = view.selected).id;
    this.#showList(view.entities ?? [], view.matches);
    this.#showEntity(view.selected);
  }

  /**
   * @param {import("./types").Row[]} rows
   * @param {number} matches
   */
  #showList(rows, matches) {
    const listed = rows.filter((row) => row.state !== "shared").length;
    fill(this.#count, `${listed < matches ? `${listed} of ` : ""}${matches.toLocaleString("en")}`);
    fill(this.#list, rows, () => rows.map(({ id, name, prefab, state }) => make("button", { "data-id": id },
      make("span", {}, name), make("span", { class: "dim" }, `${prefab} ${state}`))));
    for (const row of this.#list.querySelectorAll("button")) row.ariaPressed = String(row.dataset.id === this.selected);
  }

  /** @param {View["selected"]} entity */
  #showEntity(entity) {
    const { id = this.selected, name = "" } = entity ?? {};
    const components = entity?.components ?? [];
    fill(this.#heading, [id, name], () => !entity ? [make("p", { class: "dim" }, id ? `${this.selectedName || id} is gone.` : "Choose an entity.")] : [
      make("h2", { class: "wide" }, name, " ", make("span", { class: "dim" }, name === id ? "" : id)),
      button("As trigger", () => this.#explain("trigger", name), { id: "as-trigger" }),
      button("As entity", () => this.#explain("entity", name), { id: "as-entity" }),
    ]);
    const links = entity?.links ?? [];
    fill(this.#links, links, () => links.map(({ relation, incoming, entities, count }) => make("div", { class: "bar" },
      make("span", { class: "dim" }, incoming ? `${relation} ← ${count.toLocaleString("en")}` : `${relation} →`),
      ...entities.map((row) => make("button", { "data-id": row.id }, row.name)))));
    fill(this.#components, [id, components.map(({ type, fields }) => [type, !fields])], () => {
      this.#forms = components.map((component) => new ComponentForm(component, (fields) =>
        this.#panel.game.call("inspector.edit", { selected: id, component: component.type, fields }).then(() => this.#panel.refresh())));
      return this.#forms.map((form) => form.element);
    });
    components.forEach((component, i) => this.#forms[i].show(component));
  }
}
