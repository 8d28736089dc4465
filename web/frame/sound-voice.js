// One playing sound: its source, then a fade, a volume and a pan.

import { BufferSource } from "./sound-source.js";
import { StreamSource } from "./sound-stream.js";

// A change of volume or pan is spread over about this many seconds, or it would click.
const SMOOTHING = 0.008;
// A fade is this many straight lines along a square root, so that two pieces that cross keep their power.
const FADE_STEPS = 8;

export class Voice {
  #context;
  #fader;
  #volume;
  #panner;
  #ended;
  /** @type {BufferSource | StreamSource | undefined} */
  #source;
  #pitch = 0;
  #over = false;
  #fadeIn = { start: 0, seconds: 0 };

  /**
   * It is silent until `set` is called.
   * @param {AudioContext} context
   * @param {import("./sound-clip.js").Clip} clip
   * @param {{loop: boolean, from: number, fade: number}} options
   * @param {() => void} ended
   */
  constructor(context, clip, options, ended) {
    this.#context = context;
    this.#ended = ended;
    this.#fader = new GainNode(context);
    // Mono becomes stereo here, since the panner would make it quieter in the middle.
    this.#volume = new GainNode(context, { channelCount: 2, channelCountMode: "explicit" });
    this.#panner = new StereoPannerNode(context);
    this.#fader.connect(this.#volume).connect(this.#panner).connect(context.destination);

    this.started = clip.buffer.then((buffer) => {
      if (this.#over) return;
      if (buffer) this.#source = new BufferSource(this.#fader, buffer, options, this.#end);
      else if (clip.files) this.#source = new StreamSource(this.#fader, clip.files, options, this.#end, clip.fail);
      else return this.#end();
      this.#fadeIn = { start: context.currentTime, seconds: options.fade };
      if (options.fade > 0) this.#fade(0, 1, options.fade);
      this.#source.setPitch(this.#pitch);
    });
  }

  /**
   * @param {number} volume
   * @param {number} pan From -1 at the left to 1.
   * @param {number} pitch At 0 the sound waits where it is.
   */
  set(volume, pan, pitch) {
    // The panner adds one side to the other, which would be louder towards the edges.
    this.#move(this.#volume.gain, volume / Math.sqrt(1 + Math.sin(Math.abs(pan) * Math.PI / 2)));
    this.#move(this.#panner.pan, pan);
    if (pitch !== this.#pitch) this.#source?.setPitch(pitch);
    this.#pitch = pitch;
  }

  /**
   * @param {number} seconds
   * @param {Voice} [successor]
   */
  async stop(seconds, successor) {
    if (this.#audible() && seconds > 0) await successor?.started;
    if (!this.#audible()) return this.#end();
    const now = this.#context.currentTime, { start, seconds: rise } = this.#fadeIn;
    seconds = Math.max(seconds, SMOOTHING);
    this.#fade(rise > 0 ? Math.min(1, (now - start) / rise) : 1, 0, seconds);
    // A timer would run on while the game is paused.
    const clock = new ConstantSourceNode(this.#context, { offset: 0 });
    clock.onended = this.#end;
    clock.connect(this.#fader);
    clock.start();
    clock.stop(now + seconds);
  }

  #audible() {
    return this.#source !== undefined && this.#pitch > 0 && this.#context.state === "running";
  }

  /**
   * @param {AudioParam} param
   * @param {number} value
   */
  #move(param, value) {
    const now = this.#context.currentTime;
    if (this.#audible()) param.setTargetAtTime(value, now, SMOOTHING);
    else param.cancelScheduledValues(now).setValueAtTime(value, now);
  }

  /**
   * @param {number} from A share of the power, as is `to`.
   * @param {number} to
   * @param {number} seconds
   */
  #fade(from, to, seconds) {
    const { gain } = this.#fader, now = this.#context.currentTime;
    gain.cancelScheduledValues(now).setValueAtTime(Math.sqrt(from), now);
    for (let step = 1; step <= FADE_STEPS; step++) {
      const done = step / FADE_STEPS;
      gain.linearRampToValueAtTime(Math.sqrt(from * (1 - done) + to * done), now + seconds * done);
    }
  }

  #end = () => {
    this.#over = true;
    this.#source?.close();
    this.#source = undefined;
    this.#panner.disconnect();
    this.#ended();
  };
}
