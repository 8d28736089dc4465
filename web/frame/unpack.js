// Turns the player's file into a wasm module while it arrives. internal/tool/wasmbuild/compress.go writes the file.

import { LITERAL_CONTEXT_BITS, LzmaDecoder } from "./lzma.js";

// This much takes a few milliseconds to decode, after which the page and the compiler get their turn.
const SLICE_BYTES = 1 << 16;
// The first byte of each kind of file.
const GZIP = 0x1f, WASM = 0;

/**
 * @param {ReadableStream<Uint8Array<ArrayBuffer>>} file
 * @param {boolean} compressed If not, the file is the plain module, as from `flint serve`.
 * @returns {Promise<ReadableStream<Uint8Array<ArrayBuffer>>>}
 */
export async function unpack(file, compressed) {
  const [probe, body] = file.tee();
  const reader = probe.getReader();
  const first = (await reader.read()).value?.[0];
  reader.cancel().catch(() => {});
  if (first !== undefined && !(compressed ? [GZIP, LITERAL_CONTEXT_BITS] : [WASM]).includes(first)) throw new Error("the server sent something other than the player");
  if (!compressed) return body;
  // Some servers mark a .gz file as an encoding, and then the browser has removed the gzip already.
  const lzma = first === GZIP ? body.pipeThrough(new DecompressionStream("gzip")) : body;

  const decoder = new LzmaDecoder();
  return lzma.pipeThrough(new TransformStream({
    async transform(chunk, output) {
      for (let at = 0; at < chunk.length; at += SLICE_BYTES) {
        output.enqueue(decoder.push(chunk.subarray(at, at + SLICE_BYTES)));
        await nextTask();
      }
    },
    flush: (output) => output.enqueue(decoder.finish()),
  }));
}

/** Unlike a timer, a message is not held back in a hidden tab. */
function nextTask() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}
