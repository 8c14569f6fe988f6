import { naming } from "../../lib/words.js";

/** @typedef {import("./call.js").VoiceCall} VoiceCall */

/**
 * @param {VoiceCall} voice
 * @param {string} name The other person.
 */
export function statusOf(voice, name) {
  const sentences = {
    idle: voice.ending ? endingOf(voice.ending) : gettext("Voice chat"),
    asking: gettext("Waiting for the microphone…"),
    calling: gettext("Ringing…"),
    incoming: naming(gettext("{name} is calling you."), name),
    elsewhere: gettext("The call is in another tab."),
    connecting: gettext("Connecting…"),
    connected: gettext("Connected"),
    reconnecting: gettext("Reconnecting…"),
  };
  return sentences[voice.phase];
}

/** @param {NonNullable<VoiceCall["ending"]>} ending */
function endingOf({ reason, incoming, lost }) {
  switch (reason) {
    case "declined":
      return gettext("The call was declined.");
    case "unanswered":
      return incoming ? gettext("You missed a call.") : gettext("There was no answer.");
    case "cancelled":
      return incoming ? gettext("You missed a call.") : gettext("The call ended.");
    case "left":
      return gettext("The call ended: a player left their seat.");
    case "not_allowed":
      return gettext("The call ended: it is no longer allowed.");
    case "no_microphone":
      return gettext("The call failed: one of you has no microphone.");
    case "gone":
    case "failed":
      return lost || reason === "gone"
        ? gettext("The call ended: the connection was lost.")
        : gettext("The call failed: no route between you. Ask the host about TURN.");
    default:
      return gettext("The call ended.");
  }
}
