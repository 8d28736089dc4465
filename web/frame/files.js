// Keeps a running game on the files of one build. They keep their own names, so
// that they can be edited in place; a hash in the query gets past stale caches.

/** @typedef {import("../types").Build} Build */

const BUILD_TIMEOUT_MS = 5000;
const site = new URL(".", location.href);

/**
 * The address of one of the game's files in this build.
 * @param {Build} build
 * @param {string} path
 */
export function pinnedURL(build, path) {
  const url = new URL(path.split("/").map(encodeURIComponent).join("/"), site);
  if (build.files && Object.hasOwn(build.files, path)) url.searchParams.set("v", build.files[path]);
  return url;
}

/**
 * Replaces `fetch`, through which the player reads the game's files.
 * @param {Build} build
 * @param {string[]} first The files to ask for now, so that they arrive beside the player.
 */
export function pinFiles(build, first) {
  const plainFetch = globalThis.fetch.bind(globalThis);
  const hashes = new Map(Object.entries(build.files ?? {}));

  /** @type {Promise<Build | undefined> | undefined} Shared by the fetches that start together. */
  let deployed;
  function deployedBuild() {
    const options = { cache: /** @type {const} */ ("no-store"), signal: AbortSignal.timeout(BUILD_TIMEOUT_MS) };
    deployed ??= plainFetch(new URL(`flint-build.json?${Date.now().toString(36)}`, site), options)
      .then((response) => response.json())
      .catch(({ name }) => {
        if (name === "TimeoutError") console.warn("flint-build.json did not arrive in time; the game goes on without looking for a newer version");
      })
      .finally(() => (deployed = undefined));
    return deployed;
  }

  // A file counts only if it is whole by the time that the player asks, so a stall here holds nothing up.
  /** @type {Map<string, Blob>} */
  const early = new Map();
  for (const path of first) {
    plainFetch(pinnedURL(build, path), { cache: "no-cache" })
      .then(async (response) => response.status === 200 && first.includes(path) && early.set(path, await response.blob()))
      .catch(() => {});
  }

  globalThis.fetch = async (input, init) => {
    if (input instanceof Request) return plainFetch(input, init);
    const url = new URL(input, location.href);
    if (!url.href.startsWith(site.href)) return plainFetch(input, init);

    const path = decodeURIComponent(url.pathname.slice(site.pathname.length));
    const arrived = first.includes(path) && early.get(path);
    first = first.filter((other) => other !== path);
    early.delete(path);
    if (arrived) return new Response(arrived);

    const hash = hashes.get(path);
    if (!hash) return plainFetch(url, { ...init, cache: "no-cache" });
    const [response, now] = await Promise.all([
      // With no network, a page's own service worker may have the file, but only under its plain address.
      plainFetch(pinnedURL(build, path), { ...init, cache: "no-cache" }).catch((cause) => {
        if (!navigator.serviceWorker?.controller) throw cause;
        return plainFetch(url, init);
      }),
      deployedBuild(),
    ]);
    // Flint's own worker answers with the very file that the hash names.
    if (now?.files && now.files[path] !== hash && !response.headers.has("Flint-Pinned")) {
      throw new Error("a newer version of the game has been published; reload the page to play it");
    }
    return response;
  };
}

/**
 * Lets an editor answer for its unsaved files.
 * @param {(url: string) => Promise<string | null | undefined>} drafts Gives a text, null for a deleted file, or nothing.
 */
export function preferDrafts(drafts) {
  const savedFetch = globalThis.fetch;
  globalThis.fetch = async (input, init) => {
    const text = await drafts(String(input));
    return text === undefined ? savedFetch(input, init) : new Response(text, { status: text === null ? 404 : 200 });
  };
}
