// Decodes one .lzma file in a worker, or on this thread if no worker has started by the time that it is needed.

import { LzmaDecoder } from "./lzma.js";

export class BackgroundDecoder {
  /** @type {Uint8Array[]} */
  #chunks = [];
  /** @type {Worker | undefined} */
  #worker;
  #started = false;
  /** @type {(bytes: Uint8Array<ArrayBuffer>) => void} Takes the content, piece by piece. Set it before the first push. */
  write = () => {};
  /** @type {Promise<unknown>} Gives the error, if there is one. */
  #outcome;

  constructor() {
    this.#outcome = new Promise((resolve) => {
      // A page's policy, such as Trusted Types, may forbid this.
      this.#worker = new Worker(new URL("decoder-worker.js", import.meta.url), { type: "module" });
      this.#worker.onmessage = ({ data: { bytes, done, error } }) => {
        this.#started = true;
        try {
          if (error) throw error;
          this.write(bytes);
          if (done) resolve(this.#stop());
        } catch (cause) {
          this.#stop();
          resolve(cause);
        }
      };
    }).catch((cause) => cause);
  }

  /** @param {Uint8Array | null} chunk The file's next bytes, or null at its end. */
  push(chunk) {
    if (chunk) this.#chunks.push(chunk);
    this.#worker?.postMessage(chunk);
  }

  /** Resolves once all of the content is written. */
  async finish() {
    if (this.#started) {
      const error = await this.#outcome;
      if (error) throw error;
      return;
    }
    this.#stop();
    const decoder = new LzmaDecoder();
    for (const chunk of this.#chunks) this.write(decoder.push(chunk));
    this.write(decoder.finish());
  }

  #stop() {
    if (this.#worker) this.#worker.onmessage = null;
    this.#worker?.terminate();
  }
}
