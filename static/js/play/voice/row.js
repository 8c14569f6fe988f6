import { byId } from "../../lib/dom.js";
import { DOUBLE_CLICK_MS, spendClick } from "../../lib/double-click.js";
import { toast } from "../../lib/toast.js";
import { fill, shownName } from "../../lib/words.js";
import { ringFor } from "./ringtone.js";
import { statusOf } from "./wording.js";

/** @typedef {import("./call.js").VoiceCall} VoiceCall */
/** @typedef {{label: string, act: () => void, primary?: boolean, disabled?: boolean}} Action */

/** @type {Record<string, number>} */
const arming = {};

/**
 * @param {VoiceCall} voice
 * @param {import("../state.js").TableState} state
 */
export function renderVoice(voice, state) {
  const row = document.getElementById("voice");
  if (!row) return;
  const { phase, call, peer, muted } = voice;
  const opponent = state.table?.seats[state.mySeat === "black" ? "white" : "black"];
  const name = (voice.incoming ? call?.from : call?.to) ?? "";
  const status = statusOf(voice, name);
  row.hidden = !state.mySeat;
  row.dataset.phase = phase;
  // On a phone the row stays in sight for as long as the microphone may be open.
  const pinned = phase !== "idle" && phase !== "elsewhere";
  row.classList.toggle("pinned", pinned);
  document.body.classList.toggle("in-call", pinned);
  byId("voice-live").hidden = !pinned || phase === "incoming" || phase === "asking" || muted.mine;
  if (write(byId("voice-status"), status)) {
    if (call && phase === "incoming") ringFor(call.id);
    // On a phone the row may be out of sight, with the reason in it.
    if (voice.ending && row.getBoundingClientRect().bottom > innerHeight) toast(status);
  }

  byId("voice-speakers").hidden = phase !== "connected";
  showSpeaker("voice-mine", gettext("You"), peer?.speaking.mine, muted.mine);
  showSpeaker("voice-theirs", shownName(name), peer?.speaking.theirs, muted.theirs);

  const [first, second] = actionsFor(voice, state.connected && Boolean(opponent?.connected));
  showAction("voice-first", first);
  showAction("voice-second", second);

  if (voice.advice) {
    byId("voice-advice").textContent = voice.advice;
    voice.advice = "";
    byId("voice-dialog", HTMLDialogElement).showModal();
  }
}

/**
 * @param {VoiceCall} voice
 * @param {boolean} reachable
 * @returns {[Action | null, Action]}
 */
function actionsFor(voice, reachable) {
  const [pickUp, hangUp] = [() => voice.pickUp(), () => voice.hangUp()];
  switch (voice.phase) {
    case "idle":
      return [null, { label: gettext("Call"), act: pickUp, disabled: !reachable }];
    case "incoming":
      return [
        { label: gettext("Answer"), act: pickUp, primary: true },
        { label: gettext("Decline"), act: hangUp },
      ];
    default: {
      const label = voice.muted.mine ? gettext("Unmute") : gettext("Mute");
      const mute = { label, act: () => voice.toggleMute(), primary: voice.muted.mine };
      return [voice.peer && mute, { label: gettext("Hang up"), act: hangUp }];
    }
  }
}

/**
 * The two buttons stay and change their meaning, which keeps the keyboard's focus. One that has
 * just changed ignores clicks for a moment: they were meant for what it said before.
 * @param {string} id
 * @param {Action | null} action
 */
function showAction(id, action) {
  const button = byId(id, HTMLButtonElement);
  button.hidden = !action;
  button.disabled = Boolean(action?.disabled);
  button.classList.toggle("primary", Boolean(action?.primary));
  button.onclick = () => {
    if (button.hasAttribute("aria-disabled")) return;
    spendClick();
    action?.act();
  };
  if (!write(button, action?.label ?? "")) return;
  button.setAttribute("aria-disabled", "true");
  clearTimeout(arming[id]);
  arming[id] = setTimeout(() => button.removeAttribute("aria-disabled"), DOUBLE_CLICK_MS);
}

/**
 * @param {string} id
 * @param {string} name
 * @param {boolean | undefined} speaking
 * @param {boolean} muted
 */
function showSpeaker(id, name, speaking, muted) {
  const node = byId(id);
  write(node, name);
  node.classList.toggle("speaking", Boolean(speaking) && !muted);
  node.classList.toggle("muted", muted);
  const label = muted ? fill(gettext("{name}: microphone off"), { name }) : name;
  if (node.title === label) return;
  node.title = label;
  node.setAttribute("aria-label", label);
}

/**
 * Leaves unchanged text alone, which a screen reader would otherwise read out again.
 * @param {HTMLElement} node
 * @param {string} text
 * @returns {boolean} Whether it changed.
 */
function write(node, text) {
  if (node.textContent === text) return false;
  node.textContent = text;
  return true;
}
