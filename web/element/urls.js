// Where a game's files are, given the element's src.

const FRAME_FILE = "flint-frame.html";

/**
 * The address of a game.json, or undefined if `src` cannot be one.
 * @param {string} src
 */
export function gameURL(src) {
  try {
    const url = new URL(src, document.baseURI);
    return src && /^https?:$/.test(url.protocol) ? url : undefined;
  } catch {
    return undefined;
  }
}

/**
 * The frames to try, in order. A folder with no player of its own is played by the one beside flint.js.
 * @param {URL} game
 * @param {string | undefined} scriptURL
 */
export function frameURLs(game, scriptURL) {
  const own = new URL(FRAME_FILE, game);
  const fallback = scriptURL ? new URL(FRAME_FILE, scriptURL) : undefined;
  const frames = fallback?.origin === game.origin && fallback.href !== own.href ? [own, fallback] : [own];
  // The frame names the files of one build, so it must never come from a cache. But with no network, a page's own
  // service worker may have it, and only under its plain address.
  const fresh = frames.map((url) => new URL(`?${Date.now().toString(36)}`, url));
  if (!navigator.onLine) return [own, ...fresh];
  return hasWorker() ? [...fresh, own] : fresh;
}

function hasWorker() {
  try {
    return Boolean(navigator.serviceWorker?.controller);
  } catch {
    return false; // A sandbox forbids the question.
  }
}

/**
 * The name by which a fetched scene's faults are reported and its paths resolved.
 * @param {URL} url
 * @param {URL | undefined} game
 */
export function pathInGame(url, game) {
  const folder = game?.origin === url.origin ? new URL(".", game).pathname : undefined;
  if (folder && url.pathname.startsWith(folder)) return decodeURI(url.pathname.slice(folder.length));
  return /^https?:$/.test(url.protocol) && url.pathname.split("/").pop() || "scene.json";
}
