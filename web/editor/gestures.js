// What a drag in the viewport does. Each is drawn as it goes, and is one edit when it ends.

import { changeEach, outermost, ownPlace, writePlace } from "./commands.js";
import { setField, subjectOf } from "./fields.js";
import { boundsOf, colliderOutline, corners, minus, plus, times, toWorld, turn } from "./geometry.js";
import { COLORS } from "./overlay.js";
import { isWithin } from "./scene.js";
import { get, listOf, merge, pointOf } from "./values.js";

/** @typedef {import("./types").Point} Point */
/** @typedef {import("./types").Item} Item */
/** @typedef {import("./viewport.js").Viewport} Viewport */
/** @typedef {import("./viewport.js").Gesture} Gesture */
/** @typedef {import("./handles.js").Writes} Writes */

/**
 * @param {Viewport} viewport
 * @param {PointerEvent} down
 * @returns {Gesture}
 */
export function pan(viewport, down) {
  const from = viewport.center;
  return { move: (_, { clientX, clientY }) => viewport.look(minus(from, times([clientX - down.clientX, clientY - down.clientY], 1 / viewport.zoom)), viewport.zoom) };
}

/**
 * @param {Viewport} viewport
 * @param {Point} from
 * @param {Item | undefined} hit What a mere click picks.
 * @param {boolean} adds
 * @returns {Gesture}
 */
export function boxSelect({ editor }, from, hit, adds) {
  let to = from;
  return {
    move: (at) => void (to = at),
    draw: (overlay) => overlay.stroke([corners(...from, ...minus(to, from))], COLORS.accent, { fill: `${COLORS.accent}20` }),
    end(wasMoved) {
      const [left, top, right, bottom] = boundsOf([from, to]), kept = adds ? editor.selection : [];
      const inside = editor.figures.filter(({ bounds }) => bounds[0] >= left && bounds[1] >= top && bounds[2] <= right && bounds[3] <= bottom).map(({ item }) => item);
      if (wasMoved) editor.select([...new Set([...kept, ...inside])]);
      else editor.select(hit && !kept.includes(hit) ? [...kept, hit] : kept.filter((item) => item !== hit));
    },
  };
}

/**
 * An item's own place once it has been moved in the world.
 * @param {Item} item
 * @param {Point} by
 */
function movedPlace(item, by) {
  const place = ownPlace(item), [x, y] = turn(times(by, 1 / (item.drawn?.scale ?? 1)), -(item.parent?.drawn?.rotation ?? 0));
  return { ...place, x: place.x + x, y: place.y + y };
}

/**
 * @param {import("./editor.js").Editor} editor
 * @param {Point} by
 */
export function moveBy(editor, by) {
  editor.edit(() => changeEach(editor.game, outermost(editor.selection), (text, item) => writePlace(text, item.span.start, item, movedPlace(item, by))));
}

/**
 * Has the player draw entities elsewhere, until the scene is next loaded.
 * @param {import("./editor.js").Editor} editor
 * @param {Item[]} items
 * @param {(item: Item) => ReturnType<typeof ownPlace>} placeOf
 */
function preview(editor, items, placeOf) {
  const places = items.filter(({ drawn }) => drawn && drawn.index >= 0).flatMap((item) => {
    const { x, y, rotation } = placeOf(item), [left, top] = item.ui || item.parent?.type === "entity" ? [0, 0] : item.shift;
    return [item.drawn?.index, x + left, y + top, rotation];
  });
  editor.preview.send("editor.place", { places });
}

/**
 * @param {Viewport} viewport
 * @param {Point} from
 * @param {Item} grabbed It is the one that snaps.
 * @returns {Gesture}
 */
export function moveSelection(viewport, from, grabbed) {
  const { editor } = viewport, start = grabbed.drawn?.at ?? from;
  const moving = outermost(editor.selection).filter(({ readOnly }) => !readOnly).flatMap((item) => (item.type === "entity" ? item
    : editor.scene.items.filter((inner) => inner.type === "entity" && !inner.ui && inner.parent?.type === "include" && isWithin(inner, item))));
  /** @type {Gesture & {offset: Point}} */
  const gesture = {
    offset: [0, 0],
    move(at, event) {
      gesture.offset = minus(viewport.snap(plus(start, minus(at, from)), event), start);
      preview(editor, moving, (item) => movedPlace(item, gesture.offset));
    },
    end: (wasMoved) => (wasMoved ? moveBy(editor, gesture.offset) : editor.select([grabbed])),
    cancel: () => preview(editor, moving, ownPlace),
  };
  return gesture;
}

/**
 * @param {import("./editor.js").Editor} editor
 * @param {Item} item
 * @param {Writes} writes
 */
export function writeFields(editor, item, writes) {
  editor.edit(() => {
    for (const [path, value] of writes) {
      const now = get(item.components, ...path) ?? (path[0] === "Transform" ? 0 : undefined);
      if (JSON.stringify(now) !== JSON.stringify(value)) setField(editor.game, subjectOf(editor.game, { file: item.file, path: item.path, readOnly: item.readOnly }), path, value);
    }
  });
}

/**
 * @param {Viewport} viewport
 * @param {import("./handles.js").Handle} handle
 * @param {Writes} writes What is written if it is not moved.
 * @returns {Gesture}
 */
export function dragHandle(viewport, handle, writes = []) {
  const { editor } = viewport, [item] = editor.selection;
  const changed = () => ({ ...item, components: writes.reduce((all, [[component, field], value]) => merge(all, { [component]: { [field]: value } }), item.components) });
  return {
    move(at, event) {
      writes = handle.drag(handle.role === "turn" ? at : viewport.snap(at, event), viewport.snaps && !event.altKey);
      if (handle.role === "turn") preview(editor, [item], () => ownPlace(changed()));
    },
    draw(overlay) {
      if (!item.drawn) return;
      const { components } = changed(), [before, after] = [ownPlace(item), ownPlace(changed())], above = item.drawn.rotation - before.rotation;
      const frame = { at: plus(item.drawn.at, turn([after.x - before.x, after.y - before.y], above)), rotation: above + after.rotation, scale: 1 };
      const shapes = [colliderOutline(get(components, "Collider")), listOf(get(components, "Shape", "points")).map(pointOf)].map((points) => points.map((point) => toWorld(frame, point)));
      overlay.stroke([...shapes, [frame.at, ...listOf(get(components, "Patrol", "points")).map((point) => plus(frame.at, pointOf(point)))]], "#fff");
      overlay.label(writes.filter(([, value]) => typeof value === "number").slice(0, 2).map(([path, value]) => `${path[1]} ${value}`).join("  ") || "point", frame.at, "#fff");
    },
    end: () => writeFields(editor, item, writes),
    cancel: () => preview(editor, [item], ownPlace),
  };
}
