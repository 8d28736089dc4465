/* global AudioWorkletProcessor, registerProcessor, sampleRate */
// The audio thread's half of listen.js.
registerProcessor("recorder", class extends AudioWorkletProcessor {
  channels = null;
  framesLeft = Infinity;

  constructor() {
    super();
    this.port.onmessage = ({ data }) => {
      this.framesLeft = data === "start" ? Infinity : data * sampleRate;
      if (data !== "start") return;
      this.channels = [[], []];
      this.port.postMessage(true);
    };
  }

  process([input]) {
    this.channels?.forEach((samples, channel) => samples.push(...input[channel] ?? new Float32Array(128)));
    if (this.channels && (this.framesLeft -= 128) <= 0) {
      this.port.postMessage(this.channels);
      this.channels = null;
    }
    return true;
  }
});
