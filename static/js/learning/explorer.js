import { BoardInput } from "../board/input.js";
import { MoveList } from "../board/move-list.js";
import { colourOfPly } from "../board/points.js";
import { showAddress } from "../lib/address.js";
import { byId, embedded } from "../lib/dom.js";
import { asFailure, pause, send, toastFailure } from "../lib/requests.js";
import { preference } from "../lib/storage.js";
import { stillTrying } from "./answers.js";
import { showExplored, showStatus } from "./explorer-panel.js";
import { offerSizes } from "./new-board.js";
import { board, fieldsOf, linkTo } from "./position.js";

/** @typedef {import("./explorer-panel.js").Explored} Explored */

const RETRY_MS = 3000;
const MARKED_MOVES = 9;

/** @type {import("./position.js").Rulings} */
const start = embedded("start");
const form = byId("explorer-source", HTMLFormElement);
const asked = new URLSearchParams(location.search);
/** @type {Map<string, Explored>} */
const known = new Map();
const numbers = preference("numbers", false, draw);
const input = new BoardInput(board, play);
const list = new MoveList(arrive);
/** The moves on the board, and those that were stepped back over. */
let line = start.moves;
let placing = Promise.resolve();
/** Rises with each step, so that a late answer is ignored. */
let visit = 0;

/** @param {string[]} moves */
const queryOf = (moves) => `?${new URLSearchParams({ ...Object.fromEntries(asked), ...fieldsOf(moves) })}`;

/** @param {string[]} moves */
async function explored(moves) {
  const kept = known.get(moves.join());
  /** @type {Explored} */
  const found = kept && !kept.uncounted ? kept : await send(`/explorer/moves/${queryOf(moves)}`);
  known.set(moves.join(), found);
  return found;
}

/**
 * The server rules on each stone, so quick clicks wait their turn.
 * @param {string} move
 */
function play(move) {
  placing = placing.then(async () => {
    const moves = [...list.shownMoves, move];
    if (await explored(moves).catch(toastFailure)) show(moves);
  });
}

/** @param {string[]} moves */
function show(moves) {
  if (moves.some((move, ply) => move !== line[ply])) line = moves;
  list.setMoves(line);
  list.goTo(moves.length);
}

async function arrive() {
  const moves = list.shownMoves;
  showAddress(queryOf(moves));
  linkTo(moves, line.slice(moves.length));
  draw();
  if ("invalid" in form.dataset) return;
  if (!known.has(moves.join())) showStatus("");
  for (const mine = ++visit; mine === visit; await pause(RETRY_MS)) {
    try {
      const answer = await explored(moves);
      if (mine !== visit) return;
      showExplored(answer, asked.get("source") === "imports", (move) => show([...moves, move]));
      draw();
      if (!answer.uncounted) return;
    } catch (error) {
      const { temporary, message } = asFailure(error);
      if (mine === visit) showStatus(temporary ? stillTrying() : message);
      if (!temporary) return;
    }
  }
}

function draw() {
  const moves = list.shownMoves;
  const answer = known.get(moves.join());
  const commonest = answer?.moves.slice(0, MARKED_MOVES).map(({ move }) => move) ?? [];
  board.draw({
    moves,
    numbers: numbers.checked,
    winningLine: answer?.rulings.winning_line,
    forbidden: answer?.rulings.forbidden,
    candidates: commonest.filter((move) => move !== "pass"),
  });
  input.allow(answer?.rulings.over ? null : colourOfPly(moves.length), moves);
}

function offerFilters() {
  const imports = form.source.value === "imports";
  for (const field of [form.opening, form.player, form.colour]) {
    field.disabled = imports;
    field.parentElement.hidden = imports;
  }
}

form.source.addEventListener("change", offerFilters);
addEventListener("pageshow", offerFilters);
form.addEventListener("submit", () => {
  // On another board or under other rules, the moves may not be legal.
  const { rule, size, moves } = fieldsOf(list.shownMoves);
  form.moves.value = form.rule.value === rule && form.size.value === size ? moves : "";
});
offerFilters();
offerSizes();
show(line);
