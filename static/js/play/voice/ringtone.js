import { sharedAudio } from "../../lib/audio.js";
import { byId } from "../../lib/dom.js";
import { inOneTab } from "../../lib/storage.js";

/**
 * Two short trills, once: the player may be in the middle of a thought.
 * @param {number} callId
 */
export function ringFor(callId) {
  if (!byId("prefer-sounds", HTMLInputElement).checked) return;
  const audio = sharedAudio();
  // Leave it to a tab that can be heard.
  if (!audio) return;
  inOneTab("call-rang", String(callId), () => {
    navigator.vibrate?.([400, 200, 400]);
    const start = audio.currentTime;
    const bell = new OscillatorNode(audio);
    const volume = new GainNode(audio, { gain: 0 });
    for (let step = 0; step < 20; step++) {
      bell.frequency.setValueAtTime(step % 2 ? 880 : 700, start + step * 0.05);
      volume.gain.setTargetAtTime(step % 12 < 7 ? 0.15 : 0, start + step * 0.05, 0.01);
    }
    bell.connect(volume).connect(audio.destination);
    bell.onended = () => volume.disconnect();
    bell.start(start);
    bell.stop(start + 1);
  });
}
