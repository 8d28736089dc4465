// Code generated from Flint's web/frame/live.js. DO NOT EDIT.

// frame/live.js
function followServer(build, emit, notify, failed) {
  emit("live", {});
  return new Promise((resolve) => {
    let seen;
    const server = new EventSource("flint/live");
    server.onerror = () => resolve();
    server.onmessage = ({ data }) => {
      const { revision, player, fault, warnings } = JSON.parse(data);
      emit("warnings", { text: warnings });
      const changed = seen !== void 0 && seen !== revision;
      seen = revision;
      resolve();
      if (player !== build.player || changed && !fault && failed()) {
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
export {
  followServer
};
