import { chime, sharedAudio } from "../lib/audio.js";
import { me } from "../lib/site.js";
import { inOneTab, preference } from "../lib/storage.js";
import { flagTitle } from "../lib/title.js";
import { toast } from "../lib/toast.js";
import { narrateChange } from "./narration.js";
import { policy } from "./state.js";

const sounds = preference("sounds", true);

/**
 * Tells of a change by sound, and to screen readers.
 * @param {GameMessage} game
 * @param {GameMessage | null} before
 */
export function signalChange(game, before) {
  const moved = before?.id === game.id && game.moves.length > before.moves.length;
  const ply = game.moves.length - 1;
  narrateChange(game, before);
  if (game.result && before && !before.result) ring(game, [523, 659, 784], 0.3);
  else if (moved) ring(game, [game.moves.length % 2 ? 420 : 480], 0.07);
  else if (game.offer && game.offer.id !== before?.offer?.id) ring(game, [660, 660], 0.15);
  else if (!game.result && game.id !== before?.id && ply < 0) ring(game, [440, 660], 0.2);
}

/** @param {import("./state.js").TableState} state */
export function signalTurn({ myTurn, myColour, liveGame }) {
  const justPaired = policy.paired && policy.needs_presence && myColour && !liveGame?.underway;
  flagTitle("turn", myTurn ? gettext("Your turn") : justPaired ? gettext("Your game has begun") : "");
}

/**
 * On a phone the chat is out of sight, so a player is shown what became of an offer.
 * @param {ChatMessage} message
 * @param {import("./state.js").TableState} state
 */
export function signalNotice({ notice, text }, { lastAsker, mySeat }) {
  if (notice === "declined" && lastAsker === me) toast(gettext("Your offer was declined."));
  else if ((notice === "offer_void" || notice === "conditional_move") && mySeat) toast(text);
}

/**
 * @param {GameMessage} game
 * @param {number[]} pitches
 * @param {number} seconds
 */
function ring(game, pitches, seconds) {
  if (sounds.checked && sharedAudio())
    inOneTab("rang", `${game.id}:${game.version}`, () => chime(pitches, seconds));
}
