// The page's one AudioContext. Safari leaves a context silent unless a tap made or resumed it, so
// one made when a sound is due would never be heard.

const STARTING_MS = 1000;
/** @type {AudioContext | undefined} */
let context;
let tappedAt = -Infinity;

/** @returns {AudioContext | null} Null while the browser would not play it. Never close it. */
export function sharedAudio() {
  // What is scheduled on a suspended context would all sound together at the next tap.
  const awake = context?.state === "running" || performance.now() - tappedAt < STARTING_MS;
  return context && awake ? context : null;
}

function wake() {
  context ??= new AudioContext();
  // iOS suspends it again after a phone call or a locked screen.
  if (context.state !== "running") context.resume().catch(console.warn);
}

function onTap() {
  tappedAt = performance.now();
  wake();
}

for (const type of ["click", "touchend", "keydown"]) {
  addEventListener(type, onTap, { capture: true, passive: true });
}
// A browser may count the tap that led to this page.
if (navigator.userActivation?.hasBeenActive) wake();

/**
 * Plays these pitches one after another, if the browser will.
 * @param {number[]} pitches
 * @param {number} seconds
 */
export function chime(pitches, seconds) {
  const audio = sharedAudio();
  if (audio) for (const [index, pitch] of pitches.entries()) tone(audio, pitch, index * 0.12, seconds);
}

/**
 * @param {AudioContext} audio
 * @param {number} pitch
 * @param {number} delay
 * @param {number} seconds
 */
function tone(audio, pitch, delay, seconds) {
  const start = audio.currentTime + delay;
  const wave = new OscillatorNode(audio, { type: "triangle", frequency: pitch });
  const volume = new GainNode(audio);
  volume.gain.setValueAtTime(0.25, start).exponentialRampToValueAtTime(0.001, start + seconds);
  wave.connect(volume).connect(audio.destination);
  wave.start(start);
  wave.stop(start + seconds);
}
