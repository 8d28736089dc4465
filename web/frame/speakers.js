// The game's sound goes through Web Audio, which plays on its own thread, so a slow frame cannot cut it.
// Package audio decides what is heard, and knows clips and voices by number.

import { Clip } from "./sound-clip.js";
import { Voice } from "./sound-voice.js";

// Browsers differ in which of these allow sound.
const GESTURES = ["pointerdown", "pointerup", "touchend", "keydown", "keyup"];

export class Speakers {
  /** @type {AudioContext | undefined} */
  #context;
  /** @type {Map<number, Clip>} */
  #clips = new Map();
  /** @type {Map<number, Voice>} */
  #voices = new Map();
  /** @type {string[]} */
  #faults = [];
  #lastID = 0;
  #acted = false;
  #allowed = false;
  #held = false;
  #lazy;

  /** @param {boolean} lazy No sound is expected, so the device, which is slow to open, waits until one comes. */
  constructor(lazy) {
    this.#lazy = lazy;
    for (const type of GESTURES) {
      addEventListener(type, () => {
        this.#acted = true;
        // The system may also have interrupted the sound, as for a telephone call.
        if (this.#context?.state !== "running") this.#follow();
      }, true);
    }
  }

  /** Reports whether the browser can make sound. */
  open() {
    return this.#lazy || this.#openDevice();
  }

  #openDevice() {
    if (this.#context) return true;
    try {
      this.#context = new AudioContext();
    } catch {
      return false;
    }
    this.#follow();
    return true;
  }

  /** Reports whether the browser has let the sound start, or will once the device is open. */
  ready() {
    return this.#context ? this.#allowed : this.#acted;
  }

  /**
   * Stops the clock of all sound, or lets it go on.
   * @param {boolean} held
   */
  hold(held) {
    this.#held = held;
    this.#follow();
  }

  #follow() {
    const context = this.#context, runs = this.#acted && !this.#held;
    // Either fails only when the device has gone, and then the game plays in silence.
    (runs ? context?.resume().then(() => (this.#allowed = true)) : context?.suspend())?.catch(() => {});
  }

  /**
   * @param {string} name
   * @param {import("./sound-clip.js").Part[]} parts
   * @param {number} rate
   * @param {boolean} streamed
   */
  load(name, parts, rate, streamed) {
    this.#openDevice();
    const fail = (/** @type {string} */ cause) => this.#faults.push(`this browser cannot decode the sound "${name}": ${cause}`);
    this.#clips.set(++this.#lastID, new Clip(parts, rate, streamed, fail));
    return this.#lastID;
  }

  /** @param {number} clip */
  unload(clip) {
    this.#clips.delete(clip);
  }

  /** Gives each failure to decode once. */
  nextFault() {
    return this.#faults.shift();
  }

  /**
   * @param {number} clip
   * @param {boolean} loop
   * @param {number} from Seconds into the clip.
   * @param {number} fade Seconds.
   */
  play(clip, loop, from, fade) {
    const id = ++this.#lastID, sound = this.#clips.get(clip);
    if (this.#context && sound) this.#voices.set(id, new Voice(this.#context, sound, { loop, from, fade }, () => this.#voices.delete(id)));
    return id;
  }

  /**
   * @param {number} voice
   * @param {number} volume
   * @param {number} pan
   * @param {number} pitch
   */
  set(voice, volume, pan, pitch) {
    this.#voices.get(voice)?.set(volume, pan, pitch);
  }

  /**
   * @param {number} voice
   * @param {number} fade Seconds.
   * @param {number} successor A voice that must be decoded first, so that no silence comes between the two.
   */
  stop(voice, fade, successor) {
    this.#voices.get(voice)?.stop(fade, this.#voices.get(successor));
  }

  /** @param {number} voice */
  playing(voice) {
    return this.#voices.has(voice);
  }
}
