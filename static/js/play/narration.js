import { spokenMove } from "../board/speech.js";
import { announce } from "../lib/announce.js";
import { me } from "../lib/site.js";
import { fill, shownName } from "../lib/words.js";

/**
 * Tells screen readers what changed on the board. Turns, offers and results come with the prompt.
 * @param {GameMessage} game
 * @param {GameMessage | null} before
 */
export function narrateChange(game, before) {
  const { moves, black, white } = game;
  if (!game.result && black !== white && (game.id !== before?.id || black !== before.black)) {
    announce(
      fill(gettext("{black} has black, and {white} has white"), {
        black: shownName(black),
        white: shownName(white),
      }),
    );
  }
  if (game.id !== before?.id) return;
  // After a lost connection, one message may hold both a takeback and new moves.
  let kept = 0;
  while (kept < moves.length && moves[kept] === before.moves[kept]) kept++;
  const undone = before.moves.slice(kept).map((move) => (move === "pass" ? gettext("pass") : move));
  if (undone.length) announce(fill(gettext("Taken back: {moves}"), { moves: undone.join(", ") }));
  for (let ply = kept; ply < moves.length; ply++) announce(spokenMove(moves, ply));
  for (const point of game.step?.proposals ?? []) {
    if (before.step?.proposals.includes(point)) continue;
    announce(fill(gettext("{point}, offered as the fifth move"), { point }));
  }
  // Whoever made the offer is told by a toast.
  if (
    before.offer &&
    before.offer.by !== me &&
    !game.offer &&
    !game.result &&
    game.turn_id === before.turn_id
  ) {
    announce(gettext("The offer was declined or withdrawn"));
  }
}

let said = { text: "", gist: "" };

/**
 * Says each part of the prompt when it changes. A countdown is said once, as it begins.
 * @param {import("./prompt.js").Prompt} prompt
 */
export function narratePrompt({ text, detail = "", countdown = false, quiet = false }) {
  const gist = countdown ? detail.replace(/\d+/g, "") : detail;
  if (text !== said.text) announce(text);
  if (detail && !quiet && gist !== said.gist) announce(detail);
  said = { text, gist: quiet ? said.gist : gist };
}
