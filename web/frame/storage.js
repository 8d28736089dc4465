// Keeps a game's saves, or its preferences, in localStorage, under keys that no other game of this origin has.

/**
 * @param {"flint" | "flint-prefs"} space Starts each key: the first for saves, the second for preferences.
 * @param {URL} game The address of its game.json, or of that folder.
 * @param {boolean} live `flint serve` gives every game the same address, so there the title counts too.
 * @param {() => void} changed Called when another tab has written or deleted.
 * @returns {import("../types").Storage}
 */
export function openStorage(space, game, live, changed) {
  const prefixOf = (/** @type {string[]} */ ...parts) => `${space}:${JSON.stringify(parts)}:`;
  const file = game.pathname.replace(/\/$/, "/game.json");
  const paths = new Set([game.pathname, file, file.replace(/\/game\.json$/, "/")]);
  /** Where saves are written, and all the places where one may be, the likeliest first. */
  let own = "", prefixes = [own];

  /**
   * @param {string} id
   * @param {string} title
   */
  function name(id, title) {
    prefixes = [...paths].map((path) => prefixOf(path, live ? title : ""));
    own = id ? prefixOf(id) : prefixOf(file, live ? title : "");
    if (id) prefixes.unshift(own);
  }
  name("", "");
  addEventListener("storage", ({ key }) => {
    if (key === null || prefixes.some((prefix) => key.startsWith(prefix))) changed();
  });
  // A page in the back-forward cache hears of no changes.
  addEventListener("pageshow", ({ persisted }) => persisted && changed());

  const slots = () => [...new Set(prefixes.flatMap((prefix) =>
    Object.keys(localStorage).filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length))))];
  const read = (/** @type {string} */ slot) => prefixes.map((prefix) => localStorage.getItem(prefix + slot)).find((text) => text !== null) ?? null;

  /**
   * @param {string} slot
   * @param {string} text
   */
  function write(slot, text) {
    // A write that is refused leaves the old value.
    localStorage.setItem(own + slot, text);
    for (const prefix of prefixes) if (prefix !== own) localStorage.removeItem(prefix + slot);
  }

  return (verb, slot, text) => {
    try {
      switch (verb) {
        case "name":
          name(slot, text);
          // Saves from before the game had an id move under it now, since the site may be elsewhere by the next visit.
          for (const old of slot ? slots() : []) if (localStorage.getItem(own + old) === null) write(old, read(old) ?? "");
          break;
        case "list":
          return { value: slots().join(" ") };
        case "read":
          return { value: read(slot) };
        case "write":
          write(slot, text);
          break;
        case "delete":
          for (const prefix of prefixes) localStorage.removeItem(prefix + slot);
          break;
      }
      return { value: "" };
    } catch (cause) {
      const full = cause instanceof DOMException && cause.name === "QuotaExceededError";
      return { error: full ? "the browser's storage for this site is full" : "the browser does not let this page use its storage" };
    }
  };
}
