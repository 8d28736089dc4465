// Code generated from Flint's web/frame/main.js. DO NOT EDIT.

// frame/files.js
function pinFiles(build2) {
  const plainFetch = globalThis.fetch.bind(globalThis);
  const site = new URL(".", location.href);
  const hashes = new Map(Object.entries(build2.files ?? {}));
  let deployed;
  function deployedBuild() {
    deployed ??= plainFetch(new URL(`flint-build.json?${Date.now().toString(36)}`, site), { cache: "no-store" }).then((response) => response.json()).catch(() => void 0).finally(() => deployed = void 0);
    return deployed;
  }
  globalThis.fetch = async (input, init) => {
    if (input instanceof Request) return plainFetch(input, init);
    const url = new URL(input, location.href);
    if (!url.href.startsWith(site.href)) return plainFetch(input, init);
    const path = decodeURIComponent(url.pathname.slice(site.pathname.length));
    const hash = hashes.get(path);
    if (hash) url.searchParams.set("v", hash);
    const [response, now] = await Promise.all([
      plainFetch(url, { ...init, cache: "no-cache" }),
      hash ? deployedBuild() : void 0
    ]);
    if (now?.files && now.files[path] !== hash) {
      throw new Error("a newer version of the game has been published; reload the page to play it");
    }
    return response;
  };
}

// frame/page.js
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
  document.addEventListener("visibilitychange", () => notify("hide", { hidden: document.hidden }));
  if (document.hidden) notify("hide", { hidden: true });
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

// frame/player.js
var KEPT_OUTPUT = 16e3;
var SILENCE_MS = 6e4;
async function runPlayer(build2, emit, fail) {
  requireWebGL();
  const go = new Go();
  const instance = await download(build2, emit, go.importObject).catch((cause) => {
    throw new Error(`The game could not be downloaded: ${build2.player}: ${cause.message}`, { cause });
  });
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
  addEventListener("error", ({ error }) => {
    if (error instanceof WebAssembly.RuntimeError || error instanceof RangeError) {
      fail(`The game stopped with an error.

${error.message}`);
    }
  });
  await go.run(instance);
}
function requireWebGL() {
  const context = document.createElement("canvas").getContext("webgl2");
  if (!context) throw new Error("This game needs WebGL 2, which this browser lacks or has turned off.");
  context.getExtension("WEBGL_lose_context")?.loseContext();
}
async function download(build2, emit, imports) {
  const stalled = new AbortController();
  const giveUpLater = () => setTimeout(() => stalled.abort(new Error("the server stopped sending")), SILENCE_MS);
  let silence = giveUpLater();
  const response = await fetch(new Request(build2.player, { signal: stalled.signal }));
  if (!response.ok || !response.body) throw new Error(`HTTP ${response.status}`);
  const total = build2.playerBytes;
  let loaded = 0;
  const [probe, body] = response.body.pipeThrough(new TransformStream({
    transform(chunk, stream) {
      clearTimeout(silence);
      silence = giveUpLater();
      loaded += chunk.length;
      emit("progress", { phase: "player", loaded: Math.min(loaded, total), total });
      stream.enqueue(chunk);
    },
    flush: () => clearTimeout(silence)
  })).tee();
  const reader = probe.getReader();
  const first = (await reader.read()).value?.[0];
  reader.cancel().catch(() => {
  });
  if (first !== 31 && first !== 0) throw new Error("the server sent something other than the player");
  const wasm = first === 31 ? body.pipeThrough(new DecompressionStream("gzip")) : body;
  const typed = new Response(wasm, { headers: { "Content-Type": "application/wasm" } });
  try {
    return (await WebAssembly.instantiateStreaming(typed, imports)).instance;
  } catch (cause) {
    throw loaded < total ? new Error(`it ended after ${loaded} of ${total} bytes`, { cause }) : cause;
  }
}

// frame/storage.js
function openStorage(game, live, changed) {
  const keyOf = (title) => `flint:${JSON.stringify([game.pathname, title])}:`;
  let prefix = keyOf("");
  addEventListener("storage", ({ key }) => {
    if (key === null || key.startsWith(prefix)) changed();
  });
  return (verb, slot, text) => {
    try {
      switch (verb) {
        case "name":
          if (live) prefix = keyOf(text);
          break;
        case "list":
          return { value: Object.keys(localStorage).filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length)).join(" ") };
        case "read":
          return { value: localStorage.getItem(prefix + slot) };
        case "write":
          localStorage.setItem(prefix + slot, text);
          break;
        case "delete":
          localStorage.removeItem(prefix + slot);
          break;
      }
      return { value: "" };
    } catch (cause) {
      const full = cause instanceof DOMException && cause.name === "QuotaExceededError";
      return { error: full ? "the browser's storage for this site is full" : "the browser does not let this page use its storage" };
    }
  };
}

// frame/main.js
var RESCUE_ID = -1;
var RESCUE_TIMEOUT_MS = 5e3;
var build = JSON.parse(document.getElementById("build")?.textContent ?? "");
async function start(port, options) {
  let failed = false;
  const queued = [];
  let receive;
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
    emit("error", { message, fatal: true, live: build.live });
  }
  port.onmessage = ({ data }) => deliver(data);
  try {
    const game = new URL(options.src);
    if (game.origin !== location.origin) throw new Error(`${game}: this player only plays games from its own site`);
    const manifest = decodeURIComponent(game.pathname.split("/").pop() ?? "") || "game.json";
    globalThis.flintHost = {
      options: JSON.stringify({ ...options, base: new URL(".", game).href, manifest }),
      emit(type, detailJSON) {
        const detail = JSON.parse(detailJSON);
        if (type === "error" && detail.fatal) return fail(detail.message);
        if (type === "reply" && detail.id === RESCUE_ID) return detail.error ? restart() : emit("restart", { from: detail.result });
        port.postMessage({ type, detail });
        if (type === "ready") watchPage(emit, notify);
      },
      storage: openStorage(game, build.live ?? false, () => notify("saves")),
      attach(receiver) {
        receive = receiver;
        queued.splice(0).forEach(deliver);
      }
    };
    if (build.live) await (await import("./live.js")).followServer(build, emit, notify, () => failed);
    guardPage(rescue);
    pinFiles(build);
    await runPlayer(build, emit, fail);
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
