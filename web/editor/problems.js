import { make } from "../element/dom.js";
import { labelAt } from "./form.js";
import { button } from "./widgets.js";

/** @typedef {import("./editor.js").Editor} Editor */
/** @typedef {import("./types").Path} Path */

const MAX_LISTED = 200;

/**
 * Finds the form and the field that a fault is in, if that belongs to the open scene or to the whole game.
 * @param {Editor} editor
 * @param {import("./types").Fault} fault
 * @returns {{item?: import("./types").Item, page?: import("./editor.js").Page, label: string} | undefined}
 */
export function locate({ game, scene }, { file, path: written }) {
  const path = [...written.matchAll(/\[(\d+)\]|\[("(?:[^"\\]|\\.)*")\]|([^.[\]]+)/g)].map(([, index, quoted, key]) => (index ? Number(index) : key ?? quoted.slice(1, -1)));
  /** @param {import("./types").Place} place */
  const holds = (place) => place.file === file && place.path.every((step, i) => String(step).toLowerCase() === String(path[i]).toLowerCase());
  const item = scene.items.filter(holds).at(-1), [prefab, place] = [...game.prefabs].find(([, own]) => holds(own)) ?? [];
  const [data] = [...game.data].find(([, own]) => own === file) ?? [];
  if (item) return { item, label: labelAt(path.slice(item.path.length + Number(item.type === "entity"))) };
  if (place) return { page: { type: "prefab", name: prefab }, label: labelAt(path.slice(place.path.length + 1)) };
  if (data) return { page: { type: "data", name: data }, label: labelAt(path) };
  const label = labelAt(path.slice(Number(path[0] === "config")));
  return file === game.file ? { page: { type: "game" }, label } : scene.files.has(file) ? { page: { type: "scene" }, label } : undefined;
}

/**
 * The list of faults and warnings.
 * @param {Editor} editor
 * @param {(label: string) => void} focusField
 */
export function problemsPanel(editor, focusField) {
  const list = make("div", { class: "list" }), heading = make("h2", {}, "Checking…");
  /** @param {import("./types").Fault} fault */
  function show(fault) {
    const [id] = [...editor.game.scenes].find(([, file]) => file === fault.file) ?? [];
    if (id !== undefined && !editor.scene.files.has(fault.file)) editor.openScene(id);
    const place = locate(editor, fault);
    if (!place) return editor.notify(`Mend this in ${fault.file}, with a text editor.`);
    editor.select(place.item ? [place.item] : [], place.page);
    focusField(place.label);
  }
  editor.addEventListener("faults", () => {
    const warnings = editor.faults.filter(({ isWarning }) => isWarning).length, faults = editor.faults.length - warnings;
    /** @type {(count: number, noun: string) => string} */
    const counted = (count, noun) => `${count || "No"} ${noun}${count === 1 ? "" : "s"}`;
    heading.textContent = counted(faults, "fault") + (warnings ? `, ${counted(warnings, "warning")}` : "");
    heading.className = faults ? "bad" : warnings ? "doubtful" : "good";
    list.replaceChildren(...editor.faults.slice(0, MAX_LISTED).map((fault) => {
      const row = button(fault.message, () => show(fault), { class: fault.isWarning ? "doubtful" : "bad" });
      row.append(make("small", {}, `${fault.file}${fault.line ? `:${fault.line}` : ""} ${fault.path}`));
      return row;
    }));
  });
  return make("section", { class: "problems", "aria-label": "Problems" }, heading, list);
}
