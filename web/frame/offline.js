const WORKER_FILE = "flint-offline.js";

/**
 * Installs the site's service worker, or removes one that an earlier build has left. The game plays without it.
 * @param {import("../types").Build} build
 */
export async function keepOffline(build) {
  try {
    if (build.offline) {
      await navigator.serviceWorker.register(WORKER_FILE, { updateViaCache: "none" }).then((worker) => worker.update());
      return;
    }
    const old = await navigator.serviceWorker?.getRegistration();
    if (old?.active?.scriptURL === new URL(WORKER_FILE, location.href).href) await old.unregister();
  } catch (cause) {
    if (build.offline && navigator.onLine) console.warn(`${WORKER_FILE} could not be installed, so the game needs the network: ${cause}`);
  }
}
