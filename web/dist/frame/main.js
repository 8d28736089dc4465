// Code generated from Flint's web/frame/main.js. DO NOT EDIT.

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

// frame/background-decoder.js
var BackgroundDecoder = class {
  /** @type {Uint8Array[]} */
  #chunks = [];
  /** @type {Worker | undefined} */
  #worker;
  #started = false;
  /** @type {(bytes: Uint8Array<ArrayBuffer>) => void} Takes the content, piece by piece. Set it before the first push. */
  write = () => {
  };
  /** @type {Promise<unknown>} Gives the error, if there is one. */
  #outcome;
  constructor() {
    this.#outcome = new Promise((resolve) => {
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
};

// frame/files.js
var BUILD_TIMEOUT_MS = 5e3;
var site = new URL(".", location.href);
function pinnedURL(build2, path) {
  const url = new URL(path.split("/").map(encodeURIComponent).join("/"), site);
  if (build2.files && Object.hasOwn(build2.files, path)) url.searchParams.set("v", build2.files[path]);
  return url;
}
function pinFiles(build2, first) {
  const plainFetch = globalThis.fetch.bind(globalThis);
  const hashes = new Map(Object.entries(build2.files ?? {}));
  let deployed;
  function deployedBuild() {
    const options = { cache: (
      /** @type {const} */
      "no-store"
    ), signal: AbortSignal.timeout(BUILD_TIMEOUT_MS) };
    deployed ??= plainFetch(new URL(`flint-build.json?${Date.now().toString(36)}`, site), options).then((response) => response.json()).catch(({ name }) => {
      if (name === "TimeoutError") console.warn("flint-build.json did not arrive in time; the game goes on without looking for a newer version");
    }).finally(() => deployed = void 0);
    return deployed;
  }
  const early = /* @__PURE__ */ new Map();
  for (const path of first) {
    plainFetch(pinnedURL(build2, path), { cache: "no-cache" }).then(async (response) => response.status === 200 && first.includes(path) && early.set(path, await response.blob())).catch(() => {
    });
  }
  globalThis.fetch = async (input, init) => {
    if (input instanceof Request) return plainFetch(input, init);
    const url = new URL(input, location.href);
    if (!url.href.startsWith(site.href)) return plainFetch(input, init);
    const path = decodeURIComponent(url.pathname.slice(site.pathname.length));
    const arrived = first.includes(path) && early.get(path);
    first = first.filter((other) => other !== path);
    early.delete(path);
    if (arrived) return new Response(arrived);
    const hash = hashes.get(path);
    if (!hash) return plainFetch(url, { ...init, cache: "no-cache" });
    const [response, now] = await Promise.all([
      // With no network, a page's own service worker may have the file, but only under its plain address.
      plainFetch(pinnedURL(build2, path), { ...init, cache: "no-cache" }).catch((cause) => {
        if (!navigator.serviceWorker?.controller) throw cause;
        return plainFetch(url, init);
      }),
      deployedBuild()
    ]);
    if (now?.files && now.files[path] !== hash && !response.headers.has("Flint-Pinned")) {
      throw new Error("a newer version of the game has been published; reload the page to play it");
    }
    return response;
  };
}
function preferDrafts(drafts) {
  const savedFetch = globalThis.fetch;
  globalThis.fetch = async (input, init) => {
    const text = await drafts(String(input));
    return text === void 0 ? savedFetch(input, init) : new Response(text, { status: text === null ? 404 : 200 });
  };
}

// frame/offline.js
var WORKER_FILE = "flint-offline.js";
async function keepOffline(build2) {
  try {
    if (build2.offline) {
      await navigator.serviceWorker.register(WORKER_FILE, { updateViaCache: "none" }).then((worker) => worker.update());
      return;
    }
    const old = await navigator.serviceWorker?.getRegistration();
    if (old?.active?.scriptURL === new URL(WORKER_FILE, location.href).href) await old.unregister();
  } catch (cause) {
    if (build2.offline && navigator.onLine) console.warn(`${WORKER_FILE} could not be installed, so the game needs the network: ${cause}`);
  }
}

// frame/page.js
var STARVED_MS = 250;
function guardPage(contextLost) {
  document.documentElement.style.overflow = "hidden";
  addEventListener("keydown", (event) => {
    if (belongsToBrowser(event)) event.stopPropagation();
  }, true);
  addEventListener("wheel", (event) => event.stopPropagation(), { capture: true, passive: true });
  const getGamepads = navigator.getGamepads?.bind(navigator);
  let forbidden = false;
  navigator.getGamepads = () => {
    try {
      return forbidden ? [] : getGamepads();
    } catch {
      forbidden = true;
      return [];
    }
  };
  addEventListener("webglcontextlost", (event) => {
    event.stopPropagation();
    contextLost();
  }, true);
}
function belongsToBrowser({ key = "", ctrlKey, metaKey }) {
  return key === "Tab" || /^F\d+$/.test(key) || (ctrlKey || metaKey) && /^\S$/.test(key);
}
function watchPage(emit, notify) {
  const focusCanvas = () => document.querySelector("canvas")?.focus({ preventScroll: true });
  addEventListener("pointerdown", focusCanvas, true);
  addEventListener("focus", () => {
    focusCanvas();
    emit("focus", { focused: true });
  });
  addEventListener("blur", () => emit("focus", { focused: false }));
  if (document.hasFocus()) focusCanvas();
  emit("focus", { focused: document.hasFocus() });
  watchSight((hidden) => notify("hide", { hidden }));
  const firstRatio = devicePixelRatio;
  let ratio = 0;
  function checkRatio() {
    if (ratio === devicePixelRatio) return;
    ratio = devicePixelRatio;
    emit("zoom", { zoom: ratio / firstRatio });
  }
  addEventListener("resize", checkRatio);
  setInterval(checkRatio, 500);
}
function watchSight(changed) {
  let hidden = false, inView = true, starved = false;
  function update() {
    if (hidden !== (document.hidden || starved)) changed(hidden = !hidden);
  }
  function probe() {
    const late = setTimeout(() => {
      starved = !inView || innerWidth === 0;
      update();
    }, STARVED_MS);
    requestAnimationFrame(() => {
      clearTimeout(late);
      starved = false;
      update();
    });
  }
  new IntersectionObserver((entries) => inView = entries[entries.length - 1].isIntersecting).observe(document.documentElement);
  setInterval(() => starved || probe(), STARVED_MS);
  document.addEventListener("visibilitychange", update);
  update();
}

// frame/unpack.js
var SLICE_BYTES = 1 << 16;
var GZIP = 31;
var PARTS = 2;
var WASM = 0;
var HEADER_BYTES2 = 5;
async function unpack(file, decoder, underWay) {
  const [probe, body] = file.tee();
  const reader = probe.getReader();
  const first = (await reader.read()).value?.[0];
  reader.cancel().catch(() => {
  });
  if (first !== void 0 && !(decoder ? [GZIP, PARTS] : [WASM]).includes(first)) throw new Error("the server sent something other than the player");
  if (!decoder) return body;
  const parts = first === GZIP ? body.pipeThrough(new DecompressionStream("gzip")) : body;
  return parts.pipeThrough(decodeParts(decoder, underWay));
}
function decodeParts(first, underWay) {
  const second = new LzmaDecoder(), header = new Uint8Array(HEADER_BYTES2);
  const held = [];
  let headerRead = 0, left = 0;
  return new TransformStream({
    start(output) {
      first.write = (bytes) => output.enqueue(bytes);
    },
    async transform(chunk) {
      let at = 0;
      while (headerRead < HEADER_BYTES2 && at < chunk.length) {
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
    }
  });
}
function nextTask() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

// frame/player.js
var KEPT_OUTPUT = 16e3;
var SILENCE_MS = 6e4;
var HEAD_START_MS = 200;
async function runPlayer(build2, unpacker2, retry, emit, fail) {
  if (typeof Go === "undefined") throw new Error(`The game could not be downloaded: ${new URL("wasm_exec.js", import.meta.url)} did not arrive`);
  const go = new Go();
  go.env.GOGC = "500";
  let underWay = () => {
  };
  const mayBlock = new Promise((resolve) => {
    underWay = () => resolve(void 0);
    setTimeout(underWay, HEAD_START_MS);
  });
  const downloaded = download(build2, unpacker2, retry, emit, go.importObject, underWay).catch((cause) => {
    throw new Error(`The game could not be downloaded: ${build2.player}: ${cause.message}`, { cause });
  });
  const [instance] = await Promise.all([downloaded, mayBlock.then(prepareDevices)]);
  let output = "";
  const decoder = new TextDecoder();
  const write = fs.writeSync;
  fs.writeSync = (fd, bytes) => {
    if (fd === 2) output = (output + decoder.decode(bytes, { stream: true })).slice(-KEPT_OUTPUT);
    return write(fd, bytes);
  };
  go.exit = (code) => {
    const crash = output.slice(Math.max(0, output.search(/^(panic|fatal error): /m))).trim();
    fail(code === 0 ? "The game has ended." : `The game stopped with an error.

${crash}`);
  };
  const thrown = (error) => {
    if (error instanceof WebAssembly.RuntimeError || error instanceof RangeError || error?.name === "InternalError" || error === "out of memory") {
      fail(`The game stopped with an error.

${error.message ?? error}`);
    }
  };
  addEventListener("error", ({ error }) => thrown(error));
  addEventListener("unhandledrejection", ({ reason }) => thrown(reason));
  await go.run(instance);
}
async function prepareDevices() {
  requireWebGL();
  globalThis.flintHost.speakers.open();
}
function requireWebGL() {
  const context = document.createElement("canvas").getContext("webgl2");
  if (!context) throw new Error("This game needs WebGL 2, which this browser lacks or has turned off.");
  context.getExtension("WEBGL_lose_context")?.loseContext();
}
async function download(build2, unpacker2, retry, emit, imports, underWay) {
  const stalled = new AbortController();
  const giveUpLater = () => setTimeout(() => stalled.abort(new Error("the server stopped sending")), SILENCE_MS);
  let silence = giveUpLater();
  const response = await fetch(new Request(build2.player, { signal: stalled.signal, cache: retry ? "reload" : "default" }));
  if (!response.ok || !response.body) throw new Error(`HTTP ${response.status}`);
  const total = build2.playerBytes;
  let loaded = 0;
  const file = response.body.pipeThrough(new TransformStream({
    transform(chunk, stream) {
      clearTimeout(silence);
      silence = giveUpLater();
      loaded += chunk.length;
      emit("progress", { phase: "player", loaded: Math.min(loaded, total), total });
      stream.enqueue(chunk);
    },
    flush: () => clearTimeout(silence)
  }));
  const wasm = await unpack(file, unpacker2, underWay);
  const typed = new Response(wasm, { headers: { "Content-Type": "application/wasm" } });
  try {
    return (await WebAssembly.instantiateStreaming(typed, imports)).instance;
  } catch (cause) {
    throw loaded < total ? new Error(`it ended after ${loaded} of ${total} bytes`, { cause }) : cause;
  }
}

// frame/poster.js
function showPoster(build2) {
  const image = document.createElement("img");
  if (build2.poster) {
    Object.assign(image, { id: "poster", alt: "", fetchPriority: "high", src: pinnedURL(build2, build2.poster).href });
    Object.assign(image.style, { position: "fixed", inset: "0", zIndex: "1", width: "100%", height: "100%", objectFit: "contain" });
    document.body.append(image);
  }
  return () => image.remove();
}

// frame/sound-clip.js
var MIN_RATE = 8e3;
var MAX_RATE = 96e3;
var Clip = class {
  /** @type {Blob[] | undefined} The parts of a sound that is too long to decode at once. */
  files;
  /** @type {Promise<AudioBuffer | undefined>} It gives nothing for such a sound, or after a failure. */
  buffer = Promise.resolve(void 0);
  /**
   * @param {Part[]} parts
   * @param {number} rate
   * @param {boolean} streamed
   * @param {(cause: string) => void} fail
   */
  constructor(parts, rate, streamed, fail) {
    this.fail = fail;
    if (streamed) this.files = parts.map(({ file }) => new Blob([file]));
    else this.buffer = decode(parts, Math.min(Math.max(rate, MIN_RATE), MAX_RATE)).catch((cause) => void fail(cause.message));
  }
};
async function decode(parts, sampleRate) {
  const decoder = new OfflineAudioContext(1, 1, sampleRate);
  const pieces = await Promise.all(parts.map(async ({ file, seconds, delay }) => {
    const buffer = await decoder.decodeAudioData(file.buffer);
    const length2 = Math.min(buffer.length, Math.max(1, Math.round(seconds * sampleRate))), padding = Math.round(delay * sampleRate);
    return { buffer, length: length2, start: buffer.length - length2 >= padding ? padding : 0 };
  }));
  const length = pieces.reduce((sum, piece) => sum + piece.length, 0);
  if (pieces.length === 1 && pieces[0].buffer.length === length) return pieces[0].buffer;
  const numberOfChannels = pieces.some(({ buffer }) => buffer.numberOfChannels > 1) ? 2 : 1;
  const whole = new AudioBuffer({ length, numberOfChannels, sampleRate });
  let at = 0;
  for (const { buffer, start: start2, length: length2 } of pieces) {
    for (let channel = 0; channel < numberOfChannels; channel++) {
      const samples = buffer.getChannelData(Math.min(channel, buffer.numberOfChannels - 1));
      whole.copyToChannel(samples.subarray(start2, start2 + length2), channel, at);
    }
    at += length2;
  }
  return whole;
}

// frame/sound-source.js
var BufferSource = class {
  #output;
  #buffer;
  #loop;
  #ended;
  /** @type {AudioBufferSourceNode | undefined} */
  #node;
  #pitch = 0;
  // A node does not tell how far it is. The sound was at #position when the context's time was #since.
  #position;
  #since = 0;
  /**
   * @param {AudioNode} output
   * @param {AudioBuffer} buffer
   * @param {{loop: boolean, from: number}} options
   * @param {() => void} ended
   */
  constructor(output, buffer, { loop, from }, ended) {
    this.#output = output;
    this.#buffer = buffer;
    this.#loop = loop;
    this.#position = from;
    this.#ended = ended;
  }
  /** @param {number} pitch At 0 the sound waits where it is. */
  setPitch(pitch) {
    const { context } = this.#output;
    this.#position = (this.#position + (context.currentTime - this.#since) * this.#pitch) % this.#buffer.duration;
    this.#since = context.currentTime;
    this.#pitch = pitch;
    if (pitch === 0) {
      this.close();
    } else if (this.#node) {
      this.#node.playbackRate.value = pitch;
    } else {
      this.#node = new AudioBufferSourceNode(context, { buffer: this.#buffer, loop: this.#loop, playbackRate: pitch });
      this.#node.onended = this.#ended;
      this.#node.connect(this.#output);
      this.#node.start(0, this.#position);
    }
  }
  close() {
    if (!this.#node) return;
    this.#node.onended = null;
    this.#node.stop();
    this.#node = void 0;
  }
};

// frame/sound-stream.js
var StreamSource = class {
  #element = new Audio();
  #urls;
  #context;
  #pitch = 0;
  /**
   * @param {AudioNode} output
   * @param {Blob[]} files
   * @param {{loop: boolean}} options
   * @param {() => void} ended
   * @param {(cause: string) => void} fail
   */
  constructor(output, files, { loop }, ended, fail) {
    const element = this.#element;
    this.#urls = files.map((file) => URL.createObjectURL(file));
    this.#context = /** @type {AudioContext} */
    output.context;
    this.#context.createMediaElementSource(element).connect(output);
    this.#context.addEventListener("statechange", this.#follow);
    let part = 0;
    element.src = this.#urls[part];
    element.preservesPitch = false;
    element.loop = loop && files.length === 1;
    element.onended = () => {
      if (++part === files.length && !loop) return ended();
      element.src = this.#urls[part %= files.length];
      this.#follow();
    };
    element.onerror = () => {
      fail(`${element.error?.message}. It is long enough to be streamed, for which a Content Security Policy must allow media-src blob:`);
      ended();
    };
  }
  /** @param {number} pitch At 0 the sound waits where it is. */
  setPitch(pitch) {
    this.#pitch = pitch;
    this.#follow();
  }
  // The element has a clock of its own, which would run on while the context is suspended.
  #follow = () => {
    if (this.#pitch === 0 || this.#context.state !== "running") return this.#element.pause();
    this.#element.playbackRate = this.#pitch;
    this.#element.play().catch(() => {
    });
  };
  close() {
    this.#context.removeEventListener("statechange", this.#follow);
    this.#element.onerror = null;
    this.#element.removeAttribute("src");
    this.#element.load();
    this.#urls.forEach((url) => URL.revokeObjectURL(url));
  }
};

// frame/sound-voice.js
var SMOOTHING = 8e-3;
var FADE_STEPS = 8;
var Voice = class {
  #context;
  #fader;
  #volume;
  #panner;
  #ended;
  /** @type {BufferSource | StreamSource | undefined} */
  #source;
  #pitch = 0;
  #over = false;
  #fadeIn = { start: 0, seconds: 0 };
  /**
   * It is silent until `set` is called.
   * @param {AudioContext} context
   * @param {import("./sound-clip.js").Clip} clip
   * @param {{loop: boolean, from: number, fade: number}} options
   * @param {() => void} ended
   */
  constructor(context, clip, options, ended) {
    this.#context = context;
    this.#ended = ended;
    this.#fader = new GainNode(context);
    this.#volume = new GainNode(context, { channelCount: 2, channelCountMode: "explicit" });
    this.#panner = new StereoPannerNode(context);
    this.#fader.connect(this.#volume).connect(this.#panner).connect(context.destination);
    this.started = clip.buffer.then((buffer) => {
      if (this.#over) return;
      if (buffer) this.#source = new BufferSource(this.#fader, buffer, options, this.#end);
      else if (clip.files) this.#source = new StreamSource(this.#fader, clip.files, options, this.#end, clip.fail);
      else return this.#end();
      this.#fadeIn = { start: context.currentTime, seconds: options.fade };
      if (options.fade > 0) this.#fade(0, 1, options.fade);
      this.#source.setPitch(this.#pitch);
    });
  }
  /**
   * @param {number} volume
   * @param {number} pan From -1 at the left to 1.
   * @param {number} pitch At 0 the sound waits where it is.
   */
  set(volume, pan, pitch) {
    this.#move(this.#volume.gain, volume / Math.sqrt(1 + Math.sin(Math.abs(pan) * Math.PI / 2)));
    this.#move(this.#panner.pan, pan);
    if (pitch !== this.#pitch) this.#source?.setPitch(pitch);
    this.#pitch = pitch;
  }
  /**
   * @param {number} seconds
   * @param {Voice} [successor]
   */
  async stop(seconds, successor) {
    if (this.#audible() && seconds > 0) await successor?.started;
    if (!this.#audible()) return this.#end();
    const now = this.#context.currentTime, { start: start2, seconds: rise } = this.#fadeIn;
    seconds = Math.max(seconds, SMOOTHING);
    this.#fade(rise > 0 ? Math.min(1, (now - start2) / rise) : 1, 0, seconds);
    const clock = new ConstantSourceNode(this.#context, { offset: 0 });
    clock.onended = this.#end;
    clock.connect(this.#fader);
    clock.start();
    clock.stop(now + seconds);
  }
  #audible() {
    return this.#source !== void 0 && this.#pitch > 0 && this.#context.state === "running";
  }
  /**
   * @param {AudioParam} param
   * @param {number} value
   */
  #move(param, value) {
    const now = this.#context.currentTime;
    if (this.#audible()) param.setTargetAtTime(value, now, SMOOTHING);
    else param.cancelScheduledValues(now).setValueAtTime(value, now);
  }
  /**
   * @param {number} from A share of the power, as is `to`.
   * @param {number} to
   * @param {number} seconds
   */
  #fade(from, to, seconds) {
    const { gain } = this.#fader, now = this.#context.currentTime;
    gain.cancelScheduledValues(now).setValueAtTime(Math.sqrt(from), now);
    for (let step = 1; step <= FADE_STEPS; step++) {
      const done = step / FADE_STEPS;
      gain.linearRampToValueAtTime(Math.sqrt(from * (1 - done) + to * done), now + seconds * done);
    }
  }
  #end = () => {
    this.#over = true;
    this.#source?.close();
    this.#source = void 0;
    this.#panner.disconnect();
    this.#ended();
  };
};

// frame/speakers.js
var GESTURES = ["pointerdown", "pointerup", "touchend", "keydown", "keyup"];
var Speakers = class {
  /** @type {AudioContext | undefined} */
  #context;
  /** @type {Map<number, Clip>} */
  #clips = /* @__PURE__ */ new Map();
  /** @type {Map<number, Voice>} */
  #voices = /* @__PURE__ */ new Map();
  /** @type {string[]} */
  #faults = [];
  #lastID = 0;
  #acted = false;
  #allowed = false;
  #held = false;
  #lazy;
  /** @param {boolean} lazy No sound is expected, so the device, which is slow to open, waits until one comes. */
  constructor(lazy) {
    this.#lazy = lazy;
    for (const type of GESTURES) {
      addEventListener(type, () => {
        this.#acted = true;
        if (this.#context?.state !== "running") this.#follow();
      }, true);
    }
  }
  /** Reports whether the browser can make sound. */
  open() {
    return this.#lazy || this.#openDevice();
  }
  #openDevice() {
    if (this.#context) return true;
    try {
      this.#context = new AudioContext();
    } catch {
      return false;
    }
    this.#follow();
    return true;
  }
  /** Reports whether the browser has let the sound start, or will once the device is open. */
  ready() {
    return this.#context ? this.#allowed : this.#acted;
  }
  /**
   * Stops the clock of all sound, or lets it go on.
   * @param {boolean} held
   */
  hold(held) {
    this.#held = held;
    this.#follow();
  }
  #follow() {
    const context = this.#context, runs = this.#acted && !this.#held;
    (runs ? context?.resume().then(() => this.#allowed = true) : context?.suspend())?.catch(() => {
    });
  }
  /**
   * @param {string} name
   * @param {import("./sound-clip.js").Part[]} parts
   * @param {number} rate
   * @param {boolean} streamed
   */
  load(name, parts, rate, streamed) {
    this.#openDevice();
    const fail = (cause) => this.#faults.push(`this browser cannot decode the sound "${name}": ${cause}`);
    this.#clips.set(++this.#lastID, new Clip(parts, rate, streamed, fail));
    return this.#lastID;
  }
  /** @param {number} clip */
  unload(clip) {
    this.#clips.delete(clip);
  }
  /** Gives each failure to decode once. */
  nextFault() {
    return this.#faults.shift();
  }
  /**
   * @param {number} clip
   * @param {boolean} loop
   * @param {number} from Seconds into the clip.
   * @param {number} fade Seconds.
   */
  play(clip, loop, from, fade) {
    const id = ++this.#lastID, sound = this.#clips.get(clip);
    if (this.#context && sound) this.#voices.set(id, new Voice(this.#context, sound, { loop, from, fade }, () => this.#voices.delete(id)));
    return id;
  }
  /**
   * @param {number} voice
   * @param {number} volume
   * @param {number} pan
   * @param {number} pitch
   */
  set(voice, volume, pan, pitch) {
    this.#voices.get(voice)?.set(volume, pan, pitch);
  }
  /**
   * @param {number} voice
   * @param {number} fade Seconds.
   * @param {number} successor A voice that must be decoded first, so that no silence comes between the two.
   */
  stop(voice, fade, successor) {
    this.#voices.get(voice)?.stop(fade, this.#voices.get(successor));
  }
  /** @param {number} voice */
  playing(voice) {
    return this.#voices.has(voice);
  }
};

// frame/storage.js
function openStorage(space, game, live, changed) {
  const prefixOf = (...parts) => `${space}:${JSON.stringify(parts)}:`;
  const file = game.pathname.replace(/\/$/, "/game.json");
  const paths = /* @__PURE__ */ new Set([game.pathname, file, file.replace(/\/game\.json$/, "/")]);
  let own = "", prefixes = [own];
  function name(id, title) {
    prefixes = [...paths].map((path) => prefixOf(path, live ? title : ""));
    own = id ? prefixOf(id) : prefixOf(file, live ? title : "");
    if (id) prefixes.unshift(own);
  }
  name("", "");
  addEventListener("storage", ({ key }) => {
    if (key === null || prefixes.some((prefix) => key.startsWith(prefix))) changed();
  });
  addEventListener("pageshow", ({ persisted }) => persisted && changed());
  const slots = () => [...new Set(prefixes.flatMap((prefix) => Object.keys(localStorage).filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length))))];
  const read = (slot) => prefixes.map((prefix) => localStorage.getItem(prefix + slot)).find((text) => text !== null) ?? null;
  function write(slot, text) {
    localStorage.setItem(own + slot, text);
    for (const prefix of prefixes) if (prefix !== own) localStorage.removeItem(prefix + slot);
  }
  return (verb, slot, text) => {
    try {
      switch (verb) {
        case "name":
          name(slot, text);
          for (const old of slot ? slots() : []) if (localStorage.getItem(own + old) === null) write(old, read(old) ?? "");
          break;
        case "list":
          return { value: slots().join(" ") };
        case "read":
          return { value: read(slot) };
        case "write":
          write(slot, text);
          break;
        case "delete":
          for (const prefix of prefixes) localStorage.removeItem(prefix + slot);
          break;
      }
      return { value: "" };
    } catch (cause) {
      const full = cause instanceof DOMException && cause.name === "QuotaExceededError";
      return { error: full ? "the browser's storage for this site is full" : "the browser does not let this page use its storage" };
    }
  };
}

// frame/text-input.js
var TAP_SLOP = 12;
var LEAST_FONT_SIZE = 16;
var TextInput = class {
  #input = document.createElement("input");
  /** @type {TextListener | undefined} */
  #listener;
  /** @type {TextBox | undefined} */
  #box;
  /** @type {PointerEvent | undefined} */
  #press;
  #keyWasTyped = false;
  constructor() {
    const input = this.#input;
    Object.assign(input, { type: "text", autocomplete: "off", spellcheck: false, enterKeyHint: "done" });
    input.addEventListener("input", (event) => (
      /** @type {InputEvent} */
      event.isComposing || this.#report("")
    ));
    input.addEventListener("compositionend", () => this.#report(""));
    addEventListener("keydown", (event) => this.#keyDown(event), true);
    for (
      const type of
      /** @type {const} */
      ["pointerdown", "pointermove", "pointerup", "pointercancel"]
    ) {
      addEventListener(type, (event) => this.#pointer(event), true);
    }
    addEventListener("blur", (event) => {
      if (event.target === input || event.relatedTarget === input) event.stopImmediatePropagation();
      if (event.target === input) this.#report("leave");
    }, true);
    addEventListener("resize", () => this.#place());
  }
  /** @param {TextListener} listener */
  listen(listener) {
    this.#listener = listener;
  }
  /**
   * Opens the box, or moves it.
   * @param {string} boxJSON
   * @param {boolean} tapped Unless it was, it does not take the focus from the page around the frame.
   * @returns {boolean} whether it is open
   */
  show(boxJSON, tapped) {
    if (!tapped && !document.hasFocus()) return false;
    this.#box = JSON.parse(boxJSON);
    this.#place();
    if (!this.#input.isConnected) document.body.append(this.#input);
    this.#input.focus({ preventScroll: !tapped });
    return true;
  }
  /** @param {string} text */
  setText(text) {
    this.#input.value = text;
  }
  hide() {
    if (!this.#box) return;
    this.#box = void 0;
    if (document.activeElement === this.#input && document.hasFocus()) document.querySelector("canvas")?.focus({ preventScroll: true });
    this.#input.remove();
  }
  /** @param {"" | "submit" | "cancel" | "leave"} end */
  #report(end) {
    if (!this.#box) return;
    this.#trim(this.#box.maxLength);
    this.#listener?.typed(this.#input.value, end);
    if (end) this.hide();
  }
  /**
   * Takes what is too much from before the caret. The attribute maxlength would count an emoji twice.
   * @param {number} most
   */
  #trim(most) {
    const input = this.#input, excess = [...input.value].length - most;
    if (excess <= 0) return;
    const caret = input.selectionEnd ?? input.value.length;
    const before = [...input.value.slice(0, caret)].slice(0, -excess).join("");
    input.value = [...before + input.value.slice(caret)].slice(0, most).join("");
    input.setSelectionRange(before.length, before.length);
  }
  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    const typed = event.target === this.#input;
    const strayed = event.repeat && typed !== this.#keyWasTyped;
    if (!event.repeat) this.#keyWasTyped = typed;
    if (typed || strayed) event.stopImmediatePropagation();
    const ends = typed && !event.isComposing && event.keyCode !== 229 && (event.key === "Enter" || event.key === "Escape");
    if (strayed || ends) event.preventDefault();
    if (ends && !strayed) this.#report(event.key === "Enter" ? "submit" : "cancel");
  }
  /** @param {PointerEvent} event */
  #pointer(event) {
    if (event.type === "pointerdown") this.#press = event;
    const press = this.#press?.pointerId === event.pointerId ? this.#press : void 0;
    if (press && event.type !== "pointerdown" && event.type !== "pointermove") this.#press = void 0;
    if (press?.target === this.#input) {
      event.stopImmediatePropagation();
    } else if (press?.button === 0 && event.type === "pointerup" && Math.hypot(event.x - press.x, event.y - press.y) <= TAP_SLOP) {
      this.#listener?.tapped(press.x - innerWidth / 2, press.y - innerHeight / 2, innerWidth, innerHeight);
    }
  }
  #place() {
    const box = this.#box;
    if (!box) return;
    const scale = Math.min(innerWidth / box.screenWidth, innerHeight / box.screenHeight);
    const fontSize = Math.max(LEAST_FONT_SIZE, box.fontSize * scale);
    const width = Math.min(innerWidth, Math.max(box.width * scale, Math.min(box.maxLength + 1, 8) * fontSize * 0.6));
    const height = Math.max(box.height * scale, fontSize * 1.5);
    const left = innerWidth / 2 + (box.x - box.screenWidth / 2) * scale;
    const top = innerHeight / 2 + (box.y - box.screenHeight / 2) * scale + (box.height * scale - height) / 2;
    this.#input.placeholder = box.placeholder;
    this.#input.ariaLabel = box.label || box.placeholder;
    this.#input.style.cssText = `position: fixed; box-sizing: border-box; margin: 0; padding: 0 0.3em; outline: 0; border-radius: 0;
      left: ${Math.max(0, Math.min(left, innerWidth - width))}px; top: ${Math.max(0, Math.min(top, innerHeight - height))}px;
      width: ${width}px; height: ${height}px; font: ${fontSize}px system-ui, sans-serif; color: ${box.textColor};
      background: linear-gradient(${box.color} 0 0) #14151f; border: ${Math.max(1, Math.round(scale))}px solid ${box.accentColor};`;
  }
};

// frame/paragraph.js
var RIGHT_TO_LEFT = /[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;
var STRONG = /[\p{L}\u200e\u200f]/u;
var EMOJI = /\p{Extended_Pictographic}|\p{Emoji_Presentation}|\ufe0f/u;
var SPACE = /^[ \t\u3000\u200b]$/;
var MIRRORED = "()[]{}<>\xAB\xBB";
var SOFT_HYPHEN = "\xAD";
function startsRightToLeft(text, otherwise) {
  const letter = STRONG.exec(text);
  return letter ? RIGHT_TO_LEFT.test(letter[0]) : otherwise;
}
var Paragraph = class {
  #characters;
  #request;
  #measure;
  #probe;
  #rightToLeft;
  /**
   * @param {string[]} characters
   * @param {import("../types").TextRequest} request
   * @param {(text: string) => Pick<Run, "width" | "left" | "top" | "right" | "bottom">} measure
   * @param {import("./text-probe.js").TextProbe} probe
   */
  constructor(characters, request, measure, probe) {
    this.#characters = characters;
    this.#request = request;
    this.#measure = measure;
    this.#probe = probe;
    this.#rightToLeft = startsRightToLeft(characters.join(""), startsRightToLeft(request.text, false));
  }
  /** @param {number} before The number of characters in earlier paragraphs. */
  lines(before) {
    return this.#wrap().map(([start2, end]) => {
      const runs = this.#ordered(start2, end), width = this.#place(runs);
      for (const run of runs) run.first += before;
      return { width, runs };
    });
  }
  /** @returns {number[][]} Where each line starts and ends. */
  #wrap() {
    const characters = this.#characters, { limit, style } = this.#request, count = characters.length;
    const fits = (start2, end) => this.#place(this.#runs(start2, end, false)) <= limit + 1 / 64;
    if (limit <= 0 || fits(0, count)) return [[0, count]];
    const trimmed = (start2, end) => {
      while (end > start2 && SPACE.test(characters[end - 1])) end--;
      return end;
    };
    const breaks = this.#probe.breaks(characters, style.language), lines = [];
    for (let start2 = 0, end = 0; start2 < count; start2 = end) {
      for (let next = start2 + 1; next <= count; next++) {
        if (next < count && !breaks[next]) continue;
        if (!fits(start2, trimmed(start2, next))) break;
        end = next;
      }
      if (end === start2) for (end++; end < count && fits(start2, end + 1); ) end++;
      while (end < count && SPACE.test(characters[end])) end++;
      lines.push([start2, trimmed(start2, end)]);
    }
    return lines;
  }
  /**
   * @param {number} start
   * @param {number} end
   * @param {boolean} apart Make a run of each of the atlas's characters.
   * @returns {Run[]} In the order of reading.
   */
  #runs(start2, end, apart) {
    const runs = [];
    for (let i = start2; i < end; i++) {
      const text = i === end - 1 && this.#characters[i] === SOFT_HYPHEN ? "-" : this.#characters[i];
      const atlas = text !== SOFT_HYPHEN && Object.hasOwn(this.#request.advances, text), last = runs.at(-1);
      if (last?.atlas === atlas && !(atlas && apart)) {
        last.text += text;
        last.count++;
      } else {
        runs.push({ text, atlas, first: i, count: 1, x: 0, width: 0 });
      }
    }
    return runs;
  }
  /**
   * @param {number} start
   * @param {number} end
   * @returns {Run[]} From left to right.
   */
  #ordered(start2, end) {
    const line = this.#characters.slice(start2, end), mixed = this.#rightToLeft || RIGHT_TO_LEFT.test(line.join(""));
    const runs = this.#runs(start2, end, mixed);
    for (const run of runs) {
      run.emoji = EMOJI.test(run.text);
      run.rightToLeft = runs.length === 1 ? this.#rightToLeft : startsRightToLeft(run.text, this.#rightToLeft);
    }
    if (!mixed || runs.length < 2) return runs;
    const places = this.#probe.places(line, this.#rightToLeft);
    for (const run of runs) {
      const i = run.first - start2, bracket = run.atlas ? MIRRORED.indexOf(run.text) : -1;
      const readsRight = places[i - 1] === places[i] - 1 || places[i + 1] === places[i] + 1;
      if (bracket >= 0 && !readsRight) run.text = MIRRORED[bracket ^ 1];
    }
    return runs.sort((a, b) => places[a.first - start2] - places[b.first - start2]);
  }
  /**
   * Measures runs and sets them side by side.
   * @param {Run[]} runs
   * @returns {number} Their width.
   */
  #place(runs) {
    const { advances, kerning, gap } = this.#request;
    let x = 0;
    for (const run of runs) {
      if (run.atlas) {
        run.width = [...run.text].reduce((sum, character, i, all) => sum + (advances[character] ?? 0) + (kerning[all[i - 1] + character] ?? 0), 0);
      } else {
        Object.assign(run, this.#measure(run.text));
      }
      run.x = x;
      x += run.width;
    }
    return runs.at(-1)?.atlas ? x - gap : x;
  }
};

// frame/text-probe.js
var LINE_HEIGHT = 64;
var TextProbe = class {
  #box = document.createElement("div");
  constructor() {
    this.#box.style.cssText = `position: fixed; top: 0; left: 0; width: 0; height: 0; overflow: hidden; visibility: hidden;
      font: 16px/${LINE_HEIGHT}px sans-serif; font-variant-ligatures: none; line-break: strict`;
    document.body.append(this.#box);
  }
  /**
   * With no width, the browser breaks wherever it may.
   * @param {string[]} characters
   * @param {string} language
   * @returns {boolean[]} Whether a line may begin at each character.
   */
  breaks(characters, language) {
    let lineTop = 0;
    return this.#boxes(characters, language, "pre-wrap", false).map((box, i) => {
      const begins = box !== void 0 && (i === 0 || box.top - lineTop > LINE_HEIGHT / 2);
      if (begins) lineTop = box.top;
      return begins;
    });
  }
  /**
   * @param {string[]} characters One line.
   * @param {boolean} rightToLeft The direction of its paragraph.
   * @returns {number[]} Each character's place, counted from the left.
   */
  places(characters, rightToLeft) {
    const middles = this.#boxes(characters, "", "pre", rightToLeft).map((box) => box ? box.left + box.width / 2 : 0);
    const places = characters.map(() => 0);
    [...characters.keys()].sort((a, b) => middles[a] - middles[b]).forEach((i, place) => places[i] = place);
    return places;
  }
  /**
   * @param {string[]} characters
   * @param {string} language
   * @param {string} whiteSpace
   * @param {boolean} rightToLeft
   * @returns {(DOMRect | undefined)[]}
   */
  #boxes(characters, language, whiteSpace, rightToLeft) {
    const text = new Text(characters.join("")), range = new Range();
    Object.assign(this.#box, { lang: language, dir: rightToLeft ? "rtl" : "ltr" }).style.whiteSpace = whiteSpace;
    this.#box.append(text);
    let end = 0;
    const boxes = characters.map(({ length }) => {
      range.setStart(text, end);
      range.setEnd(text, end += length);
      return [...range.getClientRects()].at(-1);
    });
    text.remove();
    return boxes;
  }
};

// frame/typesetter.js
var EM = 128;
var Typesetter = class {
  /** @type {Map<string, Promise<void>>} */
  #loaded = /* @__PURE__ */ new Map();
  /** @type {CanvasRenderingContext2D | null | undefined} */
  #context;
  /** @type {TextProbe | undefined} */
  #probe;
  /** @type {Intl.Segmenter | undefined} */
  #segmenter;
  /**
   * A font that comes as bytes needs no font-src in a Content Security Policy.
   * @param {string} family
   * @param {Uint8Array<ArrayBuffer>} file
   */
  load(family, file) {
    if (!this.#loaded.has(family)) {
      this.#loaded.set(family, new FontFace(family, file).load().then((face) => void document.fonts.add(face)));
    }
    return this.#loaded.get(family);
  }
  /** @param {string} requestJSON A `TextRequest`. */
  layOut(requestJSON) {
    const request = JSON.parse(requestJSON);
    const context = this.#use(request.style), scale = request.style.size / EM, probe = this.#probe ??= new TextProbe();
    if (!context) return "{}";
    Object.assign(context, { direction: "ltr", textAlign: "left" });
    const measure = (text) => {
      const m = context.measureText(text);
      return {
        width: m.width * scale,
        left: -m.actualBoundingBoxLeft * scale,
        right: m.actualBoundingBoxRight * scale,
        top: -m.actualBoundingBoxAscent * scale,
        bottom: m.actualBoundingBoxDescent * scale
      };
    };
    let count = 0;
    const lines = request.text.split(/\r?\n/).flatMap((text) => {
      const characters = this.#characters(text), before = count;
      count += characters.length;
      return new Paragraph(characters, request, measure, probe).lines(before);
    });
    const { fontBoundingBoxAscent, fontBoundingBoxDescent } = context.measureText("");
    return JSON.stringify({
      lines,
      count,
      ascent: fontBoundingBoxAscent * scale,
      descent: fontBoundingBoxDescent * scale,
      rightToLeft: startsRightToLeft(request.text, false)
    });
  }
  /**
   * @param {string} stampJSON A `TextStamp`.
   * @returns {Uint8ClampedArray | null} Pixels with premultiplied alpha.
   */
  paint(stampJSON) {
    const { text, style, count, rightToLeft, x, y, width, height, outline, color } = JSON.parse(stampJSON);
    const context = this.#use(style, width, height), scale = style.size / EM;
    if (!context) return null;
    const shown = this.#characters(text).slice(0, count).join("");
    context.setTransform(scale, 0, 0, scale, x, y);
    Object.assign(context, {
      direction: rightToLeft ? "rtl" : "ltr",
      textAlign: "start",
      lineJoin: "round",
      lineWidth: 2 * outline / scale,
      fillStyle: color < 0 ? "#fff" : "#" + color.toString(16).padStart(6, "0")
    });
    context.fillText(shown, 0, 0);
    let pixels = context.getImageData(0, 0, width, height).data;
    if (outline > 0) {
      const letters = pixels;
      context.strokeText(shown, 0, 0);
      pixels = context.getImageData(0, 0, width, height).data;
      for (let i = 3; i < pixels.length; i += 4) if (letters[i] === 255) pixels[i] = 0;
    }
    for (let i = 0; i < pixels.length; i += 4) {
      const alpha = pixels[i + 3];
      if (alpha > 0 || outline > 0) for (let c = i; c < i + 3; c++) pixels[c] = color < 0 ? alpha : pixels[c] * alpha / 255;
    }
    return pixels;
  }
  /**
   * Gives a clear canvas, with a font set.
   * @param {import("../types").TextStyle} style
   */
  #use({ family, language }, width = 1, height = 1) {
    const context = this.#context ??= document.createElement("canvas").getContext("2d", { willReadFrequently: true });
    if (!context) return null;
    Object.assign(context.canvas, { width, height, lang: language });
    return Object.assign(context, { lang: language || "inherit", font: `${EM}px ${family}`, fontKerning: "normal", textRendering: "geometricPrecision" });
  }
  /** @param {string} text */
  #characters(text) {
    if (!Intl.Segmenter) return [...text];
    return Array.from((this.#segmenter ??= new Intl.Segmenter()).segment(text), ({ segment }) => segment);
  }
};

// frame/main.js
var RESCUE_ID = -1;
var RESCUE_TIMEOUT_MS = 5e3;
var build = JSON.parse(document.getElementById("build")?.textContent ?? "");
var unpacker = build.player.endsWith(".gz") ? new BackgroundDecoder() : void 0;
async function start(port, options) {
  let failed = false;
  const queued = [];
  let receive;
  let live;
  const emit = (type, detail) => port.postMessage({ type, detail });
  function deliver(call) {
    if (failed) return;
    if (receive) receive(call);
    else queued.push(call);
  }
  const notify = (name, args = {}) => deliver({ id: 0, name, args: JSON.stringify(args), early: false });
  let rescuing = false;
  const restart = () => emit("restart", { reason: "The browser took away the game's graphics, so it has started again." });
  function rescue() {
    if (rescuing) return;
    rescuing = true;
    if (!receive) return restart();
    setTimeout(restart, RESCUE_TIMEOUT_MS);
    deliver({ id: RESCUE_ID, name: "exportSave", args: "{}", early: false });
  }
  function fail(message) {
    if (failed || rescuing) return;
    failed = true;
    emit("error", { message: live?.fail() || message, fatal: true, live: build.live });
  }
  port.onmessage = ({ data }) => deliver(data);
  try {
    const game = new URL(options.src);
    if (game.origin !== location.origin) throw new Error(`${game}: this player only plays games from its own site`);
    const manifest = decodeURIComponent(game.pathname.split("/").pop() ?? "") || "game.json";
    const base = new URL(".", game).href;
    const isOwn = base === new URL(".", location.href).href && manifest === "game.json";
    const hidePoster = isOwn ? showPoster(build) : () => {
    };
    const seed = options.seed.trim().toLowerCase() === "random" ? String(crypto.getRandomValues(new BigUint64Array(1))[0]) : options.seed;
    globalThis.flintHost = {
      options: JSON.stringify({ ...options, seed, base, manifest, live: build.live, languages: navigator.languages }),
      emit(type, detailJSON) {
        const detail = JSON.parse(detailJSON);
        if (type === "error" && detail.fatal) return fail(detail.message);
        if (live?.intercept(type, detail)) return;
        if (type === "reply" && detail.id === RESCUE_ID) return detail.error ? restart() : emit("restart", { from: detail.result });
        port.postMessage({ type, detail });
        if (type === "ready") {
          watchPage(emit, notify);
          requestAnimationFrame(() => requestAnimationFrame(hidePoster));
          keepOffline(build);
        }
      },
      storage: openStorage("flint", game, build.live ?? false, () => notify("saves")),
      preferences: openStorage("flint-prefs", game, build.live ?? false, () => notify("preferences.refresh")),
      textInput: new TextInput(),
      typesetter: new Typesetter(),
      speakers: new Speakers(isOwn && (build.silent ?? false)),
      attach(receiver) {
        receive = receiver;
        queued.splice(0).forEach(deliver);
      }
    };
    const drafts = (
      /** @type {any} */
      frameElement?.getRootNode()?.host?.drafts
    );
    if (build.live && !drafts) {
      live = new (await import("./live.js")).Live(build, options, emit, deliver);
      await live.connected;
    }
    guardPage(rescue);
    addEventListener("languagechange", () => notify("language", { browser: navigator.languages }));
    const running = runPlayer(build, unpacker, options.retry ?? false, emit, fail);
    pinFiles(build, isOwn && !options.scene ? build.first ?? [] : []);
    if (drafts) preferDrafts(drafts);
    await running;
  } catch (cause) {
    fail(cause instanceof Error ? cause.message : String(cause));
  }
}
if (parent === window) {
  location.replace("./");
} else {
  addEventListener("message", function onStart(event) {
    if (event.source !== parent || event.data?.flint !== "start" || event.ports.length !== 1) return;
    removeEventListener("message", onStart);
    start(event.ports[0], event.data.options);
  });
  parent.postMessage({ flint: "hello" }, "*");
}
