// A file is written back in the encoding that it was read in. Its byte-order mark stays in the text, as a space does.

/** @typedef {"utf-8" | "utf-16le" | "utf-16be"} Encoding */

/**
 * It throws a TypeError if the bytes could not be written back as they are.
 * @param {Uint8Array} bytes
 * @returns {{text: string, encoding: Encoding}}
 */
export function decode(bytes) {
  const [a, b] = bytes;
  // As in the player, a zero in the first character means UTF-16 with no mark.
  const encoding = (a === 0xff && b === 0xfe) || (a > 0 && b === 0) ? "utf-16le" : (a === 0xfe && b === 0xff) || (a === 0 && b > 0) ? "utf-16be" : "utf-8";
  return { text: new TextDecoder(encoding, { fatal: true, ignoreBOM: true }).decode(bytes), encoding };
}

/**
 * @param {string} text
 * @param {Encoding} encoding
 */
export function encode(text, encoding) {
  if (encoding === "utf-8") return new TextEncoder().encode(text);
  const view = new DataView(new ArrayBuffer(2 * text.length));
  for (let i = 0; i < text.length; i++) view.setUint16(2 * i, text.charCodeAt(i), encoding === "utf-16le");
  return new Uint8Array(view.buffer);
}
