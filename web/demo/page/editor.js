// Holds the current scene's JSON, and loads it into the game as it is changed.

import { find } from "./dom.js";
import { Edits } from "./edits.js";

const TYPING_PAUSE_MS = 400;

/** @param {import("../../flint").FlintGameElement} game */
export function edit(game) {
  const panel = find("#editor", HTMLElement);
  const text = find("#text", HTMLTextAreaElement);
  const lines = find("#lines", HTMLElement);
  const verdict = find("#verdict", HTMLElement);
  const chooser = find("#open", HTMLInputElement);
  const hint = verdict.textContent ?? "";

  const edits = new Edits(game);
  /** The file of the scene that the game is in. */
  let name = "";
  /** @type {{scene: string, text: string} | null} A scene that came as text, and is not the site's. A save or a recording can hold one. */
  let given = null;
  // Only the newest action reports: an older load is rejected when a newer one replaces it.
  let actions = 0;
  let ownLoads = 0;
  let timer = 0;

  /**
   * Returns the line of a fault or, if it is in another file, the line that includes that.
   * @param {string} fault
   */
  function lineOf(fault) {
    const [file, line] = fault.split(":");
    if (file === name) return parseInt(line);
    return 1 + text.value.split("\n").findIndex((row) => file.endsWith(".json") && row.includes(`${file.split("/").pop()}"`));
  }

  /**
   * @param {string} message
   * @param {boolean} [failed]
   */
  function report(message, failed = false) {
    verdict.textContent = message;
    verdict.classList.toggle("fault", failed);
    const faulty = failed ? message.split("\n").map(lineOf) : [];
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
    await (given ? game.loadScene({ text: text.value, file: name }) : edits.apply(name)).finally(() => ownLoads--);
    if (isNewest()) report("Loaded.");
  });

  /**
   * The file takes the current scene's place, so that the same relative paths reach the art.
   * @param {File | undefined} file
   */
  async function open(file) {
    if (!file || !name) return;
    show(name, await file.text());
    edits.set(name, text.value);
    await load();
  }

  /** @param {string} file */
  const showFile = (file) => attempt(async (isNewest) => {
    const carried = await /** @type {any} */ (game).call("given");
    const contents = carried?.text ?? await edits.read(file);
    if (!isNewest()) return;
    given = carried;
    show(file, contents);
    if (!given && edits.isPending(file)) load();
  });

  game.addEventListener("flint-scene", ({ detail }) => {
    if (detail.file && (ownLoads === 0 || detail.file !== name)) showFile(detail.file);
  });
  text.oninput = () => {
    edits.set(name, text.value);
    report("…");
    clearTimeout(timer);
    timer = setTimeout(load, TYPING_PAUSE_MS);
  };
  text.onscroll = () => (lines.scrollTop = text.scrollTop);
  find("#revert", HTMLButtonElement).onclick = () => {
    edits.set(name, undefined);
    const { scene } = given ?? {};
    if (scene === undefined) showFile(name);
    else attempt(() => game.loadScene(scene || "title"));
  };
  chooser.onchange = () => open(chooser.files?.[0]).finally(() => (chooser.value = ""));
  panel.ondragover = (event) => event.preventDefault();
  panel.ondrop = (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    open(event.dataTransfer.files[0]);
  };
}
