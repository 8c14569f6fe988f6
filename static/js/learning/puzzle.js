import { BoardInput } from "../board/input.js";
import { colourOfPly } from "../board/points.js";
import { spokenMove } from "../board/speech.js";
import { announce } from "../lib/announce.js";
import { byId, embedded } from "../lib/dom.js";
import { asFailure, request, send } from "../lib/requests.js";
import { fill } from "../lib/words.js";
import { answerTo, board, linkTo, thinking } from "./position.js";

/** @type {import("./position.js").Rulings} */
const start = embedded("start");
const input = new BoardInput(board, play);
let position = start;
/** Rises whenever the user moves on, so that a late answer is ignored. */
let round = 0;

/**
 * @param {string} text
 * @param {{detail?: string, open?: boolean, sent?: string, variation?: string[]}} state
 */
function show(text, { detail = "", open = false, sent, variation }) {
  const { moves, forbidden, winning_line: winningLine } = position;
  board.draw({ moves, forbidden, winningLine, sent, variation });
  input.allow(open ? colourOfPly(moves.length) : null, moves);
  byId("prompt-text").textContent = text;
  byId("prompt-detail").textContent = detail;
  byId("next").classList.toggle("primary", position.over || variation !== undefined);
}

/** @param {string} point */
async function play(point) {
  const mine = ++round;
  const current = () => mine === round;
  /** @param {string} status */
  const say = (status) => byId("prompt-text").textContent === status || show(status, { sent: point });
  say(thinking());
  const line = position.moves.slice(start.moves.length).join(" ");
  try {
    const taken = await send(`${location.pathname}move/`, { fields: { line, point } });
    const answer = taken.question ? await answerTo(taken.question, current, say) : taken;
    if (current()) showAnswer(point, answer);
  } catch (error) {
    const { code, message } = asFailure(error);
    if (!current()) return;
    // The line was somebody else's: the user has logged in or out in another tab.
    if (code === "stale_turn") begin(gettext("The puzzle has started again."));
    else show(gettext("Your turn"), { detail: message, open: true });
  }
}

/**
 * @param {string} move
 * @param {{position?: import("./position.js").Rulings, reply?: string | null, slower?: boolean}} answer
 */
function showAnswer(move, { position: next, reply, slower }) {
  if (next) {
    position = next;
    if (reply) announce(spokenMove(next.moves, next.moves.length - 1));
    if (next.over) show(gettext("Solved!"), {});
    else show(gettext("Right. Keep going."), { open: true });
  } else if (slower) {
    const detail = gettext("There is a quicker win. Try another move.");
    show(fill(gettext("{move} wins, but too slowly"), { move }), { detail, open: true });
  } else {
    const detail = reply
      ? fill(gettext("The defence answers {move}. Try another move."), { move: reply })
      : gettext("Try another move.");
    show(fill(gettext("{move} does not force a win"), { move }), { detail, open: true });
  }
}

function begin(detail = gettext("Threaten to win with every move.")) {
  round++;
  position = start;
  show(gettext("Your turn"), { detail, open: true });
}

byId("again").onclick = () => begin();
byId("give-up").onclick = async () => {
  const solution = await request(`${location.pathname}solution/`, {});
  if (!solution) return;
  begin();
  show(gettext("One way to win"), { detail: solution.moves.join(" "), variation: solution.moves });
};
linkTo(start.moves);
begin();
