import { sharedAudio } from "../../lib/audio.js";

// At 48 kHz this is 170 ms, so nothing is missed between two readings.
const SAMPLES = 8192;

/** How loud a microphone is. A call's statistics do not say in Firefox. */
export class Meter {
  /** @type {{source: MediaStreamAudioSourceNode, analyser: AnalyserNode} | null} */
  #nodes = null;
  #samples = new Float32Array(SAMPLES);
  #microphone;

  /** @param {MediaStream} microphone */
  constructor(microphone) {
    this.#microphone = microphone;
  }

  /** @returns {number} The latest peak, from 0 to 1. */
  level() {
    const audio = sharedAudio();
    if (!audio || !this.#microphone.active) return 0;
    if (!this.#nodes) {
      const source = audio.createMediaStreamSource(this.#microphone);
      this.#nodes = { source, analyser: new AnalyserNode(audio, { fftSize: SAMPLES }) };
      source.connect(this.#nodes.analyser);
    }
    this.#nodes.analyser.getFloatTimeDomainData(this.#samples);
    return this.#samples.reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 0);
  }

  close() {
    this.#nodes?.source.disconnect();
  }
}
