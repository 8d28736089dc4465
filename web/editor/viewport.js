import { make } from "../element/dom.js";
import { boxSelect, dragHandle, moveSelection, pan } from "./gestures.js";
import { boundsOf, corners, distance, holds, meet, minus, plus, times } from "./geometry.js";
import { handlesOf } from "./handles.js";
import { COLORS, Overlay } from "./overlay.js";
import { Painter } from "./painter.js";
import { targetsOf } from "./references.js";
import { isWithin } from "./scene.js";
import { get } from "./values.js";

/** @typedef {import("./types").Point} Point */
/** @typedef {import("./geometry.js").Figure} Figure */
/**
 * What a drag does.
 * @typedef {object} Gesture
 * @property {(at: Point, event: PointerEvent) => void} move
 * @property {(wasMoved: boolean) => void} [end]
 * @property {() => void} [cancel]
 * @property {(overlay: Overlay) => void} [draw]
 * @property {Point} [offset] How far the selection has been moved.
 */

const MIN_ZOOM = 0.02, MAX_ZOOM = 32;
/** In the page's pixels: how near a click must be to a point, and how far a press must move to be a drag. */
const REACH = 7, DRAG_START = 3;
/** A larger scene shows only the selection's references. */
const MAX_LINKED = 500;

/** The scene, with what is drawn over it and done to it by the pointer. */
export class Viewport {
  element = make("div", { class: "viewport", tabindex: "0", role: "application", "aria-label": "Scene" });
  /** @type {Point} */
  center = [320, 180];
  zoom = 1;
  grid = 8;
  snaps = true;
  /** The still part is drawn only when the view or the scene changes, which keeps a drag smooth among thousands. */
  #still = new Overlay();
  #live = new Overlay();
  #isStillStale = true;
  #isDue = false;
  #isSpaceDown = false;
  #framedScene = "";
  /** @type {Gesture | undefined} */
  #gesture;
  /** @type {Figure[]} */
  #selected = [];

  /** @param {import("./editor.js").Editor} editor */
  constructor(editor) {
    this.editor = editor;
    this.painter = new Painter(editor, this);
    const surface = this.#live.element;
    this.element.append(editor.preview.element, this.#still.element, surface);
    editor.addEventListener("drawn", () => {
      if (this.#framedScene !== (this.#framedScene = editor.scene.id)) this.frame([]);
    });
    for (const type of ["scene", "drawn", "select", "play"]) {
      editor.addEventListener(type, () => {
        const chosen = new Set(editor.selection);
        this.#selected = editor.figures.filter(({ item }) => chosen.has(item) || editor.selection.length < 50 && editor.selection.some((above) => isWithin(item, above)));
        this.viewChanged();
      });
    }
    new ResizeObserver(() => this.viewChanged()).observe(this.element);
    surface.onpointerdown = (event) => this.#press(event);
    surface.onpointermove = (event) => {
      const at = this.toWorld(event);
      this.painter.hover(at);
      surface.style.cursor = this.painter.isOn ? "crosshair" : this.#isSpaceDown ? "grab" : this.#handleAt(at) ? "pointer" : "";
    };
    surface.oncontextmenu = (event) => event.preventDefault();
    surface.addEventListener("wheel", (event) => {
      event.preventDefault();
      if (event.shiftKey || (event.deltaX && !event.ctrlKey)) this.look(plus(this.center, times([event.deltaX, event.deltaY], 1 / this.zoom)), this.zoom);
      else this.zoomBy(2 ** (-Math.max(-120, Math.min(120, event.deltaY * (event.deltaMode ? 40 : event.ctrlKey ? 4 : 1))) / 400), this.toWorld(event));
    }, { passive: false });
    for (const type of ["keydown", "keyup", "blur"]) {
      this.element.addEventListener(type, (event) => {
        if (type === "blur" || /** @type {KeyboardEvent} */ (event).key === " ") this.#isSpaceDown = type === "keydown";
      });
    }
  }

  /** @returns {Point} */
  get size() { return [this.element.clientWidth, this.element.clientHeight]; }

  /** @param {{clientX: number, clientY: number}} event */
  toWorld({ clientX, clientY }) {
    const { left, top } = this.element.getBoundingClientRect();
    return plus(this.center, times(minus([clientX - left, clientY - top], times(this.size, 0.5)), 1 / this.zoom));
  }

  /** @param {PointerEvent} event */
  dropPoint(event) { return this.element.contains(document.elementFromPoint(event.clientX, event.clientY)) && this.toWorld(event); }

  /**
   * To the grid, or with Alt or no snapping to whole pixels.
   * @param {Point} point
   * @param {{altKey: boolean}} [event]
   */
  snap(point, event) {
    const step = this.snaps && !event?.altKey ? this.grid : 1;
    return /** @type {Point} */ (point.map((part) => Math.round(part / step) * step));
  }

  /**
   * @param {Point} center
   * @param {number} zoom
   */
  look(center, zoom) {
    [this.center, this.zoom] = [center, Math.max(MIN_ZOOM, Math.min(MAX_ZOOM, zoom))];
    this.viewChanged();
  }

  /** @param {number} factor */
  zoomBy(factor, about = this.center) {
    const zoom = Math.max(MIN_ZOOM, Math.min(MAX_ZOOM, this.zoom * factor));
    this.look(plus(about, times(minus(this.center, about), this.zoom / zoom)), zoom);
  }

  /** Brings some figures into view, by default the selected ones, and with none the whole scene. */
  frame(figures = this.#selected) {
    const all = figures.length > 0 ? figures.map(({ bounds }) => bounds) : [this.editor.preview.screen, ...this.editor.figures.map(({ bounds }) => bounds)];
    const [left, top, right, bottom] = boundsOf(all.flatMap((b) => /** @type {Point[]} */ ([[b[0], b[1]], [b[2], b[3]]]))), [width, height] = this.size;
    const fit = Math.min(4, (width - 40) / (right - left), (height - 40) / (bottom - top));
    this.look([(left + right) / 2, (top + bottom) / 2], fit >= 1 ? Math.floor(fit * 2) / 2 : fit);
  }

  viewChanged() {
    const [x, y] = this.center;
    this.editor.preview.send("editor.look", { center: { x, y }, span: this.editor.isPlaying ? 0 : this.size[0] / this.zoom });
    this.#isStillStale = true;
    this.redraw();
  }

  redraw() {
    if (this.#isDue) return;
    this.#isDue = true;
    requestAnimationFrame(() => {
      this.#isDue = false;
      if (this.#isStillStale) this.#drawStill();
      this.#drawLive();
    });
  }

  /** Ends a drag with nothing changed, and is false if there is none. */
  cancel() {
    const gesture = this.#gesture;
    this.#gesture = undefined;
    gesture?.cancel?.();
    this.redraw();
    return gesture !== undefined;
  }

  #handles() {
    const [item] = this.editor.selection, figure = this.#selected.find((own) => own.item === item);
    return figure && this.editor.selection.length === 1 && !this.painter.isOn ? handlesOf(item, figure, 1 / this.zoom) : [];
  }

  /**
   * A small entity's handles must leave its middle free to be dragged by.
   * @param {Point} at
   */
  #handleAt(at) {
    const middle = distance(at, this.editor.selection[0]?.drawn?.at ?? at);
    return this.#handles().filter((handle) => distance(handle.at, at) < Math.min(REACH / this.zoom, middle)).sort((a, b) => distance(a.at, at) - distance(b.at, at))[0];
  }

  /**
   * The entities at a point, the smallest first.
   * @param {Point} at
   */
  #pick(at) {
    const reach = REACH / this.zoom, near = boundsOf(corners(at[0] - reach, at[1] - reach, 2 * reach, 2 * reach));
    /** @param {Figure} figure */
    const area = ({ bounds }) => (bounds[2] - bounds[0]) * (bounds[3] - bounds[1]);
    return this.editor.figures.filter((figure) => meet(figure.bounds, near) && (figure.outlines.some((outline) => holds(outline, at)) || distance(figure.at, at) < reach))
      .reverse().sort((a, b) => area(a) - area(b)).map(({ item }) => item);
  }

  /** @param {PointerEvent} event */
  #begin(event) {
    const at = this.toWorld(event), handle = this.#handleAt(at);
    if (handle?.removal && event.button === 2) return dragHandle(this, handle, handle.removal);
    if (event.button !== 0 || this.#isSpaceDown) return pan(this, event);
    if (this.painter.isOn) return this.painter.begin(at);
    if (handle) return dragHandle(this, handle);
    const { editor } = this, hits = this.#pick(at), adds = event.shiftKey || event.ctrlKey || event.metaKey;
    const isSelected = hits.length > 0 && editor.selection.some((item) => isWithin(hits[0], item));
    // A map lies under everything, so a drag across it picks what is on it.
    if (hits.length === 0 || adds || (!isSelected && get(hits[0].components, "Tilemap"))) return boxSelect(this, at, hits[0], adds);
    if (!isSelected) editor.select([hits[0]]);
    return moveSelection(this, at, hits[0]);
  }

  /** @param {PointerEvent} down */
  #press(down) {
    if (this.#gesture) return;
    this.element.focus();
    const surface = this.#live.element, gesture = (this.#gesture = this.#begin(down)), lifetime = new AbortController();
    let wasMoved = false;
    surface.setPointerCapture(down.pointerId);
    surface.addEventListener("pointermove", (event) => {
      wasMoved ||= Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) > DRAG_START;
      if (wasMoved && this.#gesture === gesture) gesture.move(this.toWorld(event), event);
      this.redraw();
    }, lifetime);
    for (const type of ["pointerup", "pointercancel"]) {
      surface.addEventListener(type, () => {
        lifetime.abort();
        if (type === "pointercancel" || this.#gesture !== gesture) return this.cancel();
        this.#gesture = undefined;
        gesture.end?.(wasMoved);
        this.redraw();
      }, lifetime);
    }
    this.redraw();
  }

  #drawStill() {
    const o = this.#still, { figures, preview: { screen }, game, scene, selection } = this.editor;
    this.#isStillStale = false;
    o.begin(this.center, this.zoom, this.size);
    if (this.snaps) o.grid(this.grid);
    o.stroke([corners(screen[0], screen[1], screen[2] - screen[0], screen[3] - screen[1])], COLORS.screen, { dashed: true });
    o.figures(figures);
    for (const { item, at } of figures.length > MAX_LINKED ? this.#selected.slice(0, MAX_LINKED) : figures) {
      const isChosen = selection.includes(item), color = COLORS.link + (isChosen ? "" : "70"), { entities, scenes } = targetsOf(game, scene, item);
      if (item.ui && !isChosen) continue;
      // What a prefab names, such as the hero for every enemy, would cover the scene in lines.
      for (const target of isChosen || !get(item.span.value, "prefab") ? entities : []) if (target.drawn && get(target.components, "Transform")) o.arrow(at, target.drawn.at, color);
      if (scenes.length > 0) o.label(`→ ${[...new Set(scenes)].join(", ")}`, at, COLORS.link);
    }
  }

  #drawLive() {
    const o = this.#live, by = this.#gesture?.offset;
    o.begin(this.center, this.zoom, this.size);
    o.stroke(this.#selected.flatMap(({ outlines, at }) => (outlines.length > 0 ? outlines : [o.mark(at, 6, true)])), COLORS.accent, { by });
    const handles = this.#gesture ? [] : this.#handles(), [{ drawn = undefined, components = {} } = {}] = this.editor.selection;
    if (drawn && handles.length > 0 && get(components, "Patrol", "points")) {
      const route = handles.filter(({ role }) => role === "point").slice(-get(components, "Patrol", "points").length).map(({ at }) => at);
      o.stroke([[drawn.at, ...route]], COLORS.accent, { dashed: true });
    }
    for (const { at, role } of handles) o.stroke([o.mark(at, role === "add" ? 2 : role === "turn" ? 5 : 3, role === "turn")], COLORS.accent, { fill: role === "add" ? COLORS.accent : "#fff" });
    this.painter.draw(o);
    this.#gesture?.draw?.(o);
  }
}
