const VERSION = 20, UTF8_NAMES = 0x800, DEFLATE = 8, JANUARY_1980 = 0x21;
const GZIP_HEAD = 10, GZIP_TAIL = 8;

/** @param {number[]} values */
const shorts = (...values) => new Uint8Array(values.flatMap((value) => [value, value >> 8]));
/** @param {number[]} values */
const longs = (...values) => shorts(...values.flatMap((value) => [value, value >>> 16]));

/**
 * Makes a ZIP archive. The browser's gzip gives each file's deflated bytes and its checksum.
 * @param {{path: string, bytes: Uint8Array}[]} files
 */
export async function zip(files) {
  let entries = new Blob(), directory = new Blob();
  for (const { path, bytes } of files) {
    const gzip = await new Response(new Blob([/** @type {BlobPart} */ (bytes)]).stream().pipeThrough(new CompressionStream("gzip"))).blob();
    const data = gzip.slice(GZIP_HEAD, -GZIP_TAIL), checksum = gzip.slice(-GZIP_TAIL, -GZIP_TAIL / 2), name = new Blob([path]);
    const head = [shorts(VERSION, UTF8_NAMES, DEFLATE, 0, JANUARY_1980), checksum, longs(data.size, bytes.length), shorts(name.size, 0)];
    directory = new Blob([directory, "PK\x01\x02", shorts(VERSION), ...head, shorts(0, 0, 0), longs(0, entries.size), name]);
    entries = new Blob([entries, "PK\x03\x04", ...head, name, data]);
  }
  const end = [shorts(0, 0, files.length, files.length), longs(directory.size, entries.size), shorts(0)];
  return new Blob([entries, directory, "PK\x05\x06", ...end], { type: "application/zip" });
}
