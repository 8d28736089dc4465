// Code generated from Flint's web/frame/decoder-worker.js. DO NOT EDIT.

// frame/lzma.js
var HEADER_BYTES = 18;
var LITERAL_CONTEXT_BITS = 4;
var FIRST_MATCH_STATE = 7;
var SYMBOL_BYTES = 32;
var IS_MATCH = 0;
var IS_REPEAT = 12;
var IS_NOT_FIRST = 24;
var IS_NOT_SECOND = 36;
var IS_FOURTH = 48;
var IS_LONG = 60;
var MATCH_LENGTH = 72;
var REPEAT_LENGTH = 346;
var SLOTS = 620;
var LOW_DISTANCES = 876;
var ALIGN = 1004;
var LITERALS = 1020;
var RANGE = 0;
var CODE = 1;
var READ = 2;
var LzmaDecoder = class {
  #probabilities = new Uint16Array(LITERALS + (768 << LITERAL_CONTEXT_BITS)).fill(1024);
  #coder = new Int32Array([-1, 0, 0]);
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
    this.#coder[CODE] = header.getInt32(14);
    this.#coder[READ] = HEADER_BYTES;
    this.#started = true;
  }
  /** @param {number} until The last position in the input at which a symbol may start. */
  #decode(until) {
    const output = this.#output, words = new DataView(output.buffer), distances = this.#distances, coder = this.#coder;
    let state = this.#state, at = this.#written;
    while (at < output.length && coder[READ] <= until) {
      if (!this.#bit(IS_MATCH + state)) {
        const context = LITERALS + 768 * (at > 0 ? output[at - 1] >> 8 - LITERAL_CONTEXT_BITS : 0);
        output[at] = this.#tree(context, 8, state < FIRST_MATCH_STATE ? -1 : output[at - 1 - distances[0]]);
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
      let from = at - 1 - distance;
      if (distance >= 3 && end + 3 < output.length) for (; at < end; at += 4, from += 4) words.setInt32(at, words.getInt32(from, true), true);
      else while (at < end) output[at++] = output[from++];
      at = end;
    }
    this.#state = state;
    const decoded = output.subarray(this.#written, at);
    this.#written = at;
    return decoded;
  }
  /** @param {number} index */
  #bit(index) {
    const coder = this.#coder, probabilities = this.#probabilities, odds = probabilities[index];
    let range = coder[RANGE], code = coder[CODE], bit = 0;
    const bound = Math.imul(range >>> 11, odds);
    if (code >>> 0 < bound >>> 0) {
      range = bound;
      probabilities[index] = odds + (2048 - odds >> 5);
    } else {
      range = range - bound | 0;
      code = code - bound | 0;
      probabilities[index] = odds - (odds >> 5);
      bit = 1;
    }
    if (range >>> 24 === 0) {
      range <<= 8;
      code = code << 8 | this.#input[coder[READ]++];
    }
    coder[RANGE] = range;
    coder[CODE] = code;
    return bit;
  }
  /**
   * Most bits are read here. They are hard to predict, so masks take the place of branches.
   * @param {number} model
   * @param {number} count
   * @param {number} [expected] For a literal after a match, the byte that would have gone on with it: a context while the two agree.
   */
  #tree(model, count, expected = -1) {
    const coder = this.#coder, probabilities = this.#probabilities, input = this.#input;
    let range = coder[RANGE], code = coder[CODE], read = coder[READ], node = 1, agrees = ~expected >> 31 & 256;
    for (let i = 0; i < count; i++) {
      expected <<= 1;
      const index = model + agrees + (expected & agrees) + node | 0, odds = probabilities[index];
      const bound = Math.imul(range >>> 11, odds), rest = code - bound | 0;
      const zero = (~code & bound | ~(code ^ bound) & rest) >> 31;
      range = bound & zero | range - bound & ~zero;
      code = rest + (bound & zero) | 0;
      probabilities[index] = odds - (odds - (2017 & zero) >> 5);
      node = (node << 1) + 1 + zero | 0;
      agrees &= expected ^ zero;
      if (range >>> 24 === 0) {
        range <<= 8;
        code = code << 8 | input[read++];
      }
    }
    coder[RANGE] = range;
    coder[CODE] = code;
    coder[READ] = read;
    return node - (1 << count);
  }
  /**
   * The lowest bit comes first.
   * @param {number} model
   * @param {number} count
   */
  #reverseTree(model, count) {
    let value = 0;
    for (let i = 0, bits = this.#tree(model, count); i < count; i++, bits >>= 1) value = value << 1 | bits & 1;
    return value;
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
    let middle = 0, range = coder[RANGE], code = coder[CODE];
    for (let i = 4; i < count; i++) {
      range >>>= 1;
      const zero = code - range >> 31;
      code = code - (range & ~zero) | 0;
      middle = (middle << 1) + 1 + zero | 0;
      if (range >>> 24 === 0) {
        range <<= 8;
        code = code << 8 | this.#input[coder[READ]++];
      }
    }
    coder[RANGE] = range;
    coder[CODE] = code;
    return base + (middle << 4) + this.#reverseTree(ALIGN, 4) | 0;
  }
};

// frame/decoder-worker.js
var decoder = new LzmaDecoder();
onmessage = ({ data }) => {
  try {
    const bytes = (data ? decoder.push(data) : decoder.finish()).slice();
    postMessage({ bytes, done: !data }, { transfer: [bytes.buffer] });
  } catch (error) {
    postMessage({ error });
  }
};
