// The entry point of flint-inspector.js, which <flint-game> fetches when the panel is first opened.
// Like flint.js it is a classic script, so it loads from any origin.

import { FlintInspector } from "./flint-inspector.js";

if (!customElements.get("flint-inspector")) customElements.define("flint-inspector", FlintInspector);
