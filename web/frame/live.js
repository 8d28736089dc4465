// Follows `flint serve`. Built sites do not have this file.

/**
 * Resolves once the server has sent its status, so that no later save is missed.
 * @param {import("../types").Build} build
 * @param {import("../types").Emit} emit
 * @param {(name: string) => void} notify
 * @param {() => boolean} failed
 * @returns {Promise<void>}
 */
export function followServer(build, emit, notify, failed) {
  emit("live", {});
  return new Promise((resolve) => {
    /** @type {string | undefined} */
    let seen;
    const server = new EventSource("flint/live");
    server.onerror = () => resolve();
    server.onmessage = ({ data }) => {
      /** @type {{revision: string, player: string, fault: string, warnings: string}} */
      const { revision, player, fault, warnings } = JSON.parse(data);
      emit("warnings", { text: warnings });
      const changed = seen !== undefined && seen !== revision;
      seen = revision;
      resolve();
      if (player !== build.player || (changed && !fault && failed())) {
        emit("restart", {});
      } else if (fault) {
        emit("error", { message: fault, fatal: false });
      } else if (changed) {
        emit("mended", {});
        notify("reload");
      }
    };
  });
}
