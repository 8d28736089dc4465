// Decodes one .lzma file off the main thread. See background-decoder.js.

import { LzmaDecoder } from "./lzma.js";

const decoder = new LzmaDecoder();

onmessage = (/** @type {MessageEvent<Uint8Array | null>} */ { data }) => {
  try {
    const bytes = (data ? decoder.push(data) : decoder.finish()).slice();
    postMessage({ bytes, done: !data }, { transfer: [bytes.buffer] });
  } catch (error) {
    postMessage({ error });
  }
};
