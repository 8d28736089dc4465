// Keeps a running game on the files of one build. They keep their own names, so
// that they can be edited in place; a hash in the query gets past stale caches.

/** @typedef {import("../types").Build} Build */

/**
 * Replaces `fetch`, through which the player reads the game's files.
 * @param {Build} build
 */
export function pinFiles(build) {
  const plainFetch = globalThis.fetch.bind(globalThis);
  const site = new URL(".", location.href);
  const hashes = new Map(Object.entries(build.files ?? {}));

  /** @type {Promise<Build | undefined> | undefined} Shared by the fetches that start together. */
  let deployed;
  function deployedBuild() {
    deployed ??= plainFetch(new URL(`flint-build.json?${Date.now().toString(36)}`, site), { cache: "no-store" })
      .then((response) => response.json())
      .catch(() => undefined)
      .finally(() => (deployed = undefined));
    return deployed;
  }

  globalThis.fetch = async (input, init) => {
    if (input instanceof Request) return plainFetch(input, init);
    const url = new URL(input, location.href);
    if (!url.href.startsWith(site.href)) return plainFetch(input, init);

    const path = decodeURIComponent(url.pathname.slice(site.pathname.length));
    const hash = hashes.get(path);
    if (hash) url.searchParams.set("v", hash);
    const [response, now] = await Promise.all([
      plainFetch(url, { ...init, cache: "no-cache" }),
      hash ? deployedBuild() : undefined,
    ]);
    if (now?.files && now.files[path] !== hash) {
      throw new Error("a newer version of the game has been published; reload the page to play it");
    }
    return response;
  };
}
