// Holds the current scene's JSON, and loads it into the game as it is changed.

import { find } from "./dom.js";

const TYPING_PAUSE_MS = 400;

/** @param {import("../../flint").FlintGameElement} game */
export function edit(game) {
  const panel = find("#editor", HTMLElement);
  const text = find("#text", HTMLTextAreaElement);
  const lines = find("#lines", HTMLElement);
  const verdict = find("#verdict", HTMLElement);
  const chooser = find("#open", HTMLInputElement);
  const hint = verdict.textContent ?? "";

  /** The game's scene that was entered last, and the name that the text goes by. */
  let current = { scene: "", file: "" };
  let name = "";
  // Only the newest action reports: an older load is rejected when a newer one replaces it.
  let actions = 0;
  let ownLoads = 0;
  let timer = 0;

  /**
   * @param {string} message
   * @param {boolean} [failed]
   */
  function report(message, failed = false) {
    verdict.textContent = message;
    verdict.classList.toggle("fault", failed);
    const faulty = message.split("\n")
      .filter((fault) => failed && fault.startsWith(`${name}:`))
      .map((fault) => parseInt(fault.slice(name.length + 1)));
    lines.replaceChildren(...text.value.split("\n").map((_, i) => Object.assign(document.createElement("div"), {
      textContent: String(i + 1),
      className: faulty.includes(i + 1) ? "fault" : "",
    })));
    const first = lines.querySelector(".fault");
    if (first instanceof HTMLElement && document.activeElement !== text) {
      text.scrollTop = first.offsetTop - text.clientHeight / 2;
    }
    lines.scrollTop = text.scrollTop;
  }

  /**
   * @param {string} file
   * @param {string} contents
   */
  function show(file, contents) {
    clearTimeout(timer);
    find("#file", HTMLElement).textContent = name = file;
    text.value = contents;
    text.scrollTop = 0;
    report(hint);
  }

  /** @param {(isNewest: () => boolean) => Promise<void>} action */
  async function attempt(action) {
    const turn = ++actions;
    try {
      await action(() => turn === actions);
    } catch (cause) {
      if (turn === actions) report(/** @type {Error} */ (cause).message, true);
    }
  }

  const load = () => attempt(async (isNewest) => {
    ownLoads++;
    await game.loadScene({ text: text.value, file: name }, { reset: true }).finally(() => ownLoads--);
    if (isNewest()) report("Loaded.");
  });

  /** @param {File | undefined} file */
  async function open(file) {
    if (!file) return;
    // It stands in the current scene's folder, so that the same relative paths reach the art.
    show(current.file.replace(/[^/]*$/, "") + file.name, await file.text());
    await load();
  }

  game.addEventListener("flint-scene", ({ detail }) => {
    if (ownLoads > 0 || !detail.file) return;
    current = detail;
    attempt(async (isNewest) => {
      const response = await fetch(detail.file.split("/").map(encodeURIComponent).join("/"), { cache: "no-cache" });
      if (!response.ok) throw new Error(`${detail.file}: HTTP ${response.status}`);
      const contents = await response.text();
      if (isNewest()) show(detail.file, contents);
    });
  });
  text.oninput = () => {
    report("…");
    clearTimeout(timer);
    timer = setTimeout(load, TYPING_PAUSE_MS);
  };
  text.onscroll = () => (lines.scrollTop = text.scrollTop);
  find("#revert", HTMLButtonElement).onclick = () => attempt(() => game.loadScene(current.scene, { reset: true }));
  chooser.onchange = () => open(chooser.files?.[0]).finally(() => (chooser.value = ""));
  panel.ondragover = (event) => event.preventDefault();
  panel.ondrop = (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    open(event.dataTransfer.files[0]);
  };
}
