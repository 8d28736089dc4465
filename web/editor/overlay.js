import { make } from "../element/dom.js";
import { corners, meet, minus, plus, times } from "./geometry.js";

/** @typedef {import("./types").Point} Point */

export const COLORS = { accent: "#f0a43c", trigger: "#7ee0a0", solid: "#aab0c0", plain: "#50c8ff", link: "#d69cff", grid: "#ffffff12", screen: "#ffffff70" };
const LEAST_GRID = 10;

/** A canvas over the game, which is drawn on in the world's coordinates. */
export class Overlay {
  element = make("canvas");
  pen = /** @type {CanvasRenderingContext2D} */ (this.element.getContext("2d"));
  /** @type {import("./geometry.js").Bounds} */
  shown = [0, 0, 0, 0];
  #zoom = 1;

  /**
   * Clears it for a view.
   * @param {Point} center
   * @param {number} zoom
   * @param {Point} size In the page's pixels.
   */
  begin(center, zoom, size) {
    const [width, height] = size.map((side) => Math.round(side * devicePixelRatio)), half = times(size, 0.5 / zoom);
    if (this.element.width !== width || this.element.height !== height) Object.assign(this.element, { width, height });
    this.shown = [...minus(center, half), ...plus(center, half)];
    this.#zoom = zoom;
    this.pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    this.pen.clearRect(0, 0, size[0], size[1]);
    Object.assign(this.pen, { font: "11px system-ui, sans-serif", imageSmoothingEnabled: false });
  }

  /**
   * On the middle of a pixel, so that lines are sharp.
   * @param {Point} point
   * @returns {Point}
   */
  toPage([x, y]) { return [Math.floor((x - this.shown[0]) * this.#zoom) + 0.5, Math.floor((y - this.shown[1]) * this.#zoom) + 0.5]; }

  /**
   * @param {Point[][]} shapes
   * @param {string} color
   * @param {{dashed?: boolean, fill?: string, by?: Point}} [options]
   */
  stroke(shapes, color, { dashed, fill, by = [0, 0] } = {}) {
    const { pen } = this;
    pen.setLineDash(dashed ? [4, 3] : []);
    Object.assign(pen, { strokeStyle: color, fillStyle: fill });
    for (const points of shapes) {
      pen.beginPath();
      for (const point of points) pen.lineTo(...this.toPage(plus(point, by)));
      if (points.length > 2) pen.closePath();
      if (fill) pen.fill();
      pen.stroke();
    }
  }

  /**
   * A square or a diamond of a fixed size on the page.
   * @param {Point} at
   * @param {number} radius
   * @param {boolean} [isDiamond]
   * @returns {Point[]}
   */
  mark([x, y], radius, isDiamond) {
    const r = radius / this.#zoom;
    return isDiamond ? [[x, y - r], [x + r, y], [x, y + r], [x - r, y]] : corners(x - r, y - r, 2 * r, 2 * r);
  }

  /**
   * @param {Point} from
   * @param {Point} to
   * @param {string} color
   */
  arrow(from, to, color) {
    const angle = Math.atan2(to[1] - from[1], to[0] - from[0]);
    const barb = (/** @type {number} */ side) => minus(to, times([Math.cos(angle + side), Math.sin(angle + side)], 9 / this.#zoom));
    this.stroke([[from, to]], color, { dashed: true });
    this.stroke([[to, barb(0.4), barb(-0.4)]], color, { fill: color });
  }

  /**
   * @param {string} text
   * @param {Point} at
   * @param {string} color
   */
  label(text, at, color) {
    const [x, y] = this.toPage(at), width = this.pen.measureText(text).width;
    this.pen.fillStyle = "#11131acc";
    this.pen.fillRect(x + 6, y + 5, width + 8, 16);
    this.pen.fillStyle = color;
    this.pen.fillText(text, x + 10, y + 17);
  }

  /** @param {number} step */
  grid(step) {
    while (step * this.#zoom < LEAST_GRID) step *= 2;
    const [left, top, right, bottom] = this.shown;
    /** @type {Point[][]} */
    const lines = [];
    for (let x = Math.ceil(left / step) * step; x < right; x += step) lines.push([[x, top], [x, bottom]]);
    for (let y = Math.ceil(top / step) * step; y < bottom; y += step) lines.push([[left, y], [right, y]]);
    this.stroke(lines, COLORS.grid);
  }

  /**
   * Outlines the colliders, and marks the entities that show nothing.
   * @param {import("./geometry.js").Figure[]} figures
   */
  figures(figures) {
    for (const { collider, outlines, bounds, role, at, item } of figures) {
      if (!meet(bounds, this.shown)) continue;
      if (collider) this.stroke([collider], `${COLORS[role]}90`);
      if (outlines.length > 0 || item.ui) continue;
      this.stroke([this.mark(at, 5, true)], COLORS.plain, { fill: "#11131a" });
      if (item.name && this.#zoom >= 0.75) this.label(item.name, at, "#c5cad8");
    }
  }
}
