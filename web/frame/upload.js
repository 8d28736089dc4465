// Ebitengine copies a frame's vertices out of wasm into a scratch array, and at once hands that to WebGL, which copies
// them again. With many sprites the first copy is a sixth of the frame, so a large one is put off, and WebGL reads the
// vertices where they are. Any other call that takes so many bytes has the copy made first.

const LARGE = 1 << 18;
const TAKES_BYTES = /^(bufferData|tex(Sub)?Image|compressedTex|readPixels)/;

/**
 * Call it before Go runs, since Ebitengine keeps the methods that it finds.
 * @param {WebAssembly.Memory} memory
 */
export function uploadFromMemory(memory) {
  const methods = /** @type {Record<string, (...args: any[]) => unknown>} */ (/** @type {unknown} */ (WebGL2RenderingContext.prototype));
  const copy = Uint8Array.prototype.set;
  /** @type {{scratch: Uint8Array, start: number, length: number} | undefined} It holds no view, which would be void if the memory grew. */
  let pending;

  function copyPending() {
    if (pending) copy.call(pending.scratch, new Uint8Array(memory.buffer, pending.start, pending.length));
    pending = undefined;
  }

  /**
   * Takes the place of the scratch array's `set`, by which Go copies.
   * @this {Uint8Array}
   * @param {Uint8Array} bytes
   * @param {number} [offset]
   */
  function copyLater(bytes, offset) {
    copyPending();
    if (bytes.length < LARGE || offset || bytes.buffer !== memory.buffer) copy.call(this, bytes, offset);
    else pending = { scratch: this, start: bytes.byteOffset, length: bytes.length };
  }

  for (const name of Object.keys(methods).filter((key) => TAKES_BYTES.test(key))) {
    const method = methods[name];
    methods[name] = function (...args) {
      copyPending();
      return method.apply(this, args);
    };
  }

  const { bufferSubData } = methods;
  /** @this {WebGL2RenderingContext} */
  methods.bufferSubData = function (...args) {
    const [, , data, from, length] = args;
    if (pending && data === pending.scratch && from === 0 && length === pending.length) {
      args[2] = new Uint8Array(memory.buffer, pending.start, length);
      pending = undefined;
    } else if (data instanceof Uint8Array && data.set !== copyLater && this.canvas === document.querySelector("canvas")) {
      data.set = copyLater;
    }
    copyPending();
    return bufferSubData.apply(this, args);
  };
}
