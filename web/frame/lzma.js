// Decodes the .lzma files that internal/tool/lzma writes, while they arrive.

const HEADER_BYTES = 18;
export const LITERAL_CONTEXT_BITS = 4;
const FIRST_MATCH_STATE = 7;
// No symbol takes more input than this.
const SYMBOL_BYTES = 32;

// Where each model starts among the probabilities.
const IS_MATCH = 0, IS_REPEAT = 12, IS_NOT_FIRST = 24, IS_NOT_SECOND = 36, IS_FOURTH = 48, IS_LONG = 60;
const MATCH_LENGTH = 72, REPEAT_LENGTH = 346, SLOTS = 620, LOW_DISTANCES = 876, ALIGN = 1004, LITERALS = 1020;

// The coder's numbers live in a typed array, where engines keep all 32 bits unboxed.
const RANGE = 0, CODE = 1, READ = 2;

export class LzmaDecoder {
  #probabilities = new Uint16Array(LITERALS + (0x300 << LITERAL_CONTEXT_BITS)).fill(1024);
  #coder = new Uint32Array([0xffffffff, 0, 0]);
  #distances = new Int32Array(4);
  #state = 0;
  #input = new Uint8Array(0);
  #started = false;
  #output = new Uint8Array(0);
  #written = 0;

  /**
   * Takes the file's next bytes, and returns as much more of its content as they give.
   * @param {Uint8Array} chunk
   */
  push(chunk) {
    const rest = this.#input.subarray(this.#coder[READ]);
    this.#input = new Uint8Array(rest.length + chunk.length);
    this.#input.set(rest);
    this.#input.set(chunk, rest.length);
    this.#coder[READ] = 0;
    if (!this.#started && this.#input.length >= HEADER_BYTES) this.#start();
    return this.#decode(this.#input.length - SYMBOL_BYTES);
  }

  /** Returns the rest of the content, once the file has ended. */
  finish() {
    const rest = this.#decode(this.#input.length);
    if (!this.#started || this.#written < this.#output.length || this.#coder[READ] > this.#input.length) throw new Error("it is cut short");
    return rest;
  }

  #start() {
    const header = new DataView(this.#input.buffer);
    if (header.getUint8(0) !== LITERAL_CONTEXT_BITS) throw new Error("the server sent something other than the player");
    this.#output = new Uint8Array(header.getUint32(5, true));
    this.#coder[CODE] = header.getUint32(14);
    this.#coder[READ] = HEADER_BYTES;
    this.#started = true;
  }

  /** @param {number} until The last position in the input at which a symbol may start. */
  #decode(until) {
    const output = this.#output, distances = this.#distances, coder = this.#coder;
    let state = this.#state, at = this.#written;
    while (at < output.length && coder[READ] <= until) {
      if (!this.#bit(IS_MATCH + state)) {
        const context = LITERALS + 0x300 * (at > 0 ? output[at - 1] >> 8 - LITERAL_CONTEXT_BITS : 0);
        output[at] = state < FIRST_MATCH_STATE ? this.#tree(context, 8) : this.#literalAfterMatch(context, output[at - 1 - distances[0]]);
        at++;
        state = state < 4 ? 0 : state < 10 ? state - 3 : state - 6;
        continue;
      }
      let length = 1, index = 3, distance;
      if (!this.#bit(IS_REPEAT + state)) {
        length = this.#length(MATCH_LENGTH);
        distance = this.#distance(length);
        state = state < FIRST_MATCH_STATE ? 7 : 10;
      } else {
        index = !this.#bit(IS_NOT_FIRST + state) ? 0 : !this.#bit(IS_NOT_SECOND + state) ? 1 : 2 + this.#bit(IS_FOURTH + state);
        distance = distances[index];
        if (index > 0 || this.#bit(IS_LONG + state)) length = this.#length(REPEAT_LENGTH);
        state = state >= FIRST_MATCH_STATE ? 11 : length > 1 ? 8 : 9;
      }
      for (; index > 0; index--) distances[index] = distances[index - 1];
      distances[0] = distance;
      const end = at + length;
      if (distance < 0 || distance >= at || end > output.length) throw new Error("it is damaged");
      for (let from = at - 1 - distance; at < end;) output[at++] = output[from++];
    }
    this.#state = state;
    const decoded = output.slice(this.#written, at);
    this.#written = at;
    return decoded;
  }

  /** @param {number} index */
  #bit(index) {
    const coder = this.#coder, probabilities = this.#probabilities, odds = probabilities[index];
    const bound = Math.imul(coder[RANGE] >>> 11, odds) >>> 0;
    let bit = 0;
    if (coder[CODE] < bound) {
      coder[RANGE] = bound;
      probabilities[index] = odds + (2048 - odds >> 5);
    } else {
      coder[RANGE] -= bound;
      coder[CODE] -= bound;
      probabilities[index] = odds - (odds >> 5);
      bit = 1;
    }
    if (coder[RANGE] < 1 << 24) this.#refill();
    return bit;
  }

  #refill() {
    const coder = this.#coder;
    coder[RANGE] <<= 8;
    coder[CODE] = coder[CODE] << 8 | this.#input[coder[READ]++];
  }

  /**
   * @param {number} model
   * @param {number} count
   */
  #tree(model, count) {
    let node = 1;
    for (let i = 0; i < count; i++) node = node << 1 | this.#bit(model + node);
    return node - (1 << count);
  }

  /**
   * The lowest bit comes first.
   * @param {number} model
   * @param {number} count
   */
  #reverseTree(model, count) {
    let node = 1, value = 0;
    for (let i = 0; i < count; i++) {
      const bit = this.#bit(model + node);
      node = node << 1 | bit;
      value |= bit << i;
    }
    return value;
  }

  /**
   * @param {number} model
   * @param {number} expected The byte that would have gone on with the match. It is a context while the two agree.
   */
  #literalAfterMatch(model, expected) {
    let node = 1;
    for (let agrees = 0x100; node < 0x100;) {
      expected <<= 1;
      const bit = this.#bit(model + agrees + (expected & agrees) + node);
      node = node << 1 | bit;
      agrees &= ~(expected ^ bit << 8);
    }
    return node & 0xff;
  }

  /** @param {number} model Two choices, and trees of 3, 3 and 8 bits. */
  #length(model) {
    if (!this.#bit(model)) return 2 + this.#tree(model + 2, 3);
    return this.#bit(model + 1) ? 18 + this.#tree(model + 18, 8) : 10 + this.#tree(model + 10, 3);
  }

  /** @param {number} length */
  #distance(length) {
    const slot = this.#tree(SLOTS + 64 * Math.min(length - 2, 3), 6);
    if (slot < 4) return slot;
    const count = (slot >> 1) - 1, base = (2 | slot & 1) << count, coder = this.#coder;
    if (slot < 14) return base + this.#reverseTree(LOW_DISTANCES + base - slot, count);
    let middle = 0;
    for (let i = 4; i < count; i++) {
      const half = coder[RANGE] >>>= 1, bit = +(coder[CODE] >= half);
      coder[CODE] -= half & -bit;
      middle = middle << 1 | bit;
      if (half < 1 << 24) this.#refill();
    }
    return base + (middle << 4) + this.#reverseTree(ALIGN, 4) | 0;
  }
}
