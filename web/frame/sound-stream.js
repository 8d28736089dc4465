// Plays a sound that is too long to hold decoded, through a media element.

export class StreamSource {
  #element = new Audio();
  #urls;
  #context;
  #pitch = 0;

  /**
   * @param {AudioNode} output
   * @param {Blob[]} files
   * @param {{loop: boolean}} options
   * @param {() => void} ended
   * @param {(cause: string) => void} fail
   */
  constructor(output, files, { loop }, ended, fail) {
    const element = this.#element;
    this.#urls = files.map((file) => URL.createObjectURL(file));
    this.#context = /** @type {AudioContext} */ (output.context);
    this.#context.createMediaElementSource(element).connect(output);
    this.#context.addEventListener("statechange", this.#follow);
    let part = 0;
    element.src = this.#urls[part];
    element.preservesPitch = false;
    element.loop = loop && files.length === 1;
    element.onended = () => {
      if (++part === files.length && !loop) return ended();
      element.src = this.#urls[part %= files.length];
      this.#follow();
    };
    element.onerror = () => {
      fail(`${element.error?.message}. It is long enough to be streamed, for which a Content Security Policy must allow media-src blob:`);
      ended();
    };
  }

  /** @param {number} pitch At 0 the sound waits where it is. */
  setPitch(pitch) {
    this.#pitch = pitch;
    this.#follow();
  }

  // The element has a clock of its own, which would run on while the context is suspended.
  #follow = () => {
    if (this.#pitch === 0 || this.#context.state !== "running") return this.#element.pause();
    this.#element.playbackRate = this.#pitch;
    // A pause rejects this too. A bad file comes to onerror.
    this.#element.play().catch(() => {});
  };

  close() {
    this.#context.removeEventListener("statechange", this.#follow);
    this.#element.onerror = null;
    this.#element.removeAttribute("src");
    this.#element.load();
    this.#urls.forEach((url) => URL.revokeObjectURL(url));
  }
}
