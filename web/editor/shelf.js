import { make } from "../element/dom.js";
import { append } from "./commands.js";
import { FILE_KINDS } from "./completion.js";
import { freeName, get, relative, stem, tidy } from "./values.js";
import { button } from "./widgets.js";

/** @typedef {import("./types").Point} Point */
/** @typedef {{label: string, entity: any, isUI?: boolean, picture?: string, color?: string}} Piece */

const DRAG_START = 4;

/** @type {Piece[]} */
const BASICS = [
  { label: "Marker", entity: { name: "marker" } },
  { label: "Box", color: "#8fb4ff", entity: { name: "box", components: { Collider: { shape: "box", width: 16, height: 16 }, Shape: { color: "#8fb4ff" } } } },
  { label: "Circle", color: "#ffd84a", entity: { name: "circle", components: { Collider: { shape: "circle", radius: 8 }, Shape: { color: "#ffd84a" } } } },
  { label: "Wall", color: "#5a5468", entity: { components: { Collider: { shape: "box", width: 32, height: 32, solid: true }, Shape: { color: "#5a5468" } } } },
  { label: "Tilemap", color: "#5a5468", entity: { name: "tiles", components: { Tilemap: { rows: ["####"], legend: { "#": { color: "#5a5468", solid: true } } } } } },
  { label: "Text", isUI: true, entity: { name: "text", components: { Text: { text: "Text" } } } },
  { label: "Button", isUI: true, entity: { name: "button", components: { Button: { label: "Button" } } } },
];

/** What can be dragged into the scene. A click, or Enter, puts it in the middle of the view. */
export class Shelf {
  element = make("section", { class: "shelf", "aria-label": "Shelf" });
  #editor;
  #viewport;
  #shown = "";

  /**
   * @param {import("./editor.js").Editor} editor
   * @param {import("./viewport.js").Viewport} viewport
   */
  constructor(editor, viewport) {
    this.#editor = editor;
    this.#viewport = viewport;
    editor.addEventListener("scene", () => this.#show());
  }

  #show() {
    const editor = this.#editor, { game, scene, project, backend } = editor;
    /** @param {string} path */
    const pictureOf = (path) => (/\.(png|jpe?g|webp|gif)$/i.test(path) ? new URL(path.split("/").map(encodeURIComponent).join("/"), backend.base).href : undefined);
    const prefabs = [...game.prefabs.keys()].map((name) => {
      const components = game.inherited(name, "");
      // A persistent entity with no name would be made again on each return.
      const entity = { ...(get(components, "Persistent") && { name }), prefab: name };
      return { label: name, entity, picture: pictureOf(String(get(components, "Sprite", "image"))), color: get(components, "Shape", "color") };
    });
    const art = Object.keys(project.listing.files).filter((path) => FILE_KINDS.image.test(path))
      .map((path) => ({ label: stem(path), picture: pictureOf(path), entity: { components: { Sprite: { image: relative(scene.file, path) } } } }));
    const data = [...game.data.keys()];
    if (this.#shown === (this.#shown = JSON.stringify([prefabs, art, data]))) return;
    /** @type {(title: string, tiles: HTMLElement[]) => HTMLElement[]} */
    const part = (title, tiles) => (tiles.length > 0 ? [make("h2", {}, title), make("div", { class: "pieces" }, ...tiles)] : []);
    this.element.replaceChildren(
      ...part("New", BASICS.map((piece) => this.#tile(piece, "Add"))), ...part("Prefabs", prefabs.map((piece) => this.#tile(piece, "Add the prefab"))),
      ...part("Art", art.map((piece) => this.#tile(piece, "Add the picture"))),
      ...part("Data", data.map((name) => button(name, () => editor.select([], { type: "data", name }), { "aria-label": `Open the data ${name}` }))));
  }

  /**
   * @param {Piece} piece
   * @param {string} verb
   */
  #tile(piece, verb) {
    let wasDragged = false;
    const tile = button(piece.label, () => wasDragged || this.#add(piece, this.#viewport.center), { "aria-label": `${verb} ${piece.label}`, title: piece.label });
    const icon = piece.picture ? make("img", { src: piece.picture, alt: "", draggable: "false", loading: "lazy" }) : make("i", { class: piece.label.toLowerCase() === "circle" ? "round" : "" });
    icon.style.backgroundColor = piece.picture ? "" : String(piece.color ?? "");
    tile.prepend(icon);
    tile.onpointerdown = (down) => {
      const ghost = make("div", { class: "ghost" }, piece.label);
      tile.setPointerCapture(down.pointerId);
      tile.onpointermove = ({ clientX, clientY }) => {
        if (Math.hypot(clientX - down.clientX, clientY - down.clientY) > DRAG_START) document.body.append(ghost);
        ghost.style.translate = `${clientX + 8}px ${clientY + 8}px`;
      };
      tile.onlostpointercapture = (up) => {
        const at = (wasDragged = ghost.isConnected) && this.#viewport.dropPoint(up);
        tile.onpointermove = null;
        ghost.remove();
        setTimeout(() => (wasDragged = false));
        if (at) this.#add(piece, at);
      };
    };
    return tile;
  }

  /**
   * @param {Piece} piece
   * @param {Point} at
   */
  #add({ entity: { components, ...rest }, isUI }, at) {
    const { game, scene, preview: { screen } } = this.#editor, scale = (screen[2] - screen[0]) / this.#editor.preview.screenWidth;
    const [x, y] = this.#viewport.snap(isUI ? [(at[0] - screen[0]) / scale, (at[1] - screen[1]) / scale] : at).map(tidy);
    if (rest.name) rest.name = freeName(rest.name, (name) => scene.named.has(name));
    const entity = { ...rest, components: { Transform: { x, y }, ...components } };
    this.#editor.edit(() => [`/${append(game, scene.file, [isUI ? "ui" : "entities"], entity).join(".")}`]);
    this.#viewport.element.focus();
  }
}
