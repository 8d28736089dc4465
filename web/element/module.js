// The entry point of the npm package. Importing it defines the element.

import { FlintGame } from "./flint-game.js";

if (!customElements.get("flint-game")) customElements.define("flint-game", FlintGame);
