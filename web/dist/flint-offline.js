// Code generated from Flint's web/worker/main.js. DO NOT EDIT.
"use strict";
(() => {
  // worker/main.js
  var worker = (
    /** @type {ServiceWorkerGlobalScope} */
    /** @type {unknown} */
    self
  );
  var NETWORK_TIMEOUT_MS = 4e3;
  var site = new URL(".", worker.location.href);
  var prefix = `flint:${site.pathname}:`;
  var cacheName = prefix + FLINT_OFFLINE.version;
  var hashes = new Map(Object.entries(FLINT_OFFLINE.files));
  var addressOf = (path) => new URL(path.split("/").map(encodeURIComponent).join("/"), site);
  async function install() {
    const cache = await caches.open(cacheName);
    for (const [path, hash] of hashes) {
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
  async function answer(request, path) {
    const kept = await caches.match(addressOf(path), { cacheName });
    const version = new URL(request.url).searchParams.get("v");
    if (!kept || version && version !== hashes.get(path)) return fetch(request);
    if (version || path.startsWith("flint/")) return kept;
    const late = new Promise((_, reject) => setTimeout(reject, NETWORK_TIMEOUT_MS));
    return Promise.race([fetch(request), late]).then((response) => response.status < 500 ? response : kept, () => kept);
  }
  worker.addEventListener("install", (event) => event.waitUntil(install()));
  worker.addEventListener("activate", (event) => event.waitUntil(activate()));
  worker.addEventListener("fetch", (event) => {
    const { method, url, headers } = event.request;
    if (method !== "GET" || !url.startsWith(site.href) || headers.has("Range")) return;
    const path = decodeURIComponent(new URL(url).pathname.slice(site.pathname.length)).replace(/(^|\/)$/, "$1index.html");
    if (hashes.has(path)) event.respondWith(answer(event.request, path));
  });
})();
