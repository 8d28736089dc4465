import { make, styleSheet } from "../element/dom.js";
import { newScene } from "./commands.js";
import { Editor } from "./editor.js";
import { listenForKeys } from "./keys.js";
import { problemsPanel } from "./problems.js";
import { Project } from "./project.js";
import { Properties } from "./properties.js";
import { Shelf } from "./shelf.js";
import css from "./style.css";
import { Tree } from "./tree.js";
import { Viewport } from "./viewport.js";
import { ask, button, iconButton, menu } from "./widgets.js";

/**
 * Fills a page with the editor.
 * @param {HTMLElement} body
 * @param {import("./types").Backend} backend
 */
export async function openEditor(body, backend) {
  document.adoptedStyleSheets = [styleSheet(css)];
  const project = new Project(backend, async (path) =>
    (await ask(`${path} has changed on disk, and has unsaved changes here. Undo brings yours back if you take the disk's.`, ["Take the disk's", "Keep mine"])).choice === "Keep mine");
  const [forms] = await Promise.all([backend.forms(), project.open()]);
  const editor = new Editor(backend, project, forms), viewport = new Viewport(editor), properties = new Properties(editor);
  const save = () => (backend.download?.(project.drafts) ?? project.save()).then(() => editor.notify(""), ({ message }) => editor.notify(message));
  const notice = make("p", { class: "notice", role: "alert" });
  const left = make("aside", { class: "left" }, new Tree(editor).element, new Shelf(editor, viewport).element);
  body.replaceChildren(toolbar(editor, viewport, save), left,
    make("main", {}, viewport.painter.element, viewport.element, notice, problemsPanel(editor, (label) => properties.focus(label))), properties.element);

  editor.addEventListener("notice", (event) => (notice.textContent = /** @type {CustomEvent<string>} */ (event).detail));
  editor.addEventListener("play", () => {
    left.inert = properties.element.inert = body.classList.toggle("playing", editor.isPlaying);
    editor.preview.element.inert = !editor.isPlaying;
    if (!editor.isPlaying) viewport.element.focus();
  });
  editor.preview.element.inert = true;
  listenForKeys(editor, viewport, { save, rename: () => properties.focus("Name") });
  addEventListener("beforeunload", (event) => project.isKept || event.preventDefault());
  editor.start();
  return editor;
}

/**
 * @param {Editor} editor
 * @param {Viewport} viewport
 * @param {() => unknown} save
 */
function toolbar(editor, viewport, save) {
  const { project } = editor, scenes = menu("Open scene", [], "", (id) => editor.openScene(id)), status = make("span", { class: "status", role: "status" });
  const undo = iconButton("↶", "Undo", () => project.undo()), redo = iconButton("↷", "Redo", () => project.redo());
  const play = button("Play", () => editor.play(!editor.isPlaying), { class: "play", title: "Ctrl+Enter" });
  const snaps = make("input", { type: "checkbox", checked: "" }), grid = make("input", { type: "number", min: "1", value: String(viewport.grid), "aria-label": "Grid size" });
  snaps.onchange = grid.onchange = () => {
    [viewport.snaps, viewport.grid] = [snaps.checked, Math.max(1, grid.valueAsNumber || 1)];
    viewport.viewChanged();
  };
  async function addScene() {
    const { choice, text } = await ask("Id of the new scene", ["Make", "Cancel"], "");
    if (choice === "Make" && editor.edit(() => newScene(editor.game, text))) editor.openScene(text);
  }
  function showStatus() {
    const unsaved = Object.keys(project.drafts);
    [undo.disabled, redo.disabled] = [!project.canUndo, !project.canRedo];
    const work = unsaved.length === 0 ? "Saved" : `${unsaved.length === 1 ? unsaved[0] : `${unsaved.length} files`} unsaved${project.isKept ? "" : ", and too large for the browser to keep"}`;
    status.textContent = work + (editor.isOffline ? " · no server" : project.listing.writable || editor.backend.download ? "" : " · saving is off");
    status.classList.toggle("doubtful", unsaved.length > 0 || editor.isOffline);
    document.title = `${unsaved.length > 0 ? "• " : ""}${editor.scene.id} · Flint editor`;
  }
  project.addEventListener("status", showStatus);
  editor.addEventListener("scene", () => {
    scenes.replaceChildren(...[...editor.game.scenes.keys()].map((id) => make("option", { value: id }, id)));
    scenes.value = editor.scene.id;
    showStatus();
  });
  const editing = make("span", { class: "bar" }, scenes, button("New scene", addScene), button("Game", () => editor.select([], { type: "game" }), { title: "The title, the start, and the config of all scenes" }),
    undo, redo, make("label", {}, snaps, "Snap"), grid, iconButton("⌗", "Show all (Home)", () => viewport.frame([])));
  editor.addEventListener("play", () => {
    play.textContent = editor.isPlaying ? "Stop" : "Play";
    editing.inert = editor.isPlaying;
  });
  return make("header", { class: "bar" }, make("h1", {}, "Flint"), editing, play, status, button(editor.backend.download ? "Download" : "Save", save, { title: "Ctrl+S" }));
}
