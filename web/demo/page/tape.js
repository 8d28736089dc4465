import { find } from "./dom.js";

/**
 * Wires the buttons that record a run and play one back.
 * @param {import("../../flint").FlintGameElement} game
 */
export function tape(game) {
  const record = find("#record", HTMLButtonElement);
  const file = find("#replay", HTMLInputElement);
  const status = find("#tape", HTMLParagraphElement);
  let recording = false;

  /**
   * @param {boolean} on
   * @param {string} text
   */
  function show(on, text) {
    recording = on;
    record.textContent = on ? "Stop and download" : "Record";
    status.textContent = text;
  }
  /** @param {Error} cause */
  const complain = (cause) => show(recording, cause.message);

  record.onclick = () => {
    const done = recording
      ? game.downloadRecording("demo.flintrec", { stop: true })
        .then(() => show(false, "Play it back here, or with: flint replay web/demo demo.flintrec"))
      : game.record().then(() => show(true, "Recording."));
    done.catch(complain);
    game.focus();
  };
  file.onchange = () => {
    const chosen = file.files?.[0];
    if (chosen && recording) show(true, "Stop and download the recording first: a replay would end it.");
    else if (chosen) game.replay(chosen).then(() => show(false, `Playing ${chosen.name}.`), complain);
    file.value = "";
  };
  game.addEventListener("flint-replay", ({ detail }) => show(recording, `Replay: ${detail.message}.`));
  game.addEventListener("flint-ready", () => show(false, ""));
}
