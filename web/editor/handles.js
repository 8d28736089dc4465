// The points by which the one selected entity is turned and shaped.

import { ownPlace } from "./commands.js";
import { distance, minus, plus, times, toLocal, toWorld } from "./geometry.js";
import { get, listOf, numberOf, pointOf, tidy } from "./values.js";

/** @typedef {import("./types").Point} Point */
/** @typedef {[import("./types").Path, any][]} Writes Fields of the entity's components, with their new values. */
/**
 * @typedef {object} Handle
 * @property {Point} at
 * @property {"size" | "turn" | "point" | "add"} role
 * @property {(to: Point, snaps: boolean) => Writes} drag
 * @property {Writes} [removal]
 */

const TURN_STEP = 15;

/**
 * @param {import("./types").Item} item
 * @param {import("./geometry.js").Figure} figure
 * @param {number} pixel The size of one of the screen's pixels in the world.
 * @returns {Handle[]}
 */
export function handlesOf(item, figure, pixel) {
  const { drawn, components } = item, collider = get(components, "Collider"), patrol = get(components, "Patrol", "points");
  if (!drawn || item.readOnly || item.ui || get(components, "Tilemap")) return [];
  const middle = { ...drawn, at: toWorld(drawn, pointOf(get(collider, "offset"))) }, shape = String(get(collider, "shape")).toLowerCase();
  const reach = Math.max(0, ...figure.outlines.flat().map((point) => -toLocal(drawn, point)[1]));
  /** @type {Handle[]} */
  const handles = [{
    role: "turn", at: toWorld(drawn, [0, -reach - 22 * pixel]),
    drag(to, snaps) {
      const [x, y] = minus(to, drawn.at), step = snaps ? TURN_STEP : 1;
      const degrees = (Math.atan2(x, -y) * 180) / Math.PI - drawn.rotation + ownPlace(item).rotation;
      return [[["Transform", "rotation"], tidy(Math.round(degrees / step) * step)]];
    },
  }];
  if (shape === "box") handles.push(...boxHandles(item, middle, collider));
  if (shape === "circle") {
    handles.push({ role: "size", at: toWorld(middle, [numberOf(get(collider, "radius")), 0]), drag: (to) => [[["Collider", "radius"], Math.max(1, Math.round(distance(to, middle.at)))]] });
  }
  if (shape === "polygon") handles.push(...pointHandles(["Collider", "points"], get(collider, "points"), middle, 3));
  handles.push(...pointHandles(["Shape", "points"], get(components, "Shape", "points"), drawn, 3));
  return [...handles, ...pointHandles(["Patrol", "points"], patrol, { ...drawn, rotation: 0 }, 1)];
}

/**
 * The side across from a handle stays where it is, so the entity moves too.
 * @param {import("./types").Item} item
 * @param {import("./geometry.js").Frame} middle
 * @param {any} collider
 * @returns {Handle[]}
 */
function boxHandles(item, middle, collider) {
  const size = [numberOf(get(collider, "width")), numberOf(get(collider, "height"))], place = ownPlace(item);
  return [[1, 1], [-1, -1], [1, -1], [-1, 1], [1, 0], [-1, 0], [0, 1], [0, -1]].map((side) => ({
    role: "size", at: toWorld(middle, [(side[0] * size[0]) / 2, (side[1] * size[1]) / 2]),
    drag(to) {
      const local = toLocal(middle, to), [width, height] = size.map((old, i) => (side[i] ? Math.max(1, Math.round(side[i] * local[i] + old / 2)) : old));
      const [x, y] = toWorld({ at: [place.x, place.y], rotation: place.rotation, scale: 1 }, [(side[0] * (width - size[0])) / 2, (side[1] * (height - size[1])) / 2]);
      return [[["Collider", "width"], width], [["Collider", "height"], height], [["Transform", "x"], tidy(x)], [["Transform", "y"], tidy(y)]];
    },
  }));
}

/**
 * A handle for each point, and one in the middle of each side that adds a point.
 * @param {import("./types").Path} path
 * @param {any} written
 * @param {import("./geometry.js").Frame} frame
 * @param {number} least With 1 it is a route, which starts and ends at the entity.
 * @returns {Handle[]}
 */
function pointHandles(path, written, frame, least) {
  const points = listOf(written), ring = points.map(pointOf);
  /** @type {(at: number, removed: number, to?: Point) => Writes} */
  const spliced = (at, removed, to) => [[path, [...points.slice(0, at), ...(to ? [toLocal(frame, to).map(tidy)] : []), ...points.slice(at + removed)]]];
  return ring.flatMap((point, i) => [
    { role: "point", at: toWorld(frame, point), drag: (to) => spliced(i, 1, to), removal: ring.length > least ? spliced(i, 1) : undefined },
    { role: "add", at: toWorld(frame, times(plus(point, ring[i + 1] ?? (least === 1 ? [0, 0] : ring[0])), 0.5)), drag: (to) => spliced(i + 1, 0, to) },
  ]);
}
