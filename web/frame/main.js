// The page inside <flint-game>: it fetches the player, runs it, and carries
// calls and events between the player and the element.

import { BackgroundDecoder } from "./background-decoder.js";
import { pinFiles, preferDrafts } from "./files.js";
import { keepOffline } from "./offline.js";
import { guardPage, watchPage } from "./page.js";
import { runPlayer } from "./player.js";
import { showPoster } from "./poster.js";
import { Speakers } from "./speakers.js";
import { openStorage } from "./storage.js";
import { TextInput } from "./text-input.js";
import { Typesetter } from "./typesetter.js";

/** @typedef {import("../types").Call} Call */

// The frame's call for the game's state, when the graphics are lost, and how long it may take.
const RESCUE_ID = -1;
const RESCUE_TIMEOUT_MS = 5000;

/** @type {import("../types").Build} */
const build = JSON.parse(document.getElementById("build")?.textContent ?? "");
// A worker takes about 0.1 s to start, which the parent's greeting and the player's request hide.
const unpacker = build.player.endsWith(".gz") ? new BackgroundDecoder() : undefined;

/**
 * @param {MessagePort} port
 * @param {import("../types").Options} options
 */
async function start(port, options) {
  let failed = false;
  /** @type {Call[]} */
  const queued = [];
  /** @type {((call: Call) => void) | undefined} */
  let receive;
  /** @type {import("./live.js").Live | undefined} */
  let live;

  /** @type {import("../types").Emit} */
  const emit = (type, detail) => port.postMessage({ type, detail });

  /** @param {Call} call */
  function deliver(call) {
    if (failed) return;
    if (receive) receive(call);
    else queued.push(call);
  }

  /**
   * Makes a call of the frame's own, whose reply the element ignores.
   * @param {string} name
   * @param {unknown} [args]
   */
  const notify = (name, args = {}) => deliver({ id: 0, name, args: JSON.stringify(args), early: false });

  let rescuing = false;
  const restart = () => emit("restart", { reason: "The browser took away the game's graphics, so it has started again." });

  /** The player outlives its graphics, so it can still give the state for a new frame to go on from. */
  function rescue() {
    if (rescuing) return;
    rescuing = true;
    if (!receive) return restart();
    setTimeout(restart, RESCUE_TIMEOUT_MS);
    deliver({ id: RESCUE_ID, name: "exportSave", args: "{}", early: false });
  }

  /** @param {string} message */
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
    const hidePoster = isOwn ? showPoster(build) : () => {};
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
      },
    };
    // A page of the same origin may have unsaved files of the game. The editor also says itself when to load them.
    const { drafts, isEditor } = /** @type {any} */ (frameElement?.getRootNode())?.host ?? {};
    if (build.live && !isEditor) {
      live = new (await import("./live.js")).Live(build, options, emit, deliver);
      await live.connected;
    }
    guardPage(rescue);
    addEventListener("languagechange", () => notify("language", { browser: navigator.languages }));
    // The player is asked for first, since a browser opens few connections to one host.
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
  // After this one message from the parent, all else comes through a private port.
  addEventListener("message", function onStart(event) {
    if (event.source !== parent || event.data?.flint !== "start" || event.ports.length !== 1) return;
    removeEventListener("message", onStart);
    start(event.ports[0], event.data.options);
  });
  parent.postMessage({ flint: "hello" }, "*");
}
