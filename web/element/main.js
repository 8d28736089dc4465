// The entry point of flint.js, a classic script, which a page may load from any origin.

import { FlintGame } from "./flint-game.js";

if (!customElements.get("flint-game")) {
  FlintGame.scriptURL = /** @type {HTMLScriptElement | null} */ (document.currentScript)?.src;
  customElements.define("flint-game", FlintGame);
}
