import { make, styleSheet } from "../element/dom.js";
import { EntitiesTab } from "./entities-tab.js";
import css from "./style.css";
import { fillSystems } from "./systems-table.js";
import { Timeline } from "./timeline.js";
import { WhyTab } from "./why-tab.js";
import { button, fillLog } from "./widgets.js";

const REFRESH_MS = 150;
const TABS = { entities: "Entities", why: "Why?", events: "Events", systems: "Systems" };
const narrow = matchMedia("(max-width: 760px)");
const sheet = styleSheet(css);

/** The inspector's panel. It polls the player for a view, and hands that to its tabs. */
export class FlintInspector extends HTMLElement {
  /** @type {import("../flint").FlintGameElement} Set before the panel is attached. */
  game = /** @type {any} */ (undefined);

  #tab = "entities";
  #wake = () => {};
  #lifetime = new AbortController();

  #timeline = new Timeline(this);
  #why = new WhyTab();
  #entities = new EntitiesTab(this, (role, name) => {
    this.#why[role].value = name;
    if (this.#why.trigger.value && this.#why.entity.value) this.#showTab("why");
  });
  #outlines = make("input", { type: "checkbox", id: "outlines", checked: "" });
  #error = make("p", { role: "alert" });
  #events = make("ol", { class: "log", id: "events" });
  #systems = make("table", { id: "systems" });
  #tabs = Object.entries(TABS).map(([tab, title]) => button(title, () => this.#showTab(tab), { "data-tab": tab }));
  #pages = [this.#entities.element, this.#why.element, make("section", {}, this.#events), make("section", {}, this.#systems)];

  constructor() {
    super();
    const root = this.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [sheet];
    root.append(this.#entities.picker.overlay, make("aside", { "aria-label": "Inspector" },
      make("div", { class: "bar" }, ...this.#timeline.buttons, button("Close", () => this.game.inspect(false), { id: "close" })),
      make("div", { class: "bar" }, this.#timeline.slider), this.#timeline.notice,
      make("nav", { class: "bar" }, ...this.#tabs, make("label", {}, this.#outlines, "Colliders")),
      this.#error, ...this.#pages));
    root.addEventListener("input", () => this.refresh());
    this.#showTab(this.#tab);
  }

  connectedCallback() {
    const { signal } = (this.#lifetime = new AbortController());
    // All panels have the same place, so another game's gives way.
    for (const other of document.querySelectorAll("flint-inspector")) if (other !== this) other.remove();
    // The page makes room for the panel, as it does for the browser's own tools.
    const room = new CSSStyleSheet();
    // A fixed body, as the default page has, takes no notice of the padding around it.
    const rule = getComputedStyle(document.body).position === "fixed" ? "body { margin" : "html { box-sizing: border-box; padding";
    const makeRoom = () => room.replaceSync(`${rule}-${narrow.matches ? "bottom: 55vh" : "right: 400px"} }`);
    makeRoom();
    narrow.addEventListener("change", makeRoom, { signal });
    document.adoptedStyleSheets = [...document.adoptedStyleSheets, room];
    signal.onabort = () => (document.adoptedStyleSheets = document.adoptedStyleSheets.filter((other) => other !== room));
    this.#poll(signal);
  }

  disconnectedCallback() {
    this.#lifetime.abort();
    this.#timeline.release();
    // A game that has gone has nothing left to close.
    this.game.call("inspector.close").catch(() => {});
  }

  refresh() {
    this.#wake();
  }

  /**
   * @param {string} what
   * @param {number} tick
   */
  edited(what, tick) {
    this.#timeline.edited(what, tick);
    this.refresh();
  }

  /** @param {() => Promise<unknown>} action */
  async act(action) {
    this.#error.textContent = "";
    await action().catch((cause) => (this.#error.textContent = cause.message));
    this.refresh();
  }

  /** @param {AbortSignal} signal */
  async #poll(signal) {
    let failed = false;
    while (!signal.aborted) {
      /** @type {Promise<void>} */
      const woken = new Promise((resolve) => (this.#wake = resolve));
      try {
        const { selected } = this.#entities;
        const view = await this.game.call("inspector.view", {
          tab: this.#tab, filter: this.#entities.filter.value, selected,
          trigger: this.#why.trigger.value, entity: this.#why.entity.value, outlines: this.#outlines.checked,
        });
        this.#show(view, selected);
        if (failed) this.#error.textContent = "";
        failed = false;
      } catch (cause) {
        this.#error.textContent = /** @type {Error} */ (cause).message;
        failed = true;
      }
      await Promise.race([woken, new Promise((resolve) => setTimeout(resolve, REFRESH_MS))]);
    }
  }

  /** @param {string} tab */
  #showTab(tab) {
    this.#tab = tab;
    this.#tabs.forEach((title, i) => {
      title.ariaPressed = String(title.dataset.tab === tab);
      this.#pages[i].hidden = title.dataset.tab !== tab;
    });
    this.refresh();
  }

  /**
   * @param {import("./types").View} view
   * @param {string} selected
   */
  #show(view, selected) {
    this.#timeline.show(view);
    this.#why.show(view);
    if (view.tab === "events") fillLog(this.#events, view.events ?? ["Nothing has happened since the inspector was opened."]);
    if (view.systems) fillSystems(this.#systems, view.systems);
    if (view.tab === "entities") this.#entities.show(view, selected);
  }
}
