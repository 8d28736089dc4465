// Keeps a game's saves in localStorage, under keys that no other game of this origin has.

/**
 * @param {URL} game The address of its game.json.
 * @param {boolean} live `flint serve` gives every game the same address, so there the title counts too.
 * @param {() => void} changed Called when another tab has saved or deleted.
 * @returns {import("../types").Storage}
 */
export function openStorage(game, live, changed) {
  const keyOf = (/** @type {string} */ title) => `flint:${JSON.stringify([game.pathname, title])}:`;
  let prefix = keyOf("");
  addEventListener("storage", ({ key }) => {
    if (key === null || key.startsWith(prefix)) changed();
  });

  return (verb, slot, text) => {
    try {
      switch (verb) {
        case "name":
          if (live) prefix = keyOf(text);
          break;
        case "list":
          return { value: Object.keys(localStorage).filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length)).join(" ") };
        case "read":
          return { value: localStorage.getItem(prefix + slot) };
        case "write":
          // A write that is refused leaves the old value.
          localStorage.setItem(prefix + slot, text);
          break;
        case "delete":
          localStorage.removeItem(prefix + slot);
          break;
      }
      return { value: "" };
    } catch (cause) {
      const full = cause instanceof DOMException && cause.name === "QuotaExceededError";
      return { error: full ? "the browser's storage for this site is full" : "the browser does not let this page use its storage" };
    }
  };
}
