// The service worker of `flint build --offline`. It keeps one whole build. The network comes first for whatever may
// have changed, so a visitor who is online gets what one with no worker would.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const NETWORK_TIMEOUT_MS = 4000;

const site = new URL(".", worker.location.href);
const prefix = `flint:${site.pathname}:`;
// The site's builder puts FLINT_OFFLINE ahead of this script.
const cacheName = prefix + FLINT_OFFLINE.version;
const hashes = new Map(Object.entries(FLINT_OFFLINE.files));

const addressOf = (/** @type {string} */ path) => new URL(path.split("/").map(encodeURIComponent).join("/"), site);

/** Fails unless every file is of this build, as while an upload is under way. The old worker then stays. */
async function install() {
  const cache = await caches.open(cacheName);
  for (const [path, hash] of hashes) {
    // What is named by its content may come from the browser's cache, which has just had the player.
    const named = path.startsWith("flint/");
    const response = await fetch(named ? addressOf(path) : `${addressOf(path)}?v=${hash}`, { cache: named ? "force-cache" : "no-cache" });
    if (!response.ok) throw new Error(`${path}: HTTP ${response.status}`);
    await cache.put(addressOf(path), new Response(await response.blob(), { headers: { "Content-Type": response.headers.get("Content-Type") ?? "", "Flint-Pinned": hash } }));
  }
  const now = await (await fetch(new URL(`flint-build.json?${Date.now()}`, site), { cache: "no-store" })).json();
  if (now.version !== FLINT_OFFLINE.version) throw new Error("another version has been published");
  await worker.skipWaiting();
}

async function activate() {
  for (const name of await caches.keys()) if (name.startsWith(prefix) && name !== cacheName) await caches.delete(name);
  await worker.clients.claim();
}

/**
 * @param {Request} request
 * @param {string} path
 */
async function answer(request, path) {
  const kept = await caches.match(addressOf(path), { cacheName });
  const version = new URL(request.url).searchParams.get("v");
  if (!kept || version && version !== hashes.get(path)) return fetch(request);
  if (version || path.startsWith("flint/")) return kept;
  const late = new Promise((_, reject) => setTimeout(reject, NETWORK_TIMEOUT_MS));
  return Promise.race([fetch(request), late]).then((response) => (response.status < 500 ? response : kept), () => kept);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const { method, url, headers } = event.request;
  if (method !== "GET" || !url.startsWith(site.href) || headers.has("Range")) return;
  const path = decodeURIComponent(new URL(url).pathname.slice(site.pathname.length)).replace(/(^|\/)$/, "$1index.html");
  if (hashes.has(path)) event.respondWith(answer(event.request, path));
});
