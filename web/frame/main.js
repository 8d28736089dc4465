// The page inside <flint-game>: it fetches the player, runs it, and carries
// calls and events between the player and the element.

import { pinFiles } from "./files.js";
import { guardPage, watchPage } from "./page.js";
import { runPlayer } from "./player.js";

/** @typedef {import("../types").Call} Call */

/** @type {import("../types").Build} */
const build = JSON.parse(document.getElementById("build")?.textContent ?? "");

/**
 * @param {MessagePort} port
 * @param {import("../types").Options} options
 */
async function start(port, options) {
  let failed = false;
  /** @type {Call[]} */
  const backlog = [];
  /** @type {((call: Call) => void) | undefined} */
  let receive;

  /** @type {import("../types").Emit} */
  const emit = (type, detail) => port.postMessage({ type, detail });

  /** @param {Call} call */
  function deliver(call) {
    if (failed) return;
    if (receive) receive(call);
    else backlog.push(call);
  }

  /**
   * Makes a call of the frame's own, whose reply the element ignores.
   * @param {string} name
   * @param {unknown} [args]
   */
  const tell = (name, args = {}) => deliver({ id: 0, name, args: JSON.stringify(args), early: false });

  /** @param {string} message */
  function fail(message) {
    if (failed) return;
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
        port.postMessage({ type, detail });
        if (type === "ready") watchPage(emit, tell);
      },
      attach(receiver) {
        receive = receiver;
        backlog.splice(0).forEach(deliver);
      },
    };
    if (build.live) await (await import("./live.js")).follow(build, emit, tell, () => failed);
    guardPage(emit);
    pinFiles(build);
    await runPlayer(build, emit, fail);
  } catch (cause) {
    fail(cause instanceof Error ? cause.message : String(cause));
  }
}

if (parent === window) {
  location.replace("./");
} else {
  // After this one message from the parent, all else comes through a private port.
  addEventListener("message", function greet(event) {
    if (event.source !== parent || event.data?.flint !== "start" || event.ports.length !== 1) return;
    removeEventListener("message", greet);
    start(event.ports[0], event.data.options);
  });
  parent.postMessage({ flint: "hello" }, "*");
}
