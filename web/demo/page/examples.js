import { find } from "./dom.js";

/** Shows the links to the gallery and the editor, if this site has them. scripts/build.sh adds them, and `flint serve` has none. */
export async function showExamples() {
  try {
    const build = await (await fetch("flint-build.json")).json();
    if (build.live) return;
    for (const link of find("#examples", HTMLElement).querySelectorAll("a")) {
      link.hidden = !(await fetch(`${link.href}index.html`, { method: "HEAD", cache: "no-cache" })).ok;
    }
  } catch {
    // With no answer, the links stay hidden.
  }
}
