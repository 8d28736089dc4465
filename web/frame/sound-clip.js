// Has the browser decode a sound, to exactly the length that its file gives, so that it loops with no gap.

/**
 * A file that the browser can decode by itself. Times are in seconds, and the delay is the encoder's.
 * @typedef {{file: Uint8Array<ArrayBuffer>, seconds: number, delay: number}} Part
 */

// Every browser has buffers at these rates.
const MIN_RATE = 8000;
const MAX_RATE = 96_000;

export class Clip {
  /** @type {Blob[] | undefined} The parts of a sound that is too long to decode at once. */
  files;
  /** @type {Promise<AudioBuffer | undefined>} It gives nothing for such a sound, or after a failure. */
  buffer = Promise.resolve(undefined);

  /**
   * @param {Part[]} parts
   * @param {number} rate
   * @param {boolean} streamed
   * @param {(cause: string) => void} fail
   */
  constructor(parts, rate, streamed, fail) {
    this.fail = fail;
    if (streamed) this.files = parts.map(({ file }) => new Blob([file]));
    else this.buffer = decode(parts, Math.min(Math.max(rate, MIN_RATE), MAX_RATE)).catch((cause) => void fail(cause.message));
  }
}

/**
 * @param {Part[]} parts
 * @param {number} sampleRate The file's own: resampling here would blur the two ends of a loop.
 */
async function decode(parts, sampleRate) {
  const decoder = new OfflineAudioContext(1, 1, sampleRate);
  const pieces = await Promise.all(parts.map(async ({ file, seconds, delay }) => {
    const buffer = await decoder.decodeAudioData(file.buffer);
    const length = Math.min(buffer.length, Math.max(1, Math.round(seconds * sampleRate))), padding = Math.round(delay * sampleRate);
    // Some browsers take the encoder's delay off, and some leave it.
    return { buffer, length, start: buffer.length - length >= padding ? padding : 0 };
  }));
  const length = pieces.reduce((sum, piece) => sum + piece.length, 0);
  if (pieces.length === 1 && pieces[0].buffer.length === length) return pieces[0].buffer;

  const numberOfChannels = pieces.some(({ buffer }) => buffer.numberOfChannels > 1) ? 2 : 1;
  const whole = new AudioBuffer({ length, numberOfChannels, sampleRate });
  let at = 0;
  for (const { buffer, start, length } of pieces) {
    for (let channel = 0; channel < numberOfChannels; channel++) {
      const samples = buffer.getChannelData(Math.min(channel, buffer.numberOfChannels - 1));
      whole.copyToChannel(samples.subarray(start, start + length), channel, at);
    }
    at += length;
  }
  return whole;
}
