import { make } from "../element/dom.js";
import { ComponentForm } from "./component-form.js";
import { Picker } from "./picker.js";
import { button, fill } from "./widgets.js";

/** @typedef {import("./types").View} View */

/** The list of entities, and the components of the selected one. */
export class EntitiesTab {
  /** The id of the selected entity, or its name while that is looked for. */
  selected = "";
  /** The selected entity as it was last shown. `place` counts those before it in the list that look the same. */
  #last = { id: "", name: "", prefab: "", place: -1, tick: 0 };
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

  /**
   * @param {View} view
   * @param {string} asked The id that was selected when the view was asked for.
   */
  show(view, asked) {
    if (asked !== this.selected || !this.#follow(view)) return this.#panel.refresh();
    this.#showList(view.entities ?? [], view.matches);
    this.#showEntity(view.selected);
  }

  /**
   * Finds the selected entity again once a reload has made it anew. Returns false if that needs another view.
   * @param {View} view
   */
  #follow({ selected: entity, entities, tick, oldest }) {
    const last = this.#last;
    /** @param {string} prefab */
    const unnamed = (prefab) => (entities ?? []).filter((row) => row.name === row.id && row.prefab === prefab);
    if (this.selected === last.id && entity?.name !== last.name) {
      // A reload starts the history again, and a door does not.
      const successor = last.name !== last.id ? last.name : oldest >= last.tick && unnamed(last.prefab)[last.place]?.id;
      if (successor && successor !== last.id) {
        this.selected = successor;
        return false;
      }
    }
    if (entity) {
      const { id, name, prefab } = entity;
      this.selected = id;
      this.#last = { id, name, prefab, tick, place: unnamed(prefab).findIndex((row) => row.id === id) };
    } else {
      last.place = -1;
    }
    return true;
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
    fill(this.#heading, [id, name], () => !entity ? [make("p", { class: "dim" }, id ? `${id} is gone.` : "Choose an entity.")] : [
      make("h2", { class: "wide" }, name, " ", make("span", { class: "dim" }, name === id ? "" : id)),
      button("As trigger", () => this.#explain("trigger", name), { id: "as-trigger" }),
      button("As entity", () => this.#explain("entity", name), { id: "as-entity" }),
    ]);
    const links = entity?.links ?? [];
    fill(this.#links, links, () => links.map(({ relation, incoming, entities, count }) => make("div", { class: "bar" },
      make("span", { class: "dim" }, incoming ? `${relation} ← ${count.toLocaleString("en")}` : `${relation} →`),
      ...entities.map((row) => make("button", { "data-id": row.id }, row.name)))));
    fill(this.#components, [id, components.map(({ type, fields }) => [type, !fields])], () => {
      this.#forms = components.map((component) => new ComponentForm(component, async (fields) => {
        const { game } = this.#panel;
        const [, { tick }] = await Promise.all([
          game.call("inspector.edit", { selected: id, component: component.type, fields }), game.call("inspector.reach"),
        ]);
        this.#panel.edited(`${name}'s ${component.name}`, tick);
      }));
      return this.#forms.map((form) => form.element);
    });
    components.forEach((component, i) => this.#forms[i].show(component));
  }
}
