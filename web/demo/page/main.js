import { find } from "./dom.js";
import { edit } from "./editor.js";
import { showExamples } from "./examples.js";
import { tape } from "./tape.js";

const LISTED_EVENTS = 100;

const game = /** @type {import("../../flint").FlintGameElement} */ (find("flint-game", HTMLElement));
const list = find("#events", HTMLOListElement);

for (const type of /** @type {const} */ (["flint-ready", "flint-scene", "flint-message", "flint-error"])) {
  game.addEventListener(type, ({ detail }) => {
    const name = Object.assign(document.createElement("b"), { textContent: type });
    const item = Object.assign(document.createElement("li"), { className: type });
    item.append(name, " ", JSON.stringify(detail));
    list.prepend(item);
    list.children[LISTED_EVENTS]?.remove();
  });
}

const pause = find("#pause", HTMLButtonElement);

/** @param {boolean} paused */
function setPaused(paused) {
  game.toggleAttribute("paused", paused);
  if (!paused) game.focus();
}

// The inspector pauses the game too.
new MutationObserver(() => (pause.textContent = game.hasAttribute("paused") ? "Resume" : "Pause"))
  .observe(game, { attributeFilter: ["paused"] });

find("#inspect", HTMLButtonElement).onclick = () => game.inspect(!document.querySelector("flint-inspector"));
pause.onclick = () => setPaused(!game.hasAttribute("paused"));
find("#step", HTMLButtonElement).onclick = () => {
  setPaused(true);
  game.step(1);
};

const site = new URL(".", location.href);
find("#snippet", HTMLPreElement).textContent =
  `<script src="${site}flint.js" defer></script>\n<flint-game src="${site}game.json"></flint-game>`;

edit(game);
tape(game);
showExamples();
