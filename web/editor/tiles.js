// A Tilemap's cells, for painting.

import { get, listOf, numberOf } from "./values.js";

/** @typedef {import("./types").Point} Point */
/** @typedef {{label: string, character?: string, tile?: number, color?: string, image?: string, source?: number[]}} Swatch */

const MAX_SIDE = 1024;
const CHARACTERS = "#=~+*%@&$abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

/** @type {(bytes: BlobPart, through: GenericTransformStream) => Promise<ArrayBuffer>} */
const piped = (bytes, through) => new Response(new Blob([bytes]).stream().pipeThrough(through)).arrayBuffer();

/** The cells of a map that is written as rows of characters, or as packed tile numbers. */
export class Grid {
  /** @type {(string | number)[][]} */
  cells = [];

  /** @param {any} map */
  constructor(map) {
    this.map = map;
    this.isPacked = Boolean(get(map, "data")) && !get(map, "rows");
    this.empty = this.isPacked ? 0 : listOf(get(map, "rows")).some((row) => row.includes(" ")) ? " " : ".";
    /** @type {Point} */
    this.size = [numberOf(get(map, "tileWidth"), 16), numberOf(get(map, "tileHeight"), 16)];
    /** @type {Point} */
    this.first = [numberOf(get(map, "left")), numberOf(get(map, "top"))];
  }

  /** @param {any} map */
  static async of(map) {
    const grid = new Grid(map), columns = numberOf(get(map, "columns"), 1);
    if (!grid.isPacked) return Object.assign(grid, { cells: listOf(get(map, "rows")).map((row) => [...String(row)]) });
    const numbers = new Uint32Array(await piped(Uint8Array.from(atob(get(map, "data")), (letter) => letter.charCodeAt(0)), new DecompressionStream("deflate")));
    return Object.assign(grid, { cells: Array.from({ length: numbers.length / columns }, (_, y) => [...numbers.subarray(y * columns, (y + 1) * columns)]) });
  }

  get columns() { return this.cells.reduce((most, row) => Math.max(most, row.length), 0); }

  /**
   * The cells that a flood from one reaches.
   * @param {Point} from
   */
  flood(from) {
    const { columns } = this, seen = new Set([String(from)]), reached = [from];
    /** @param {Point} cell */
    const at = ([x, y]) => (x < 0 || x >= columns || !this.cells[y] ? undefined : String(this.cells[y][x] ?? ".").replace(" ", "."));
    if (at(from) === undefined) return [];
    for (const [x, y] of reached) {
      for (const next of /** @type {Point[]} */ ([[x + 1, y], [x - 1, y], [x, y + 1], [x, y - 1]])) {
        if (at(next) === at(from) && seen.size < seen.add(String(next)).size) reached.push(next);
      }
    }
    return reached;
  }

  /**
   * Paints cells, growing the map to hold them, and returns the fields to write. With no swatch it erases.
   * @param {Point[]} cells
   * @param {Swatch} [swatch]
   * @returns {Promise<import("./handles.js").Writes>}
   */
  async paint(cells, swatch) {
    /** @type {import("./handles.js").Writes} */
    const writes = [];
    let value = !swatch ? this.empty : this.isPacked ? swatch.tile ?? 0 : swatch.character;
    if (value === undefined) {
      value = [...CHARACTERS].find((character) => get(this.map, "legend", character) === undefined);
      if (value === undefined) throw new Error("This map's legend has no free character left.");
      writes.push([["Tilemap", "legend", value], { tile: swatch?.tile }]);
    }
    cells = cells.filter(([x, y]) => (swatch ? Math.max(-x, -y, x - this.columns, y - this.cells.length) < MAX_SIDE : this.cells[y]?.[x] !== undefined));
    const [left, top] = [0, 1].map((axis) => cells.reduce((least, cell) => Math.min(least, cell[axis]), 0));
    const columns = cells.reduce((most, [x]) => Math.max(most, x + 1), this.columns) - left;
    const rows = Array.from({ length: cells.reduce((most, [, y]) => Math.max(most, y + 1), this.cells.length) - top }, (_, y) => {
      // Rows that are short stay so, unless the map grows.
      const length = columns === this.columns && !this.isPacked ? this.cells[y + top]?.length ?? columns : columns;
      return Array.from({ length }, (_, x) => this.cells[y + top]?.[x + left] ?? this.empty);
    });
    for (const [x, y] of cells) rows[y - top][x - left] = value;
    if (left < 0) writes.push([["Tilemap", "left"], this.first[0] + left]);
    if (top < 0) writes.push([["Tilemap", "top"], this.first[1] + top]);
    if (!this.isPacked) return [...writes, [["Tilemap", "rows"], rows.map((row) => Array.from(row, (cell) => cell ?? this.empty).join(""))]];
    const packed = new Uint8Array(await piped(Uint32Array.from(rows.flat(), Number), new CompressionStream("deflate")));
    return [...writes, [["Tilemap", "columns"], columns], [["Tilemap", "data"], btoa(Array.from(packed, (byte) => String.fromCharCode(byte)).join(""))]];
  }
}

/**
 * What a map can be painted with: its legend, and then the other tiles of its sheets.
 * @param {any} map
 * @param {(path: string) => string} urlOf
 * @returns {Promise<Swatch[]>}
 */
export async function swatchesOf(map, urlOf) {
  const grid = new Grid(map);
  /** @type {Swatch[]} */
  const tiles = [];
  let first = 1;
  for (const tileset of listOf(get(map, "tilesets"))) {
    const picture = Object.assign(new Image(), { src: urlOf(String(get(tileset, "image"))) });
    await picture.decode().catch(() => {}); // The scene's faults say why.
    const [width, height] = ["tileWidth", "tileHeight"].map((key, i) => numberOf(get(tileset, key)) || grid.size[i]);
    const margin = numberOf(get(tileset, "margin")), spacing = numberOf(get(tileset, "spacing"));
    first = numberOf(get(tileset, "first")) || first;
    for (let y = margin; y + height <= picture.naturalHeight; y += height + spacing) {
      for (let x = margin; x + width <= picture.naturalWidth; x += width + spacing) tiles.push({ label: `Tile ${first}`, tile: first++, image: picture.src, source: [x, y, width, height] });
    }
  }
  const legend = Object.entries((!grid.isPacked && get(map, "legend")) || {}).map(([character, entry]) =>
    ({ ...tiles.find(({ tile }) => tile === get(entry, "tile")), label: `Tile ${character}`, character, color: get(entry, "color") }));
  return [...legend, ...tiles.filter(({ tile }) => !legend.some((entry) => entry.tile === tile))];
}

/**
 * @param {Point} from
 * @param {Point} to
 * @returns {Point[]}
 */
export function line(from, to) {
  const steps = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]), 1);
  return Array.from({ length: steps + 1 }, (_, i) => /** @type {Point} */ (from.map((start, axis) => Math.round(start + ((to[axis] - start) * i) / steps))));
}

/**
 * @param {Point} from
 * @param {Point} to
 * @returns {Point[]}
 */
export function rectangle(from, to) {
  const [width, height] = [0, 1].map((axis) => Math.min(Math.abs(to[axis] - from[axis]) + 1, MAX_SIDE));
  return Array.from({ length: width * height }, (_, i) => [Math.min(from[0], to[0]) + (i % width), Math.min(from[1], to[1]) + Math.floor(i / width)]);
}
