import { make } from "./dom.js";

/**
 * Defines <flint-inspector>, by running the flint-inspector.js that is beside `base`.
 * @param {string | URL | undefined} base
 */
export async function loadInspector(base) {
  if (customElements.get("flint-inspector")) return;
  const url = new URL("flint-inspector.js", base);
  await new Promise((onload, reject) => {
    // It must match the player, so it is never taken from a cache.
    const script = make("script", { src: `${url}?${Date.now().toString(36)}` });
    document.head.append(Object.assign(script, { onload, onerror: () => reject(new Error(`${url} could not be fetched`)) }));
  });
}
