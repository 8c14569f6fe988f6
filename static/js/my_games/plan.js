// A slow game's private board: lines to try, and to save as conditional moves.

import { BoardInput } from "../board/input.js";
import { MoveList } from "../board/move-list.js";
import { colourOfPly } from "../board/points.js";
import { board, rulingsOn } from "../learning/position.js";
import { byId, disc, element, embedded, redraw } from "../lib/dom.js";
import { asFailure, send, toastFailure } from "../lib/requests.js";
import { toast } from "../lib/toast.js";
import { fill } from "../lib/words.js";
import { hearLobby } from "../lobby/connection.js";
import { keepNotes } from "./notes.js";

/** @typedef {{moves: string[], turn_id: number, over: boolean, your_turn: boolean, takes_lines: boolean, lines: string[][], notes: string, notes_version: number}} Plan */

const ADDRESS = `${location.pathname}lines/`;

/** @type {Plan} */
let plan = embedded("plan");
/** @type {Map<string, import("../learning/position.js").Rulings>} */
const known = new Map();
const input = new BoardInput(board, play);
const list = new MoveList(arrive);
let placing = Promise.resolve();

/** @param {string[]} moves */
async function ruleOn(moves) {
  if (!known.has(moves.join())) known.set(moves.join(), await rulingsOn(moves));
  return true;
}

/**
 * The server rules on each stone, so quick taps wait their turn.
 * @param {string} point
 */
function play(point) {
  placing = placing.then(async () => {
    const moves = [...list.shownMoves, point];
    if (await ruleOn(moves).catch(toastFailure)) show(moves);
  });
}

/** @param {string[]} moves */
function show(moves) {
  list.setMoves(moves);
  list.goTo(moves.length);
}

function arrive() {
  draw();
  // Only the marks of forbidden points wait for this.
  ruleOn(list.shownMoves).then(draw, asFailure);
}

/** How many of the shown moves are the game's own. */
function sharedCount() {
  const parting = list.shownMoves.findIndex((move, ply) => move !== plan.moves[ply]);
  return parting < 0 ? list.shown : parting;
}

/** The moves tried from the game's position, or null if the board shows an earlier one. */
const tried = () => (sharedCount() === plan.moves.length ? list.shownMoves.slice(plan.moves.length) : null);

/** @param {string[]} line */
const isSaved = (line) => plan.lines.some((saved) => line.every((move, ply) => move === saved[ply]));

function draw() {
  const [moves, shared, line] = [list.shownMoves, sharedCount(), tried()];
  const position = known.get(moves.join());
  board.draw({
    moves: moves.slice(0, shared),
    variation: moves.slice(shared),
    winningLine: position?.winning_line,
    forbidden: position?.forbidden,
  });
  input.allow(position?.over ? null : colourOfPly(moves.length), moves);
  redraw(byId("plan-advice"), advice(line), () => [advice(line)]);
  byId("save-line").hidden = !(plan.takes_lines && line?.length && line.length % 2 === 0 && !isSaved(line));
  byId("reset-line").hidden = line?.length === 0;
  byId("conditional").hidden = plan.over;
  const lines = [...plan.lines].sort();
  redraw(byId("saved-lines"), lines, () => lines.map((saved, at) => row(saved, lines[at - 1] ?? [])));
}

/** @param {string[] | null} line */
function advice(line) {
  if (plan.over) return gettext("The game is over. Your notes stay here.");
  if (plan.your_turn) return gettext("It is your turn. Try lines here, and go back to the game to move.");
  if (!plan.takes_lines) return gettext("Try lines here. Conditional moves begin once the opening is over.");
  if (line === null) return gettext("Conditional moves begin from the game's latest position.");
  if (line.length % 2) return gettext("Now place your answer.");
  if (!line.length) return gettext("Place a move that your opponent might play, and then your answer.");
  return isSaved(line)
    ? gettext("This line is saved. You can take it further.")
    : gettext("Save this line, or take it further.");
}

/**
 * A branch of the tree. The moves that it shares with the one above are faint.
 * @param {string[]} line
 * @param {string[]} above
 */
function row(line, above) {
  const parting = line.findIndex((move, ply) => move !== above[ply]);
  const moves = line.map((move, ply) =>
    element(
      "span",
      { className: ply < parting ? "shared" : "" },
      disc(colourOfPly(plan.moves.length + ply)),
      move === "pass" ? gettext("pass") : move,
    ),
  );
  const ariaLabel = fill(gettext("Remove the line {moves}"), { moves: line.join(" ") });
  const onclick = () => change(line, true);
  return element(
    "li",
    {},
    element("button", { className: "line", onclick: () => show([...plan.moves, ...line]) }, ...moves),
    element("button", { className: "button small", ariaLabel, onclick }, gettext("Remove")),
  );
}

/**
 * @param {string[]} line
 * @param {boolean} remove
 */
async function change(line, remove) {
  const fields = { turn_id: String(plan.turn_id), moves: line.join(" "), remove: String(remove) };
  const answer = await send(ADDRESS, { fields }).catch(toastFailure);
  if (!answer) return catchUp();
  take(answer);
  if (!remove) toast(gettext("The line is saved."));
  show(plan.moves);
}

const catchUp = () => send(ADDRESS).then(take, asFailure);

/** @param {Plan} latest */
function take(latest) {
  const movedOn = latest.turn_id !== plan.turn_id;
  if (latest.turn_id < plan.turn_id) return;
  plan = latest;
  if (!movedOn) return draw();
  toast(gettext("The game has moved on."));
  // A line that foresaw the move is still worth having on the board.
  show(tried() ? list.shownMoves : plan.moves);
}

byId("save-line").onclick = () => change(tried() ?? [], false);
byId("reset-line").onclick = () => show(plan.moves);
document.getElementById("pass")?.addEventListener("click", () => play("pass"));
hearLobby((message) => message.type === "inbox" && catchUp());
keepNotes(plan, () => send(ADDRESS));
show(plan.moves);
