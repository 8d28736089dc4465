import { make } from "./dom.js";

const TIMEOUT_MS = 30_000;

/** @type {{createScriptURL(url: string): string} | undefined} */
let policy;

/**
 * Defines <flint-inspector>, by running the flint-inspector.js that is beside `base`.
 * @param {string | URL | undefined} base
 */
export async function loadInspector(base) {
  if (customElements.get("flint-inspector")) return;
  const url = new URL("flint-inspector.js", base);
  await new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error(`${url} did not arrive within 30 seconds`)), TIMEOUT_MS);
    // It must match the player, so it is never taken from a cache.
    run(`${url}?${Date.now().toString(36)}`).then(resolve, () => reject(new Error(`${url} could not be fetched`)));
  });
}

/**
 * A script element needs no CORS header, but under Trusted Types it needs a policy. An import is the other way round.
 * @param {string} url
 */
async function run(url) {
  const script = make("script");
  try {
    script.src = url;
  } catch {
    try {
      policy ??= /** @type {any} */ (globalThis).trustedTypes.createPolicy("flint", { createScriptURL: String });
      script.src = policy?.createScriptURL(url) ?? url;
    } catch {
      return import(/* @vite-ignore */ /* webpackIgnore: true */ url);
    }
  }
  return new Promise((onload, onerror) => document.head.append(Object.assign(script, { onload, onerror })));
}
