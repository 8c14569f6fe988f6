import { byId } from "../lib/dom.js";
import { inOneTab } from "../lib/storage.js";

/**
 * Two short trills, once: the player may be in the middle of a thought.
 * @param {number} callId
 */
export function ringFor(callId) {
  if (!byId("prefer-sounds", HTMLInputElement).checked || navigator.userActivation?.hasBeenActive === false)
    return;
  inOneTab("call-rang", String(callId), () => {
    navigator.vibrate?.([400, 200, 400]);
    const audio = new AudioContext();
    const bell = new OscillatorNode(audio);
    const volume = new GainNode(audio, { gain: 0 });
    for (let step = 0; step < 20; step++) {
      bell.frequency.setValueAtTime(step % 2 ? 880 : 700, step * 0.05);
      volume.gain.setTargetAtTime(step % 12 < 7 ? 0.15 : 0, step * 0.05, 0.01);
    }
    bell.connect(volume).connect(audio.destination);
    bell.onended = () => audio.close();
    bell.start();
    bell.stop(1);
  });
}
