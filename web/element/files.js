// Saves and recordings, which the player gives as base64 and takes as bytes.

import { make } from "./dom.js";

const MAX_FILE_BYTES = 64 << 20;

/** @param {string} base64 */
export const fromBase64 = (base64) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));

/** @param {{file: string}} result */
export const asBlob = ({ file }) => new Blob([fromBase64(file)], { type: "application/octet-stream" });

/**
 * @param {string} method The method that was given the file, for the error.
 * @param {import("../flint").FileData} file
 */
export async function readBytes(method, file) {
  if (!(file instanceof Blob || file instanceof ArrayBuffer || file instanceof Uint8Array)) {
    throw new TypeError(`${method} takes a Blob, an ArrayBuffer or a Uint8Array`);
  }
  // One byte beyond the limit is enough for the player to refuse the file.
  const part = file.slice(0, MAX_FILE_BYTES + 1);
  return new Uint8Array(part instanceof Blob ? await part.arrayBuffer() : part);
}

/**
 * @param {Blob} blob
 * @param {string} name
 */
export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
