// Points, and the outlines by which entities are picked and drawn.

import { get, listOf, numberOf, pointOf } from "./values.js";

/** @typedef {import("./types").Point} Point */
/** @typedef {import("./types").Item} Item */
/** @typedef {{at: Point, rotation: number, scale: number}} Frame */
/** @typedef {[left: number, top: number, right: number, bottom: number]} Bounds */

const CIRCLE_SIDES = 32;

/** @type {(a: Point, b: Point) => Point} */
export const plus = (a, b) => [a[0] + b[0], a[1] + b[1]];
/** @type {(a: Point, b: Point) => Point} */
export const minus = (a, b) => [a[0] - b[0], a[1] - b[1]];
/** @type {(a: Point, by: number) => Point} */
export const times = (a, by) => [a[0] * by, a[1] * by];
/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** @type {(point: Point, degrees: number) => Point} */
export function turn([x, y], degrees) {
  if (degrees === 0) return [x, y];
  const sin = Math.sin((degrees * Math.PI) / 180), cos = Math.cos((degrees * Math.PI) / 180);
  return [x * cos - y * sin, x * sin + y * cos];
}

/** @type {(frame: Frame, point: Point) => Point} */
export const toWorld = ({ at, rotation, scale }, point) => plus(at, turn(times(point, scale), rotation));
/** @type {(frame: Frame, point: Point) => Point} */
export const toLocal = ({ at, rotation, scale }, point) => times(turn(minus(point, at), -rotation), 1 / scale);

/** @type {(x: number, y: number, width: number, height: number) => Point[]} */
export const corners = (x, y, width, height) => [[x, y], [x + width, y], [x + width, y + height], [x, y + height]];

/**
 * @param {any} collider
 * @returns {Point[]} From the Transform.
 */
export function colliderOutline(collider) {
  const offset = pointOf(get(collider, "offset")), shape = String(get(collider, "shape")).toLowerCase();
  const width = numberOf(get(collider, "width")), height = numberOf(get(collider, "height")), radius = numberOf(get(collider, "radius"));
  const points = shape === "box" ? corners(-width / 2, -height / 2, width, height)
    : shape === "circle" ? Array.from({ length: CIRCLE_SIDES }, (_, i) => turn([radius, 0], (360 * i) / CIRCLE_SIDES))
      : listOf(get(collider, "points")).map(pointOf);
  return points.map((point) => plus(point, offset));
}

/**
 * @param {Point[]} points
 * @returns {Bounds}
 */
export function boundsOf(points) {
  /** @type {Bounds} */
  const b = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y] of points) [b[0], b[1], b[2], b[3]] = [Math.min(b[0], x), Math.min(b[1], y), Math.max(b[2], x), Math.max(b[3], y)];
  return b;
}

/** @type {(a: Bounds, b: Bounds) => boolean} */
export const meet = (a, b) => a[0] <= b[2] && b[0] <= a[2] && a[1] <= b[3] && b[1] <= a[3];

/** @type {(polygon: Point[], point: Point) => boolean} */
export function holds(polygon, [x, y]) {
  let inside = false;
  polygon.forEach(([ax, ay], i) => {
    const [bx, by] = polygon[(i + 1) % polygon.length];
    if (ay > y !== by > y && x < ax + ((y - ay) * (bx - ax)) / (by - ay)) inside = !inside;
  });
  return inside;
}

/** @typedef {{item: Item, at: Point, collider?: Point[], outlines: Point[][], bounds: Bounds, role: "trigger" | "solid" | "plain"}} Figure */

/**
 * An entity's outlines in the world.
 * @param {Item} item
 * @param {import("./types").Drawn} drawn
 * @returns {Figure}
 */
export function figureOf(item, drawn) {
  const own = get(item.components, "Collider"), map = get(item.components, "Tilemap"), rows = listOf(get(map, "rows"));
  const collider = own ? colliderOutline(own).map((point) => toWorld(drawn, point)) : undefined;
  const [width, height] = [numberOf(get(map, "tileWidth"), 16), numberOf(get(map, "tileHeight"), 16)];
  const columns = rows.reduce((most, row) => Math.max(most, String(row).length), 0);
  const cells = rows.length > 0 ? [corners(numberOf(get(map, "left")) * width, numberOf(get(map, "top")) * height, columns * width, rows.length * height)] : [];
  const outlines = [...drawn.boxes, ...cells].map((box) => box.map((point) => toWorld(drawn, point))).concat(collider ? [collider] : []);
  const role = get(item.components, "Trigger") ? "trigger" : get(own, "solid") === true ? "solid" : "plain";
  return { item, at: drawn.at, collider, outlines, role, bounds: boundsOf([drawn.at, ...outlines.flat()]) };
}
