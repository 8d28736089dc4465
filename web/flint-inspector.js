// The inspector's panel. <flint-game> fetches this file when the panel is first
// opened. Like flint.js it is a classic script, so it loads from any origin.

(() => {
  "use strict";
  if (customElements.get("flint-inspector")) return;

  /** @typedef {import("./inspector").View} View */
  /** @typedef {import("./inspector").Row} Row */
  /** @typedef {import("./inspector").Component} Component */

  const REFRESH_MS = 150;
  const TABS = { entities: "Entities", why: "Why?", events: "Events", systems: "Systems" };
  const narrow = matchMedia("(max-width: 760px)");

  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`
    :host { all: initial; --line: #2e3342; --dim: #9aa3b8; --accent: #f0a43c; --fault: #ff8790 }
    * { box-sizing: border-box; min-width: 0 }
    [hidden] { display: none !important }
    aside { position: fixed; z-index: 1000; inset: 0 0 0 auto; width: 400px; display: flex; flex-direction: column;
      border-left: 1px solid var(--line); background: #171a22; color: #e8eaf0; color-scheme: dark;
      font: 13px/1.45 system-ui, sans-serif; overflow-wrap: anywhere }
    @media (max-width: 760px) { aside { inset: auto 0 0; width: auto; height: 55vh; border: 0; border-top: 1px solid var(--line) } }
    .picker { position: fixed; z-index: 999; cursor: crosshair; outline: 2px dashed var(--accent); outline-offset: -2px }
    .bar { display: flex; flex: none; align-items: center; gap: 6px; padding: 6px 10px 0; white-space: nowrap }
    .bar > :is(input, .wide) { flex: 1 }
    button, input, textarea { font: inherit; color: inherit; accent-color: var(--accent) }
    button { flex: none; padding: 3px 9px; border: 1px solid var(--line); border-radius: 5px; background: #222633; cursor: pointer }
    button:hover, button[aria-pressed=true] { border-color: var(--accent) }
    button:disabled { border-color: var(--line); opacity: .45; cursor: default }
    input:not([type=range], [type=checkbox]), textarea { width: 100%; padding: 2px 6px; border: 1px solid var(--line);
      border-radius: 4px; background: #101218 }
    nav.bar { gap: 0; border-bottom: 1px solid var(--line) }
    nav button { border-width: 0 0 2px; border-color: transparent; border-radius: 0; background: none }
    nav label { display: flex; flex: none; align-items: center; margin-left: auto }
    section { flex: 1; min-height: 0; overflow: auto; padding: 8px 10px }
    section .bar { padding: 0 0 6px }
    p, ol, h2, h3 { margin: 0; padding: 0; font-size: inherit; list-style: none }
    .dim, label > span { color: var(--dim) }
    textarea, output, ol, table, .tick { font: 12px/1.5 ui-monospace, monospace }
    .list { height: 16vh; overflow: auto; margin-bottom: 8px; border: 1px solid var(--line); border-radius: 4px }
    .list button { display: flex; gap: 8px; width: 100%; padding: 1px 6px; border: 0; border-radius: 0; background: none; text-align: left }
    .list button > *, h2 { overflow: hidden; text-overflow: ellipsis; white-space: nowrap }
    .list button:is(:hover, [aria-pressed=true]) { background: #f0a43c33 }
    form { padding: 5px 0; border-top: 1px solid var(--line) }
    h3 { color: var(--accent) }
    .field { display: grid; grid-template-columns: 96px 1fr; align-items: baseline; gap: 6px; margin: 2px 0 }
    .field:has([type=checkbox]) { width: fit-content; align-items: center }
    .field [type=checkbox] { margin: 0 }
    textarea { field-sizing: content; max-height: 9em; resize: none; padding-block: 0 }
    output { display: block; max-height: 9em; overflow: auto }
    .changed { outline: 1px solid var(--accent) }
    [role=alert] { color: var(--fault); white-space: pre-wrap }
    aside > [role=alert]:not(:empty) { padding: 6px 10px }
    .verdict { margin: 8px 0; padding: 6px 8px; border-left: 3px solid var(--accent); background: #f0a43c1a }
    .log li { padding: 2px 0; border-top: 1px solid var(--line) }
    table { width: 100%; border-collapse: collapse }
    th { padding-top: 6px; color: var(--accent); text-align: left }
    td + td { width: 35%; text-align: right; background: linear-gradient(to left, #f0a43c55 var(--share), transparent 0) }
  `);

  /**
   * @template {keyof HTMLElementTagNameMap} Tag
   * @param {Tag} tag
   * @param {Record<string, string>} [attributes]
   * @param {(Node | string)[]} children
   */
  function make(tag, attributes = {}, ...children) {
    const element = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    element.append(...children);
    return element;
  }

  /**
   * @param {string} text
   * @param {() => void} onclick
   * @param {Record<string, string>} [attributes]
   */
  const button = (text, onclick, attributes) => Object.assign(make("button", { type: "button", ...attributes }, text), { onclick });

  /** @param {unknown} value As JSON with spaces, at which a line can break. */
  const oneLine = (value) => JSON.stringify(value, null, 1).replace(/,\n */g, ", ").replace(/\n */g, "");

  /** @type {WeakMap<Element, string>} */
  const shown = new WeakMap();

  /**
   * Rebuilds an element only when its data has changed, so that clicks, focus and selected text survive.
   * @param {Element} parent
   * @param {unknown} data
   * @param {() => (Node | string)[]} build
   */
  function fill(parent, data, build = () => [String(data)]) {
    const key = JSON.stringify(data);
    if (shown.get(parent) === key) return;
    shown.set(parent, key);
    parent.replaceChildren(...build());
  }

  /**
   * @param {Element} list
   * @param {string[] | null} lines
   */
  const fillLog = (list, lines) => fill(list, lines, () => (lines ?? []).map((line) => make("li", {}, line)).reverse());

  /** One component. A field follows the game until it is focused or changed. */
  class ComponentForm {
    element = make("form");
    #fault = make("p", { role: "alert" });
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
      this.element.append(this.#fault);
      this.element.oninput = ({ target }) => {
        /** @type {Element} */ (target).classList.add("changed");
        if (target instanceof HTMLInputElement) this.#submit();
      };
      this.element.onkeydown = (event) => {
        if (event.key === "Escape") this.#settle();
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
      const members = this.#fields.filter(({ input }) => input.classList.contains("changed")).map(({ name, kind, input }) => {
        const typed = kind === "text" && input.value ? JSON.stringify(input.value) : input.value.trim() || "null";
        return `${JSON.stringify(name)}: ${input instanceof HTMLInputElement ? input.checked : typed}\n`;
      });
      try {
        if (members.length > 0) await this.#edit(`{${members.join(",")}}`);
        this.#settle();
      } catch (cause) {
        this.#fault.textContent = /** @type {Error} */ (cause).message;
      }
    }

    #settle() {
      this.#fault.textContent = "";
      for (const { input } of this.#fields) {
        input.classList.remove("changed");
        if (input instanceof HTMLTextAreaElement) input.blur();
      }
    }
  }

  class FlintInspector extends HTMLElement {
    /** @type {import("./flint").FlintGameElement} Set before the panel is attached. */
    game = /** @type {any} */ (undefined);

    /** @type {View | undefined} */
    #view;
    #tab = "entities";
    #selected = "";
    /** @type {number | undefined} The tick to go to next. Dragging asks faster than the game can follow. */
    #wanted;
    #seeking = false;
    #wake = () => {};
    #lifetime = new AbortController();
    /** @type {ComponentForm[]} */
    #forms = [];

    #play = button("Pause", () => this.#setPaused(!this.#view?.paused), { id: "play" });
    #back = button("Back", () => this.#move(-1), { id: "back", title: "One tick back" });
    #tick = make("span", { class: "wide tick", id: "tick" });
    #timeline = make("input", { type: "range", id: "timeline", "aria-label": "Rewind" });
    #outlines = make("input", { type: "checkbox", id: "outlines", checked: "" });
    #fault = make("p", { role: "alert" });
    #filter = make("input", { type: "search", id: "filter", placeholder: "Name, prefab or component", "aria-label": "Filter" });
    #pick = button("Pick", () => this.#setPicking(Boolean(this.#picker.hidden)), { id: "pick", title: "Click an entity in the game" });
    #picker = make("div", { class: "picker", hidden: "" });
    #count = make("span", { class: "dim", id: "count" });
    #list = make("div", { class: "list", id: "list" });
    #heading = make("div", { class: "bar", id: "heading" });
    #components = make("div", { id: "components" });
    #trigger = make("input", { id: "trigger", autocapitalize: "off" });
    #entity = make("input", { id: "entity", autocapitalize: "off" });
    #verdict = make("p", { class: "verdict", id: "verdict" });
    #story = make("ol", { class: "log", id: "story" });
    #events = make("ol", { class: "log", id: "events" });
    #systems = make("table", { id: "systems" });
    #tabs = Object.entries(TABS).map(([tab, title]) => button(title, () => this.#showTab(tab), { "data-tab": tab }));
    #pages = [
      make("section", {}, make("div", { class: "bar" }, this.#filter, this.#count, this.#pick), this.#list, this.#heading, this.#components),
      make("section", {},
        make("label", { class: "field" }, make("span", {}, "trigger"), this.#trigger),
        make("label", { class: "field" }, make("span", {}, "entity"), this.#entity), this.#verdict, this.#story),
      make("section", {}, this.#events),
      make("section", {}, this.#systems),
    ];

    constructor() {
      super();
      const root = this.attachShadow({ mode: "open" });
      root.adoptedStyleSheets = [sheet];
      root.append(this.#picker, make("aside", { "aria-label": "Inspector" },
        make("div", { class: "bar" },
          this.#play, this.#back, button("Step", () => this.#move(1), { id: "step", title: "One tick on" }), this.#tick,
          button("Close", () => this.game.inspect(false), { id: "close" })),
        make("div", { class: "bar" }, this.#timeline),
        make("nav", { class: "bar" }, ...this.#tabs, make("label", {}, this.#outlines, "Colliders")),
        this.#fault, ...this.#pages));
      root.addEventListener("input", () => this.#wake());
      this.#timeline.oninput = () => this.#seek(this.#timeline.valueAsNumber);
      this.#picker.onclick = (event) => this.#pickAt(event);
      this.#showTab(this.#tab);
    }

    connectedCallback() {
      const { signal } = (this.#lifetime = new AbortController());
      // The page makes room for the panel, as it does for the browser's own tools.
      const room = new CSSStyleSheet();
      const makeRoom = () => room.replaceSync(`html { box-sizing: border-box; padding-${narrow.matches ? "bottom: 55vh" : "right: 400px"} }`);
      makeRoom();
      narrow.addEventListener("change", makeRoom, { signal });
      document.adoptedStyleSheets = [...document.adoptedStyleSheets, room];
      signal.onabort = () => (document.adoptedStyleSheets = document.adoptedStyleSheets.filter((other) => other !== room));
      this.#follow(signal);
    }

    disconnectedCallback() {
      this.#lifetime.abort();
      // A game that has gone has nothing left to close.
      this.game.call("inspector.close").catch(() => {});
    }

    /** @param {AbortSignal} signal */
    async #follow(signal) {
      let failed = false;
      while (!signal.aborted) {
        /** @type {Promise<void>} */
        const woken = new Promise((resolve) => (this.#wake = resolve));
        try {
          const view = await this.game.call("inspector.view", {
            tab: this.#tab, filter: this.#filter.value, selected: this.#selected,
            trigger: this.#trigger.value, entity: this.#entity.value, outlines: this.#outlines.checked,
          });
          this.#show(view);
          if (failed) this.#fault.textContent = "";
          failed = false;
        } catch (cause) {
          this.#fault.textContent = /** @type {Error} */ (cause).message;
          failed = true;
        }
        await Promise.race([woken, new Promise((resolve) => setTimeout(resolve, REFRESH_MS))]);
      }
    }

    /** @param {() => Promise<unknown>} action */
    async #act(action) {
      this.#fault.textContent = "";
      await action().catch((cause) => (this.#fault.textContent = cause.message));
      this.#wake();
    }

    /** @param {boolean} paused */
    #setPaused(paused) {
      this.game.toggleAttribute("paused", paused);
      if (!paused) this.game.focus({ preventScroll: true });
      return this.#act(() => (paused ? this.game.pause() : this.game.resume()));
    }

    /** @type {Promise<unknown>} Each press starts from where the last one ended. */
    #moving = Promise.resolve();

    /** @param {1 | -1} by */
    #move(by) {
      this.#setPaused(true);
      this.#moving = this.#moving.then(() => this.#act(async () => {
        const { tick, oldest, newest } = await this.game.call("inspector.reach");
        if (tick + by > newest) await this.game.step(1);
        else if (tick + by >= oldest) await this.game.call("inspector.seek", { tick: tick + by });
      }));
    }

    /** @param {number} tick */
    async #seek(tick) {
      this.#wanted = tick;
      if (this.#seeking) return;
      this.#seeking = true;
      await this.#setPaused(true);
      await this.#act(async () => {
        // The game ran on a little while the slider still showed an older range.
        const { oldest, newest } = await this.game.call("inspector.reach");
        while (this.#wanted !== undefined) {
          const next = Math.max(oldest, Math.min(newest, this.#wanted));
          this.#wanted = undefined;
          await this.game.call("inspector.seek", { tick: next });
          this.#wake();
        }
      });
      this.#seeking = false;
    }

    /** @param {string} tab */
    #showTab(tab) {
      this.#tab = tab;
      this.#tabs.forEach((title, i) => {
        title.ariaPressed = String(title.dataset.tab === tab);
        this.#pages[i].hidden = title.dataset.tab !== tab;
      });
      this.#wake();
    }

    /** @param {boolean} on */
    #setPicking(on) {
      this.#picker.hidden = !on;
      this.#pick.ariaPressed = String(on);
      const cover = () => {
        if (this.#picker.hidden || !this.isConnected) return;
        const { left, top, width, height } = this.game.getBoundingClientRect();
        Object.assign(this.#picker.style, { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` });
        requestAnimationFrame(cover);
      };
      cover();
    }

    /** @param {MouseEvent} event */
    #pickAt({ clientX, clientY }) {
      this.#setPicking(false);
      const { left, top, width, height } = this.game.getBoundingClientRect();
      this.#act(async () => {
        /** @type {Row[]} */
        const rows = await this.game.call("inspector.pick", { click: { x: clientX - left, y: clientY - top }, box: { x: width, y: height } });
        if (rows.length === 0) throw new Error("There is no entity at that point.");
        // Picking the same spot again goes on to what lies beneath.
        this.#selected = rows[(rows.findIndex((row) => row.id === this.#selected) + 1) % rows.length].id;
      });
    }

    /** @param {View} view */
    #show(view) {
      const { tick, oldest, newest } = (this.#view = view);
      fill(this.#play, view.paused ? "Resume" : "Pause");
      fill(this.#tick, tick < newest ? `tick ${tick} of ${newest}` : `tick ${tick}`);
      this.#back.disabled = tick <= oldest;
      if (!this.#seeking) Object.assign(this.#timeline, { min: oldest, max: newest, value: tick });
      fill(this.#verdict, view.verdict || "Name a trigger and an entity, here or with the buttons under Entities.");
      fillLog(this.#story, view.story);
      if (view.tab === "events") fillLog(this.#events, view.events ?? ["Nothing has happened since the inspector was opened."]);
      if (view.systems) this.#showSystems(view.systems);
      if (view.tab === "entities") {
        this.#showList(view.entities ?? [], view.matches);
        this.#showEntity(view.selected);
      }
    }

    /**
     * @param {Row[]} rows
     * @param {number} matches
     */
    #showList(rows, matches) {
      const listed = rows.filter((row) => row.state !== "shared").length;
      fill(this.#count, `${listed < matches ? `${listed} of ` : ""}${matches.toLocaleString("en")}`);
      fill(this.#list, rows, () => rows.map(({ id, name, prefab, state }) => make("button", { "data-id": id },
        make("span", {}, name), make("span", { class: "dim" }, `${prefab} ${state}`))));
      /** @param {Event} event */
      const select = ({ target }) => {
        this.#selected = /** @type {Element} */ (target).closest("button")?.dataset.id ?? this.#selected;
        this.#wake();
      };
      // In a busy scene the list is rebuilt between a press and its release, and no click comes.
      this.#list.onmousedown = this.#list.onclick = select;
      for (const row of this.#list.querySelectorAll("button")) row.ariaPressed = String(row.dataset.id === this.#selected);
    }

    /** @param {View["selected"]} entity */
    #showEntity(entity) {
      const { id = this.#selected, name = "" } = entity ?? {};
      const components = entity?.components ?? [];
      /** @param {HTMLInputElement} role */
      const cast = (role) => () => {
        role.value = name;
        if (this.#trigger.value && this.#entity.value) this.#showTab("why");
      };
      fill(this.#heading, [id, name], () => !entity ? [make("p", { class: "dim" }, id ? `${id} is gone.` : "Choose an entity.")] : [
        make("h2", { class: "wide" }, name, " ", make("span", { class: "dim" }, name === id ? "" : id)),
        button("As trigger", cast(this.#trigger), { id: "as-trigger" }), button("As entity", cast(this.#entity), { id: "as-entity" }),
      ]);
      fill(this.#components, [id, components.map(({ type, fields }) => [type, !fields])], () => {
        this.#forms = components.map((component) => new ComponentForm(component, (fields) =>
          this.game.call("inspector.edit", { selected: id, component: component.type, fields }).then(() => this.#wake())));
        return this.#forms.map((form) => form.element);
      });
      components.forEach((component, i) => this.#forms[i].show(component));
    }

    /** @param {NonNullable<View["systems"]>} systems */
    #showSystems(systems) {
      const total = systems.reduce((sum, { micros }) => sum + micros, 0);
      /**
       * @param {string} name
       * @param {number} micros
       */
      const row = (name, micros) => {
        const time = make("td", {}, `${(micros / 1000).toFixed(3)} ms`);
        time.style.setProperty("--share", `${total && 100 * micros / total}%`);
        return make("tr", {}, make("td", {}, name), time);
      };
      fill(this.#systems, systems, () => [row("A whole tick", total), ...systems.flatMap(({ group, name, micros }, i) => [
        ...group === systems[i - 1]?.group ? [] : [make("tr", {}, make("th", { colspan: "2" }, group))], row(name, micros),
      ])]);
    }
  }

  customElements.define("flint-inspector", FlintInspector);
})();
