// Downloads, unpacks and runs the player, whatever type and encoding the server gives it.

import { unpack } from "./unpack.js";
import { uploadFromMemory } from "./upload.js";

const KEPT_OUTPUT = 16_000;
const SILENCE_MS = 60_000;
// How long the devices, which block this thread, wait for the unpacking to get under way.
const HEAD_START_MS = 200;

/**
 * @param {import("../types").Build} build
 * @param {import("./unpack.js").BackgroundDecoder | undefined} unpacker For a player that is compressed.
 * @param {boolean} retry
 * @param {import("../types").Emit} emit
 * @param {(message: string) => void} fail
 */
export async function runPlayer(build, unpacker, retry, emit, fail) {
  if (typeof Go === "undefined") throw new Error(`The game could not be downloaded: ${new URL("wasm_exec.js", import.meta.url)} did not arrive`);
  const go = new Go();
  // The first collection then comes at 20 MB, after the start. See wasm/gc.go.
  go.env.GOGC = "500";
  let underWay = () => {};
  const mayBlock = new Promise((resolve) => {
    underWay = () => resolve(undefined);
    setTimeout(underWay, HEAD_START_MS);
  });
  const downloaded = download(build, unpacker, retry, emit, go.importObject, underWay).catch((cause) => {
    throw new Error(`The game could not be downloaded: ${build.player}: ${cause.message}`, { cause });
  });
  const [instance] = await Promise.all([downloaded, mayBlock.then(prepareDevices)]);

  // go.run resolves normally after a panic, so its text and the exit are caught on their way out.
  let output = "";
  const decoder = new TextDecoder();
  const write = fs.writeSync;
  fs.writeSync = (fd, bytes) => {
    if (fd === 2) output = (output + decoder.decode(bytes, { stream: true })).slice(-KEPT_OUTPUT);
    return write(fd, bytes);
  };
  go.exit = (code) => {
    const crash = output.slice(Math.max(0, output.search(/^(panic|fatal error): /m))).trim();
    fail(code === 0 ? "The game has ended." : `The game stopped with an error.\n\n${crash}`);
  };
  // A stack overflow or a lack of memory is thrown at whichever event had woken Go.
  const thrown = (/** @type {any} */ error) => {
    // Firefox has a name of its own for both, and throws a lack of memory as a string.
    if (error instanceof WebAssembly.RuntimeError || error instanceof RangeError || error?.name === "InternalError" || error === "out of memory") {
      fail(`The game stopped with an error.\n\n${error.message ?? error}`);
    }
  };
  addEventListener("error", ({ error }) => thrown(error));
  addEventListener("unhandledrejection", ({ reason }) => thrown(reason));
  uploadFromMemory(/** @type {WebAssembly.Memory} */ (instance.exports.mem));
  await go.run(instance);
}

/** A page's first WebGL context and first AudioContext wait for the browser to start a process. Here the download hides that. */
async function prepareDevices() {
  requireWebGL();
  globalThis.flintHost.speakers.open();
}

function requireWebGL() {
  const context = document.createElement("canvas").getContext("webgl2");
  if (!context) throw new Error("This game needs WebGL 2, which this browser lacks or has turned off.");
  context.getExtension("WEBGL_lose_context")?.loseContext();
}

/**
 * @param {import("../types").Build} build
 * @param {import("./unpack.js").BackgroundDecoder | undefined} unpacker For a player that is compressed.
 * @param {boolean} retry
 * @param {import("../types").Emit} emit
 * @param {WebAssembly.Imports} imports
 * @param {() => void} underWay
 */
async function download(build, unpacker, retry, emit, imports, underWay) {
  const stalled = new AbortController();
  const giveUpLater = () => setTimeout(() => stalled.abort(new Error("the server stopped sending")), SILENCE_MS);
  let silence = giveUpLater();

  // A Request is not pinned by files.js: the player is named by its content, so any whole copy is right.
  const response = await fetch(new Request(build.player, { signal: stalled.signal, cache: retry ? "reload" : "default" }));
  if (!response.ok || !response.body) throw new Error(`HTTP ${response.status}`);

  const total = build.playerBytes;
  let loaded = 0;
  const file = response.body.pipeThrough(new TransformStream({
    transform(chunk, stream) {
      clearTimeout(silence);
      silence = giveUpLater();
      loaded += chunk.length;
      emit("progress", { phase: "player", loaded: Math.min(loaded, total), total });
      stream.enqueue(chunk);
    },
    flush: () => clearTimeout(silence),
  }));

  const wasm = await unpack(file, unpacker, underWay);
  const typed = new Response(wasm, { headers: { "Content-Type": "application/wasm" } });
  try {
    return (await WebAssembly.instantiateStreaming(typed, imports)).instance;
  } catch (cause) {
    throw loaded < total ? new Error(`it ended after ${loaded} of ${total} bytes`, { cause }) : cause;
  }
}
