// What `flint serve` needs to know of the page around the frame.

/**
 * Reports whether the page is one of the game's files, and it or something that it has loaded is among those changed.
 * @param {Set<string>} changed
 * @param {Record<string, string>} files All the game's files.
 */
export function pageIsStale(changed, files) {
  // A page of another origin is not this server's.
  if (!frameElement) return false;
  /** @param {string} address */
  const fileOf = (address) => {
    const url = new URL(address);
    return url.origin === origin ? decodeURIComponent(url.pathname.replace(/\/$/, "/index.html").slice(1)) : "";
  };
  const page = fileOf(parent.location.href);
  if (!Object.hasOwn(files, page)) return changed.has(page);
  return changed.has(page) || parent.performance.getEntriesByType("resource").some(({ name }) => changed.has(fileOf(name)));
}
