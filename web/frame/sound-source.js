// Plays a decoded sound.

export class BufferSource {
  #output;
  #buffer;
  #loop;
  #ended;
  /** @type {AudioBufferSourceNode | undefined} */
  #node;
  #pitch = 0;
  // A node does not tell how far it is. The sound was at #position when the context's time was #since.
  #position;
  #since = 0;

  /**
   * @param {AudioNode} output
   * @param {AudioBuffer} buffer
   * @param {{loop: boolean, from: number}} options
   * @param {() => void} ended
   */
  constructor(output, buffer, { loop, from }, ended) {
    this.#output = output;
    this.#buffer = buffer;
    this.#loop = loop;
    this.#position = from;
    this.#ended = ended;
  }

  /** @param {number} pitch At 0 the sound waits where it is. */
  setPitch(pitch) {
    const { context } = this.#output;
    this.#position = (this.#position + (context.currentTime - this.#since) * this.#pitch) % this.#buffer.duration;
    this.#since = context.currentTime;
    this.#pitch = pitch;
    if (pitch === 0) {
      this.close();
    } else if (this.#node) {
      this.#node.playbackRate.value = pitch;
    } else {
      this.#node = new AudioBufferSourceNode(context, { buffer: this.#buffer, loop: this.#loop, playbackRate: pitch });
      this.#node.onended = this.#ended;
      this.#node.connect(this.#output);
      this.#node.start(0, this.#position);
    }
  }

  close() {
    if (!this.#node) return;
    this.#node.onended = null;
    this.#node.stop();
    this.#node = undefined;
  }
}
