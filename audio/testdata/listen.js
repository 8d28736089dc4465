// Taps whatever is connected to the speakers.
{
  const taps = new Map();
  const connect = AudioNode.prototype.connect;
  AudioNode.prototype.connect = function (to) {
    if (to instanceof AudioDestinationNode) {
      if (!taps.has(to.context)) taps.set(to.context, new AnalyserNode(to.context, { smoothingTimeConstant: 0 }));
      connect.call(this, taps.get(to.context));
    }
    return connect.call(this, to);
  };

  // The loudest frequency, or 0 for silence. The analyser of a suspended context keeps what it last heard.
  globalThis.heard = () => {
    let best = { level: -60, hertz: 0 };
    for (const [context, analyser] of taps) {
      const levels = new Float32Array(analyser.frequencyBinCount);
      analyser.getFloatFrequencyData(levels);
      const level = Math.max(...levels);
      if (level > best.level && context.state === "running") best = { level, hertz: levels.indexOf(level) * context.sampleRate / analyser.fftSize };
    }
    return best.hertz;
  };

  // Records on the audio thread, so that a busy machine loses no sample.
  let recorder;
  const ask = (message) => new Promise((resolve) => {
    recorder.port.onmessage = ({ data }) => resolve(data);
    recorder.port.postMessage(message);
  });
  globalThis.startRecording = async () => {
    if (!recorder) {
      const [[context, analyser]] = taps;
      await context.audioWorklet.addModule("recorder.js");
      recorder = new AudioWorkletNode(context, "recorder", { channelCount: 2, channelCountMode: "explicit" });
      connect.call(connect.call(analyser, recorder), context.destination);
    }
    return ask("start");
  };

  // Records for some seconds more, and gives a tone's amplitude and phase in each twentieth of a second, by channel.
  globalThis.endRecording = async (seconds, ...tones) => {
    const channels = await ask(seconds), rate = recorder.context.sampleRate, size = Math.round(rate / 20);
    return tones.map((hertz) => channels.map((samples) => Array.from({ length: Math.floor(samples.length / size) }, (_, n) => {
      let x = 0, y = 0;
      for (let i = n * size; i < (n + 1) * size; i++) {
        x += samples[i] * Math.cos(2 * Math.PI * hertz * i / rate);
        y += samples[i] * Math.sin(2 * Math.PI * hertz * i / rate);
      }
      return { amplitude: 2 * Math.hypot(x, y) / size, phase: Math.atan2(y, x) };
    })));
  };
}
