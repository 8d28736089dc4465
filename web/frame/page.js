// Ebitengine assumes that it owns the page. This undoes what would disturb the page around the frame.

// A game that is out of sight and has had no frame for this long has stopped.
const STARVED_MS = 250;

/**
 * Runs before the player starts.
 * @param {() => void} contextLost
 */
export function guardPage(contextLost) {
  document.documentElement.style.overflow = "hidden";

  // Ebitengine cancels every key and the wheel. What it never hears, the browser still gets.
  addEventListener("keydown", (event) => {
    if (belongsToBrowser(event)) event.stopPropagation();
  }, true);
  addEventListener("wheel", (event) => event.stopPropagation(), { capture: true, passive: true });

  // getGamepads throws where the host forbids gamepads, which Ebitengine turns into a panic.
  const getGamepads = navigator.getGamepads?.bind(navigator);
  let forbidden = false;
  navigator.getGamepads = () => {
    try {
      return forbidden ? [] : getGamepads();
    } catch {
      forbidden = true;
      return [];
    }
  };

  // Ebitengine would reload this page, and leave the element's calls unanswered.
  addEventListener("webglcontextlost", (event) => {
    event.stopPropagation();
    contextLost();
  }, true);
}

/** @param {KeyboardEvent} event */
function belongsToBrowser({ key = "", ctrlKey, metaKey }) {
  return key === "Tab" || /^F\d+$/.test(key) || ((ctrlKey || metaKey) && /^\S$/.test(key));
}

/**
 * Runs once the game is ready.
 * @param {import("../types").Emit} emit
 * @param {(name: string, args?: unknown) => void} notify
 */
export function watchPage(emit, notify) {
  const focusCanvas = () => document.querySelector("canvas")?.focus({ preventScroll: true });
  addEventListener("pointerdown", focusCanvas, true);
  addEventListener("focus", () => {
    focusCanvas();
    emit("focus", { focused: true });
  });
  addEventListener("blur", () => emit("focus", { focused: false }));
  if (document.hasFocus()) focusCanvas();
  emit("focus", { focused: document.hasFocus() });

  watchSight((hidden) => notify("hide", { hidden }));

  // Ebitengine reads the pixel ratio once. After a zoom the element lays this frame
  // out larger and scales it back, so that the old ratio again gives device pixels.
  const firstRatio = devicePixelRatio;
  let ratio = 0;
  function checkRatio() {
    if (ratio === devicePixelRatio) return;
    ratio = devicePixelRatio;
    emit("zoom", { zoom: ratio / firstRatio });
  }
  // Not every change of ratio brings a frame an event.
  addEventListener("resize", checkRatio);
  setInterval(checkRatio, 500);
}

/**
 * Tells when the game stops for lack of frames, and when it goes on. Out of sight it may do either: that depends on
 * the browser, and on whether the page has the game's origin.
 * @param {(hidden: boolean) => void} changed
 */
function watchSight(changed) {
  let hidden = false, inView = true, starved = false;
  function update() {
    if (hidden !== (document.hidden || starved)) changed((hidden = !hidden));
  }
  function probe() {
    const late = setTimeout(() => {
      starved = !inView || innerWidth === 0;
      update();
    }, STARVED_MS);
    requestAnimationFrame(() => {
      clearTimeout(late);
      starved = false;
      update();
    });
  }
  new IntersectionObserver((entries) => (inView = entries[entries.length - 1].isIntersecting)).observe(document.documentElement);
  setInterval(() => starved || probe(), STARVED_MS);
  document.addEventListener("visibilitychange", update);
  update();
}
