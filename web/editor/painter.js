import { make } from "../element/dom.js";
import { writeFields } from "./gestures.js";
import { corners, plus } from "./geometry.js";
import { COLORS } from "./overlay.js";
import { Grid, line, rectangle, swatchesOf } from "./tiles.js";
import { get, resolve } from "./values.js";
import { button } from "./widgets.js";

/** @typedef {import("./types").Point} Point */

/** Each tool's key is its first letter. */
const TOOLS = ["Select", "Brush", "Rectangle", "Fill", "Eraser"];
const SWATCH_SIZE = 24;

/** Paints the selected entity's Tilemap. */
export class Painter {
  #tools = make("div", { class: "bar", role: "toolbar", "aria-label": "Tile tools" });
  #palette = make("div", { class: "palette" });
  element = make("section", { class: "painter", hidden: "" }, this.#tools, this.#palette);
  #tool = TOOLS[0];
  #editor;
  #viewport;
  /** @type {import("./tiles.js").Swatch[]} */
  #swatches = [];
  /** @type {import("./tiles.js").Swatch | undefined} */
  #swatch;
  #shownFor = "";
  /** @type {Point} */
  #cursor = [0, 0];
  /** @type {Point | undefined} The first corner of a rectangle that is made with the keyboard. */
  #corner;
  /** A stroke starts from the map that the one before it left. */
  #strokes = Promise.resolve();

  /**
   * @param {import("./editor.js").Editor} editor
   * @param {import("./viewport.js").Viewport} viewport
   */
  constructor(editor, viewport) {
    this.#editor = editor;
    this.#viewport = viewport;
    for (const type of ["scene", "select"]) editor.addEventListener(type, () => this.#show());
    this.#tools.append(...TOOLS.map((tool) => button(tool, () => this.#use(tool), { title: `${tool} (${tool[0]})` })));
  }

  get #item() {
    const [item, other] = this.#editor.selection;
    return item && !other && !item.readOnly && get(item.components, "Tilemap") ? item : undefined;
  }

  get #map() { return get(this.#item?.components, "Tilemap"); }
  get isOn() { return this.#item !== undefined && this.#tool !== TOOLS[0]; }

  /** @param {Point} at */
  hover(at) {
    if (!this.isOn) return;
    this.#cursor = this.#cellAt(at);
    this.#viewport.redraw();
  }

  /**
   * Letters pick a tool, arrows move the cursor, and Enter paints there. It is false for a key that it has no use for.
   * @param {string} key
   * @param {Point} [way]
   */
  press(key, way) {
    const tool = TOOLS.find((name) => name[0] === key.toUpperCase()) ?? (key === "Escape" && this.isOn ? TOOLS[0] : undefined);
    if (tool && this.#item) this.#use(tool);
    else if (!this.isOn || (!way && key !== "Enter")) return false;
    else if (way) this.#cursor = plus(this.#cursor, way);
    else if (this.#tool === "Rectangle" && !this.#corner) this.#corner = this.#cursor;
    else this.#paint(rectangle(this.#corner ?? this.#cursor, this.#cursor));
    this.#viewport.redraw();
    return true;
  }

  /**
   * @param {Point} at
   * @returns {import("./viewport.js").Gesture}
   */
  begin(at) {
    const first = this.#cellAt(at);
    let cells = [first];
    return {
      move: (to) => {
        if (this.#tool === "Rectangle") cells = rectangle(first, this.#cellAt(to));
        else if (this.#tool !== "Fill") cells.push(...line(cells[cells.length - 1], this.#cellAt(to)).slice(1));
      },
      draw: (overlay) => this.#drawCells(overlay, cells),
      end: () => this.#paint(cells),
    };
  }

  /** @param {import("./overlay.js").Overlay} overlay */
  draw(overlay) {
    if (this.isOn) this.#drawCells(overlay, rectangle(this.#corner ?? this.#cursor, this.#cursor));
  }

  /**
   * @param {import("./overlay.js").Overlay} overlay
   * @param {Point[]} cells
   */
  #drawCells(overlay, cells) {
    const { size: [width, height], first } = new Grid(this.#map), by = this.#item?.drawn?.at;
    const boxes = cells.slice(-4096).map(([x, y]) => corners((x + first[0]) * width, (y + first[1]) * height, width, height));
    overlay.stroke(boxes, COLORS.accent, { by, fill: this.#tool === "Eraser" ? "#000a" : `${COLORS.accent}60` });
  }

  /** @param {Point} at */
  #cellAt(at) {
    const { size, first } = new Grid(this.#map), origin = this.#item?.drawn?.at ?? [0, 0];
    return /** @type {Point} */ (at.map((part, axis) => Math.floor((part - origin[axis]) / size[axis]) - first[axis]));
  }

  /** @param {Point[]} cells */
  #paint(cells) {
    const tool = this.#tool, swatch = tool === "Eraser" ? undefined : this.#swatch;
    this.#corner = undefined;
    this.#strokes = this.#strokes.then(async () => {
      if (!swatch && tool !== "Eraser") throw new Error("Give this map a legend or a tileset to paint with.");
      if (!/^(orthogonal)?$/i.test(get(this.#map, "orientation") ?? "")) throw new Error("Only maps of square cells are painted here.");
      const grid = await Grid.of(this.#map), writes = await grid.paint(tool === "Fill" ? grid.flood(cells[0]) : cells, swatch);
      if (this.#item) writeFields(this.#editor, this.#item, writes);
      await this.#show();
    }).catch(({ message }) => this.#editor.notify(message));
  }

  /** @param {string} tool */
  #use(tool) {
    [this.#tool, this.#corner] = [tool, undefined];
    this.#mark();
    this.#viewport.redraw();
  }

  #mark() {
    [...this.#tools.children].forEach((tool, i) => (tool.ariaPressed = String(TOOLS[i] === this.#tool)));
    [...this.#palette.children].forEach((tile, i) => (tile.ariaPressed = String(this.#swatches[i] === this.#swatch)));
  }

  async #show() {
    const item = this.#item, map = this.#map;
    if ((this.element.hidden = !item)) this.#tool = TOOLS[0];
    const shownFor = JSON.stringify(["legend", "tilesets", "tileWidth", "tileHeight"].map((key) => get(map, key)));
    if (!item || shownFor === this.#shownFor) return this.#mark();
    const swatches = await swatchesOf(map, (path) => new URL(resolve(item.file, path), this.#editor.backend.base).href), was = this.#swatch;
    [this.#shownFor, this.#swatches] = [shownFor, swatches];
    this.#swatch = swatches.find(({ tile, character }) => (was?.character ? character === was.character : tile === was?.tile)) ?? swatches[0];
    this.#palette.replaceChildren(...swatches.map((swatch) => {
      const { label, image, source: [x, y, width, height] = [], color } = swatch, face = make("i");
      const tile = button("", () => {
        this.#swatch = swatch;
        this.#use(this.isOn && this.#tool !== "Eraser" ? this.#tool : "Brush");
      }, { "aria-label": label, title: label });
      if (image) Object.assign(face.style, { background: `url(${JSON.stringify(image)}) ${-x}px ${-y}px`, width: `${width}px`, height: `${height}px`, zoom: SWATCH_SIZE / Math.max(width, height) });
      else face.style.backgroundColor = color ?? "";
      tile.append(face);
      return tile;
    }));
    this.#mark();
  }
}
