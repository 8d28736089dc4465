// Starts a suite's wasm, in Node or in a page.
"use strict";

/**
 * @param {{run: () => void}} side
 * @returns {number} the milliseconds that one round took
 */
globalThis.benchTime = side => {
  const start = performance.now();
  side.run();
  return performance.now() - start;
};

/**
 * @param {BufferSource} bytes the program
 * @param {string} settings JSON
 * @returns {Promise<string>} the report, as JSON
 */
globalThis.benchStart = async (bytes, settings) => {
  const go = new Go();
  const { instance } = await WebAssembly.instantiate(bytes, go.importObject);
  globalThis.benchSettings = settings;
  await globalThis.benchPrepare?.(instance);
  return new Promise((resolve, reject) => {
    globalThis.benchDone = resolve;
    go.run(instance).then(() => reject(new Error("the suite ended without a report")), reject);
  });
};
