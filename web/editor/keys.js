// The shortcuts, and the clipboard.

import { copy, duplicate, paste, removeItems } from "./commands.js";
import { moveBy } from "./gestures.js";
import { times } from "./geometry.js";
import { rawOf } from "./json-edit.js";
import { parse } from "./json-parse.js";
import { get, isObject } from "./values.js";

/** @type {Record<string, import("./types").Point>} */
const WAYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const COPIES = "application/x-flint-entities";

/** @param {EventTarget | null} target */
const takesText = (target) => (target instanceof HTMLTextAreaElement || (target instanceof HTMLInputElement && !/checkbox|color/.test(target.type)) ? target : undefined);

/**
 * @param {import("./editor.js").Editor} editor
 * @param {import("./viewport.js").Viewport} viewport
 * @param {{save(): void, rename(): void}} actions
 */
export function listenForKeys(editor, viewport, actions) {
  const remove = () => editor.edit(() => (removeItems(editor.game, editor.selection), []));
  /** @type {Record<string, () => unknown>} These work while typing too. */
  const always = { "Ctrl+s": actions.save, "Ctrl+enter": () => editor.play(!editor.isPlaying), f2: actions.rename };
  /** @type {Record<string, () => unknown>} */
  const history = { "Ctrl+z": () => editor.project.undo(), "Ctrl+Shift+z": () => editor.project.redo(), "Ctrl+y": () => editor.project.redo() };
  /** @type {Record<string, () => unknown>} */
  const others = {
    "Ctrl+d": () => editor.edit(() => duplicate(editor.game, editor.scene, editor.selection, viewport.grid)),
    "Ctrl+a": () => editor.select(editor.scene.items.filter(({ type }) => type === "entity")),
    delete: remove, backspace: remove, escape: () => editor.select([]), home: () => viewport.frame([]), z: () => viewport.frame(),
    "+": () => viewport.zoomBy(1.5), "=": () => viewport.zoomBy(1.5), "-": () => viewport.zoomBy(1 / 1.5), 0: () => viewport.look(viewport.center, 1),
  };

  addEventListener("keydown", (event) => {
    const { key = "", target, shiftKey } = event, isCommand = event.ctrlKey || event.metaKey, input = takesText(target), way = WAYS[key];
    if (event.defaultPrevented || event.isComposing || document.querySelector("dialog") || /** @type {Element} */ (target).matches("flint-inspector")) return;
    const name = (isCommand ? `Ctrl+${shiftKey ? "Shift+" : ""}` : "") + key.toLowerCase(), isFree = !editor.isPlaying && !input && !(target instanceof HTMLSelectElement);
    // While a field has unapplied text, undo is the field's own.
    /** @type {(() => unknown) | undefined} */
    let action = always[name] ?? (!input || input.value === input.defaultValue ? history[name] : undefined);
    if (key === "Escape" && viewport.cancel()) return;
    if (isFree && !isCommand && target === viewport.element && viewport.painter.press(key, way)) return event.preventDefault();
    if (isFree && way && target === viewport.element) {
      action = editor.selection.length > 0 && !isCommand ? () => moveBy(editor, times(way, shiftKey ? viewport.grid : 1))
        : () => viewport.look([viewport.center[0] + (40 * way[0]) / viewport.zoom, viewport.center[1] + (40 * way[1]) / viewport.zoom], viewport.zoom);
    }
    action ??= isFree && !(/^(delete|backspace)$/.test(name) && /** @type {Element} */ (target).closest(".properties")) ? others[name] : undefined;
    if (!action) return;
    event.preventDefault();
    if (input && always[name] && input.value !== input.defaultValue) {
      // Leaving a field applies it.
      input.blur();
      input.focus();
    }
    viewport.cancel();
    action();
  });

  for (const type of /** @type {const} */ (["copy", "cut"])) {
    document.addEventListener(type, (event) => {
      const copies = copy(editor.game, editor.selection);
      if (takesText(document.activeElement) || copies.length === 0 || String(getSelection())) return;
      event.preventDefault();
      event.clipboardData?.setData("text/plain", copies.map(({ text }) => text).join(",\n"));
      event.clipboardData?.setData(COPIES, JSON.stringify(copies));
      if (type === "cut") remove();
    });
  }
  document.addEventListener("paste", ({ clipboardData }) => {
    if (takesText(document.activeElement) || !clipboardData) return;
    editor.edit(() => paste(editor.game, editor.scene, JSON.parse(clipboardData.getData(COPIES) || "null") ?? entitiesIn(clipboardData.getData("text/plain"), editor.scene.file), viewport.grid));
  });
}

/**
 * Reads entities that were copied from a text editor.
 * @param {string} copied
 * @param {string} file
 */
function entitiesIn(copied, file) {
  const text = `[\n${copied}\n]`;
  try {
    const { items = [] } = parse(text);
    if (items.every(({ value }) => isObject(value) && (get(value, "components") ?? get(value, "prefab")))) return items.map((span) => ({ file, ui: false, text: rawOf(text, span).text }));
  } catch {
    // It is no JSON, and so no entity.
  }
  throw new Error("The clipboard holds no entity.");
}
