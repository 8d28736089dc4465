// Code generated from Flint's web/inspector/main.js. DO NOT EDIT.
"use strict";
(() => {
  // element/dom.js
  function make(tag, attributes = {}, ...children) {
    const element = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    element.append(...children);
    return element;
  }
  function styleSheet(css) {
    const sheet2 = new CSSStyleSheet();
    sheet2.replaceSync(css);
    return sheet2;
  }

  // inspector/syntax-hint.js
  function syntaxHint(kind, typed) {
    const text = typed.trim();
    if (kind === "text" || kind === "flag" || !text || isJSON(text)) return "";
    if (kind === "number") {
      const meant = Number(text.replace(",", "."));
      return Number.isFinite(meant) ? `write the number as ${meant}` : "write a number such as 12.5, or an expression in double quotes";
    }
    if (kind === "list" && !text.includes("{")) {
      const items = text.replace(/[[\]"']/g, "").split(",").map((item) => item.trim()).filter(Boolean);
      return `write the list as [${items.map((item) => isJSON(item) ? item : JSON.stringify(item)).join(", ")}]`;
    }
    return 'write it as in a scene file: "text" in double quotes, a list as [1, 2], and an object as {"x": 1, "y": 2}';
  }
  function isJSON(text) {
    try {
      JSON.parse(text);
      return true;
    } catch {
      return false;
    }
  }

  // inspector/widgets.js
  var button = (text, onclick, attributes) => Object.assign(make("button", { type: "button", ...attributes }, text), { onclick });
  var shown = /* @__PURE__ */ new WeakMap();
  function fill(parent, data, build = () => [String(data)]) {
    const key = JSON.stringify(data);
    if (shown.get(parent) === key) return;
    shown.set(parent, key);
    parent.replaceChildren(...build());
  }
  var fillLog = (list, lines) => fill(list, lines, () => (lines ?? []).map((line) => make("li", {}, line)).reverse());

  // inspector/component-form.js
  var oneLine = (value) => JSON.stringify(value, null, 1).replace(/,\n */g, ", ").replace(/\n */g, "");
  var ComponentForm = class {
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
        const input = kind === "state" ? make("output") : kind === "flag" ? make("input", { type: "checkbox" }) : make("textarea", { rows: "1", spellcheck: "false", autocapitalize: "off" });
        input.dataset.field = name;
        this.#fields.push({ name, kind, input });
        this.element.append(make("label", { class: "field", title: doc }, make("span", {}, name), input));
      }
      this.element.append(this.#error);
      this.element.oninput = ({ target }) => {
        target.classList.add("changed");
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
        const now = Object.hasOwn(value, name) ? value[name] ?? void 0 : void 0;
        const text = now === void 0 ? "" : kind === "text" ? String(now) : oneLine(now);
        if (input.classList.contains("changed")) continue;
        if (input instanceof HTMLInputElement) input.checked = now === true;
        else if (input.value !== text && !input.matches(":focus")) input.value = text;
      }
    }
    async #submit() {
      const changed = this.#fields.filter(({ input }) => input.classList.contains("changed"));
      const members = changed.map(({ name, kind, input }) => {
        const typed = kind === "text" && input.value ? JSON.stringify(input.value) : input.value.trim() || "null";
        return `${JSON.stringify(name)}: ${input instanceof HTMLInputElement ? input.checked : typed}
`;
      });
      try {
        if (members.length > 0) await this.#edit(`{${members.join(",")}}`);
        this.#reset();
      } catch (cause) {
        const { message } = (
          /** @type {Error} */
          cause
        );
        const malformed = changed.find(({ kind: kind2, input: input2 }) => syntaxHint(kind2, input2.value));
        const { name, kind, input } = malformed ?? changed.find((field) => message.includes(field.name)) ?? changed[0];
        this.#error.textContent = malformed ? `${name}: ${syntaxHint(kind, input.value)}` : message;
        for (const field of changed) field.input.ariaInvalid = String(field.input === input);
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
  };

  // inspector/picker.js
  var Picker = class {
    #panel;
    #picked;
    overlay = make("div", { class: "picker", hidden: "" });
    button = button("Pick", () => this.#setActive(Boolean(this.overlay.hidden)), { id: "pick", title: "Click an entity in the game" });
    /**
     * @param {import("./types").Panel} panel
     * @param {(rows: import("./types").Row[]) => void} picked Called with the entities at the point, topmost first.
     */
    constructor(panel, picked) {
      this.#panel = panel;
      this.#picked = picked;
      this.overlay.onclick = (event) => this.#pickAt(event);
    }
    /** The game's frame, or the whole element while it has none. */
    #box() {
      const { game } = this.#panel;
      return (game.shadowRoot?.querySelector("iframe") ?? game).getBoundingClientRect();
    }
    /** @param {boolean} active */
    #setActive(active) {
      this.overlay.hidden = !active;
      this.button.ariaPressed = String(active);
      const cover = () => {
        if (this.overlay.hidden || !this.overlay.isConnected) return;
        const { left, top, width, height } = this.#box();
        Object.assign(this.overlay.style, { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` });
        requestAnimationFrame(cover);
      };
      cover();
    }
    /** @param {MouseEvent} event */
    #pickAt({ clientX, clientY }) {
      this.#setActive(false);
      const { left, top, width, height } = this.#box();
      this.#panel.act(async () => {
        const rows = await this.#panel.game.call("inspector.pick", { click: { x: clientX - left, y: clientY - top }, box: { x: width, y: height } });
        if (rows.length === 0) throw new Error("There is no entity at that point.");
        this.#picked(rows);
      });
    }
  };

  // inspector/entities-tab.js
  var EntitiesTab = class {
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
      this.picker = new Picker(panel, (rows) => this.selected = rows[(rows.findIndex((row) => row.id === this.selected) + 1) % rows.length].id);
      this.element = make(
        "section",
        {},
        make("div", { class: "bar" }, this.filter, this.#count, this.picker.button),
        this.#list,
        this.#heading,
        this.#links,
        this.#components
      );
      this.#list.onclick = this.#list.onmousedown = this.#links.onclick = ({ target }) => {
        this.selected = /** @type {Element} */
        target.closest("button")?.dataset.id ?? this.selected;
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
      const unnamed = (prefab) => (entities ?? []).filter((row) => row.name === row.id && row.prefab === prefab);
      if (this.selected === last.id && entity?.name !== last.name) {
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
      fill(this.#list, rows, () => rows.map(({ id, name, prefab, state }) => make(
        "button",
        { "data-id": id },
        make("span", {}, name),
        make("span", { class: "dim" }, `${prefab} ${state}`)
      )));
      for (const row of this.#list.querySelectorAll("button")) row.ariaPressed = String(row.dataset.id === this.selected);
    }
    /** @param {View["selected"]} entity */
    #showEntity(entity) {
      const { id = this.selected, name = "" } = entity ?? {};
      const components = entity?.components ?? [];
      fill(this.#heading, [id, name], () => !entity ? [make("p", { class: "dim" }, id ? `${id} is gone.` : "Choose an entity.")] : [
        make("h2", { class: "wide" }, name, " ", make("span", { class: "dim" }, name === id ? "" : id)),
        button("As trigger", () => this.#explain("trigger", name), { id: "as-trigger" }),
        button("As entity", () => this.#explain("entity", name), { id: "as-entity" })
      ]);
      const links = entity?.links ?? [];
      fill(this.#links, links, () => links.map(({ relation, incoming, entities, count }) => make(
        "div",
        { class: "bar" },
        make("span", { class: "dim" }, incoming ? `${relation} \u2190 ${count.toLocaleString("en")}` : `${relation} \u2192`),
        ...entities.map((row) => make("button", { "data-id": row.id }, row.name))
      )));
      fill(this.#components, [id, components.map(({ type, fields }) => [type, !fields])], () => {
        this.#forms = components.map((component) => new ComponentForm(component, async (fields) => {
          const { game } = this.#panel;
          const [, { tick }] = await Promise.all([
            game.call("inspector.edit", { selected: id, component: component.type, fields }),
            game.call("inspector.reach")
          ]);
          this.#panel.edited(`${name}'s ${component.name}`, tick);
        }));
        return this.#forms.map((form) => form.element);
      });
      components.forEach((component, i) => this.#forms[i].show(component));
    }
  };

  // inspector/style.css
  var style_default = ":host { all: initial; --line: #2e3342; --dim: #9aa3b8; --accent: #f0a43c; --fault: #ff8790 }\n* { box-sizing: border-box; min-width: 0 }\n[hidden] { display: none !important }\naside { position: fixed; z-index: 1000; inset: 0 0 0 auto; width: 400px; display: flex; flex-direction: column;\n  border-left: 1px solid var(--line); background: #171a22; color: #e8eaf0; color-scheme: dark;\n  font: 13px/1.45 system-ui, sans-serif; overflow-wrap: anywhere }\n@media (max-width: 760px) { aside { inset: auto 0 0; width: auto; height: 55vh; border: 0; border-top: 1px solid var(--line) } }\n.picker { position: fixed; z-index: 999; cursor: crosshair; outline: 2px dashed var(--accent); outline-offset: -2px }\n.bar { display: flex; flex: none; align-items: center; gap: 6px; padding: 6px 10px 0; white-space: nowrap }\n.bar > :is(input, .wide) { flex: 1 }\nbutton, input, textarea { font: inherit; color: inherit; accent-color: var(--accent) }\nbutton { flex: none; padding: 3px 9px; border: 1px solid var(--line); border-radius: 5px; background: #222633; cursor: pointer }\nbutton:hover, button[aria-pressed=true] { border-color: var(--accent) }\nbutton:disabled { border-color: var(--line); opacity: .45; cursor: default }\ninput:not([type=range], [type=checkbox]), textarea { width: 100%; padding: 2px 6px; border: 1px solid var(--line);\n  border-radius: 4px; background: #101218 }\nnav.bar { gap: 0; border-bottom: 1px solid var(--line) }\nnav button { border-width: 0 0 2px; border-color: transparent; border-radius: 0; background: none }\nnav label { display: flex; flex: none; align-items: center; margin-left: auto }\nsection { flex: 1; min-height: 0; overflow: auto; padding: 8px 10px }\n#links .bar { flex-wrap: wrap }\nsection .bar { padding: 0 0 6px }\np, ol, h2, h3 { margin: 0; padding: 0; font-size: inherit; list-style: none }\n.dim, label > span { color: var(--dim) }\ntextarea, output, ol, table, .tick { font: 12px/1.5 ui-monospace, monospace }\n.list { height: 16vh; overflow: auto; margin-bottom: 8px; border: 1px solid var(--line); border-radius: 4px }\n.list button { display: flex; gap: 8px; width: 100%; padding: 1px 6px; border: 0; border-radius: 0; background: none; text-align: left }\n.list button > *, h2 { overflow: hidden; text-overflow: ellipsis; white-space: nowrap }\n.list button:is(:hover, [aria-pressed=true]) { background: #f0a43c33 }\nform { padding: 5px 0; border-top: 1px solid var(--line) }\nh3 { color: var(--accent) }\n.field { display: grid; grid-template-columns: 96px 1fr; align-items: baseline; gap: 6px; margin: 2px 0 }\n.field:has([type=checkbox]) { width: fit-content; align-items: center }\n.field [type=checkbox] { margin: 0 }\ntextarea { field-sizing: content; max-height: 9em; resize: none; padding-block: 0 }\noutput { display: block; max-height: 9em; overflow: auto }\n.changed { outline: 1px solid var(--accent) }\n[role=alert] { color: var(--fault); white-space: pre-wrap }\naside > [role=alert]:not(:empty) { padding: 6px 10px }\n[aria-invalid=true] { outline-color: var(--fault) }\n.verdict, #undone:not(:empty) { margin: 8px 0; padding: 6px 8px; border-left: 3px solid var(--accent); background: #f0a43c1a }\n#undone:not(:empty) { margin: 6px 10px 0 }\n.log li { padding: 2px 0; border-top: 1px solid var(--line) }\ntable { width: 100%; border-collapse: collapse }\nth { padding-top: 6px; color: var(--accent); text-align: left }\ntd + td { width: 35%; text-align: right; background: linear-gradient(to left, #f0a43c55 var(--share), transparent 0) }\n";

  // inspector/systems-table.js
  function fillSystems(table, systems) {
    const total = systems.reduce((sum, { micros }) => sum + micros, 0);
    const row = (name, micros) => {
      const time = make("td", {}, `${(micros / 1e3).toFixed(3)} ms`);
      time.style.setProperty("--share", `${total && 100 * micros / total}%`);
      return make("tr", {}, make("td", {}, name), time);
    };
    fill(table, systems, () => [row("A whole tick", total), ...systems.flatMap(({ group, name, micros }, i) => [
      ...group === systems[i - 1]?.group ? [] : [make("tr", {}, make("th", { colspan: "2" }, group))],
      row(name, micros)
    ])]);
  }

  // inspector/timeline.js
  var Timeline = class {
    #panel;
    #paused = false;
    /** Whether the panel paused the game, and not the page. */
    #pausedHere = false;
    /** @type {number | undefined} The tick to go to next. Dragging asks faster than the game can follow. */
    #nextTick;
    #seeking = false;
    /** @type {{what: string, tick: number}[]} The edits that the history holds. */
    #edits = [];
    /** Those of them that are still to come, and the newest tick when that was so. */
    #undone = { edits: this.#edits, newest: 0 };
    /** @type {Promise<unknown>} Each press starts from where the last one ended. */
    #moving = Promise.resolve();
    #play = button("Pause", () => this.#setPaused(!this.#paused), { id: "play" });
    #back = button("Back", () => this.#move(-1), { id: "back", title: "One tick back" });
    #tick = make("span", { class: "wide tick", id: "tick" });
    buttons = [this.#play, this.#back, button("Step", () => this.#move(1), { id: "step", title: "One tick on" }), this.#tick];
    slider = make("input", { type: "range", id: "timeline", "aria-label": "Rewind" });
    notice = make("p", { role: "status", id: "undone" });
    /** @param {import("./types").Panel} panel */
    constructor(panel) {
      this.#panel = panel;
      this.slider.oninput = () => this.#seek(this.slider.valueAsNumber);
    }
    /** @param {import("./types").View} view */
    show({ tick, oldest, newest, paused }) {
      this.#paused = paused;
      const lost = newest === this.#undone.newest ? [] : this.#undone.edits;
      this.#edits = this.#edits.filter((edit) => edit.tick > oldest && edit.tick <= newest && !lost.includes(edit));
      this.#undone = { edits: this.#edits.filter((edit) => edit.tick > tick), newest };
      const undone = this.#undone.edits.map((edit) => `${edit.what} at tick ${edit.tick}`).join(", ");
      fill(this.notice, undone && `This is before you edited ${undone}. Go forward to keep that; resuming from here takes it back.`);
      fill(this.#play, paused ? "Resume" : "Pause");
      fill(this.#tick, tick < newest ? `tick ${tick} of ${newest}` : `tick ${tick}`);
      this.#back.disabled = tick <= oldest;
      if (!this.#seeking) Object.assign(this.slider, { min: oldest, max: newest, value: tick });
    }
    /**
     * @param {string} what
     * @param {number} tick
     */
    edited(what, tick) {
      this.#edits = [...this.#edits.filter((edit) => edit.tick <= tick), { what, tick }];
    }
    /** Resumes a game that the panel paused, since nothing else would show why it stands still. */
    release() {
      if (this.#pausedHere) this.#setPaused(false);
    }
    /** @param {boolean} paused */
    #setPaused(paused) {
      const { game } = this.#panel;
      this.#pausedHere = paused && (this.#pausedHere || !(this.#paused || game.paused));
      this.#paused = paused;
      game.toggleAttribute("paused", paused);
      if (!paused) game.focus({ preventScroll: true });
      return this.#panel.act(() => paused ? game.pause() : game.resume());
    }
    /** @param {1 | -1} by */
    #move(by) {
      const { game } = this.#panel;
      this.#setPaused(true);
      this.#moving = this.#moving.then(() => this.#panel.act(async () => {
        const { tick, oldest, newest } = await game.call("inspector.reach");
        if (tick + by > newest) await game.step(1);
        else if (tick + by >= oldest) await game.call("inspector.seek", { tick: tick + by });
      }));
    }
    /** @param {number} tick */
    async #seek(tick) {
      const { game } = this.#panel;
      this.#nextTick = tick;
      if (this.#seeking) return;
      this.#seeking = true;
      await this.#setPaused(true);
      await this.#panel.act(async () => {
        const { oldest, newest } = await game.call("inspector.reach");
        while (this.#nextTick !== void 0) {
          const next = Math.max(oldest, Math.min(newest, this.#nextTick));
          this.#nextTick = void 0;
          await game.call("inspector.seek", { tick: next });
          this.#panel.refresh();
        }
      });
      this.#seeking = false;
    }
  };

  // inspector/why-tab.js
  var WhyTab = class {
    trigger = make("input", { id: "trigger", autocapitalize: "off" });
    entity = make("input", { id: "entity", autocapitalize: "off" });
    #verdict = make("p", { class: "verdict", id: "verdict" });
    #history = make("ol", { class: "log", id: "story" });
    element = make(
      "section",
      {},
      make("label", { class: "field" }, make("span", {}, "trigger"), this.trigger),
      make("label", { class: "field" }, make("span", {}, "entity"), this.entity),
      this.#verdict,
      this.#history
    );
    /** @param {import("./types").View} view */
    show(view) {
      fill(this.#verdict, view.verdict || "Name a trigger and an entity, here or with the buttons under Entities. An entity alone shows what its logic waits for.");
      fillLog(this.#history, view.story);
    }
  };

  // inspector/flint-inspector.js
  var REFRESH_MS = 150;
  var TABS = { entities: "Entities", why: "Why?", events: "Events", systems: "Systems" };
  var narrow = matchMedia("(max-width: 760px)");
  var sheet = styleSheet(style_default);
  var FlintInspector = class extends HTMLElement {
    /** @type {import("../flint").FlintGameElement} Set before the panel is attached. */
    game = (
      /** @type {any} */
      void 0
    );
    #tab = "entities";
    #wake = () => {
    };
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
      root.append(this.#entities.picker.overlay, make(
        "aside",
        { "aria-label": "Inspector" },
        make("div", { class: "bar" }, ...this.#timeline.buttons, button("Close", () => this.game.inspect(false), { id: "close" })),
        make("div", { class: "bar" }, this.#timeline.slider),
        this.#timeline.notice,
        make("nav", { class: "bar" }, ...this.#tabs, make("label", {}, this.#outlines, "Colliders")),
        this.#error,
        ...this.#pages
      ));
      root.addEventListener("input", () => this.refresh());
      this.#showTab(this.#tab);
    }
    connectedCallback() {
      const { signal } = this.#lifetime = new AbortController();
      for (const other of document.querySelectorAll("flint-inspector")) if (other !== this) other.remove();
      const room = new CSSStyleSheet();
      const rule = getComputedStyle(document.body).position === "fixed" ? "body { margin" : "html { box-sizing: border-box; padding";
      const makeRoom = () => room.replaceSync(`${rule}-${narrow.matches ? "bottom: 55vh" : "right: 400px"} }`);
      makeRoom();
      narrow.addEventListener("change", makeRoom, { signal });
      document.adoptedStyleSheets = [...document.adoptedStyleSheets, room];
      signal.onabort = () => document.adoptedStyleSheets = document.adoptedStyleSheets.filter((other) => other !== room);
      this.#poll(signal);
    }
    disconnectedCallback() {
      this.#lifetime.abort();
      this.#timeline.release();
      this.game.call("inspector.close").catch(() => {
      });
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
      await action().catch((cause) => this.#error.textContent = cause.message);
      this.refresh();
    }
    /** @param {AbortSignal} signal */
    async #poll(signal) {
      let failed = false;
      while (!signal.aborted) {
        const woken = new Promise((resolve) => this.#wake = resolve);
        try {
          const { selected } = this.#entities;
          const view = await this.game.call("inspector.view", {
            tab: this.#tab,
            filter: this.#entities.filter.value,
            selected,
            trigger: this.#why.trigger.value,
            entity: this.#why.entity.value,
            outlines: this.#outlines.checked
          });
          this.#show(view, selected);
          if (failed) this.#error.textContent = "";
          failed = false;
        } catch (cause) {
          this.#error.textContent = /** @type {Error} */
          cause.message;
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
  };

  // inspector/main.js
  if (!customElements.get("flint-inspector")) customElements.define("flint-inspector", FlintInspector);
})();
