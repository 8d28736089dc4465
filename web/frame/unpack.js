// Turns the player's file into a wasm module while it arrives. internal/tool/wasmbuild/compress.go writes the file.

import { LzmaDecoder } from "./lzma.js";

/** @typedef {import("./background-decoder.js").BackgroundDecoder} BackgroundDecoder */

// This much takes a few milliseconds to decode, after which the page and the compiler get their turn.
const SLICE_BYTES = 1 << 16;
// The first byte of each kind of file.
const GZIP = 0x1f, PARTS = 2, WASM = 0;
// PARTS, and the size of the first one.
const HEADER_BYTES = 5;

/**
 * @param {ReadableStream<Uint8Array<ArrayBuffer>>} file
 * @param {BackgroundDecoder | undefined} decoder With none, the file is the plain module, as from `flint serve`.
 * @param {() => void} underWay Called once the work would go on without this thread.
 * @returns {Promise<ReadableStream<Uint8Array<ArrayBuffer>>>}
 */
export async function unpack(file, decoder, underWay) {
  const [probe, body] = file.tee();
  const reader = probe.getReader();
  const first = (await reader.read()).value?.[0];
  reader.cancel().catch(() => {});
  if (first !== undefined && !(decoder ? [GZIP, PARTS] : [WASM]).includes(first)) throw new Error("the server sent something other than the player");
  if (!decoder) return body;
  // Some servers mark a .gz file as an encoding, and then the browser has removed the gzip already.
  const parts = first === GZIP ? body.pipeThrough(new DecompressionStream("gzip")) : body;
  return parts.pipeThrough(decodeParts(decoder, underWay));
}

/**
 * A worker decodes the first part while this thread decodes the second.
 * @param {BackgroundDecoder} first
 * @param {() => void} underWay
 * @returns {TransformStream<Uint8Array<ArrayBuffer>, Uint8Array<ArrayBuffer>>}
 */
function decodeParts(first, underWay) {
  const second = new LzmaDecoder(), header = new Uint8Array(HEADER_BYTES);
  /** @type {Uint8Array<ArrayBuffer>[]} */
  const held = [];
  let headerRead = 0, left = 0;
  return new TransformStream({
    start(output) {
      first.write = (bytes) => output.enqueue(bytes);
    },
    async transform(chunk) {
      let at = 0;
      while (headerRead < HEADER_BYTES && at < chunk.length) {
        header[headerRead++] = chunk[at++];
        left = new DataView(header.buffer).getUint32(1, true);
      }
      while (left > 0 && at < chunk.length) {
        const slice = chunk.slice(at, at + Math.min(left, SLICE_BYTES));
        first.push(slice);
        at += slice.length;
        left -= slice.length;
        if (left > 0) continue;
        first.push(null);
        underWay();
      }
      for (; at < chunk.length; at += SLICE_BYTES) {
        held.push(second.push(chunk.subarray(at, at + SLICE_BYTES)));
        await nextTask();
      }
    },
    async flush(output) {
      held.push(second.finish());
      await first.finish();
      for (const bytes of held) output.enqueue(bytes);
    },
  });
}

/** Unlike a timer, a message is not held back in a hidden tab. */
function nextTask() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}
