import { BoardInput } from "../board/input.js";
import { colourOfPly } from "../board/points.js";
import { spokenMove } from "../board/speech.js";
import { announce } from "../lib/announce.js";
import { byId, embedded } from "../lib/dom.js";
import { request } from "../lib/requests.js";
import { fill } from "../lib/words.js";
import { answerTo, board, linkTo, rulingsOn } from "./position.js";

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
  show(gettext("The computer is thinking…"), { sent: point });
  const line = position.moves.slice(start.moves.length).join(" ");
  const taken = await request(`${location.pathname}move/`, { line, point });
  const answer = taken?.question && (await answerTo(taken.question, current));
  const kept = taken?.question === null || answer?.keeps_win;
  const next = kept && (await rulingsOn([...position.moves, point, ...(answer ? [answer.reply] : [])]));
  if (!current()) return;
  if (next) {
    position = next;
    if (answer) announce(spokenMove(next.moves, next.moves.length - 1));
    if (next.over) show(gettext("Solved!"), {});
    else show(gettext("Right. Keep going."), { open: true });
  } else if (answer && !kept) {
    const detail = answer.reply
      ? fill(gettext("The defence answers {move}. Try another move."), { move: answer.reply })
      : "";
    show(fill(gettext("{move} does not force a win"), { move: point }), { detail, open: true });
  } else {
    show(gettext("Your turn"), { open: true });
  }
}

function begin() {
  round++;
  position = start;
  show(gettext("Your turn"), { detail: gettext("Threaten to win with every move."), open: true });
}

byId("again").onclick = begin;
byId("give-up").onclick = async () => {
  const solution = await request(`${location.pathname}solution/`, {});
  if (!solution) return;
  begin();
  show(gettext("One way to win"), { detail: solution.moves.join(" "), variation: solution.moves });
};
linkTo(start.moves);
begin();
