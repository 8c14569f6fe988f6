import { BoardInput } from "../board/input.js";
import { MoveList } from "../board/move-list.js";
import { colourOfPly } from "../board/points.js";
import { showAddress } from "../lib/address.js";
import { byId, element, embedded } from "../lib/dom.js";
import { asFailure, pause, toastFailure } from "../lib/requests.js";
import { share } from "../lib/share.js";
import { preference } from "../lib/storage.js";
import { stillTrying } from "./answers.js";
import { EnginePanel } from "./engine-panel.js";
import { offerSizes } from "./new-board.js";
import { board, fieldsOf, offerToPlayFrom, queryOf, rulingsOn } from "./position.js";
import { Branch } from "./tree.js";

const RETRY_MS = 3000;

/** @type {import("./position.js").Rulings} */
const start = embedded("start");
const root = new Branch();
const known = new Map([[start.moves.join(), start]]);
const numbers = preference("numbers", false, draw);
const input = new BoardInput(board, play);
const list = new MoveList(arrive);
const engine = new EnginePanel(draw, (line) => {
  const moves = list.shownMoves;
  root.follow([...moves, ...line]);
  show([...moves, line[0]]);
});
let placing = Promise.resolve();
/** Rises with each step, so that a late answer is ignored. */
let visit = 0;

/** @param {string[]} moves */
async function rulings(moves) {
  const found = known.get(moves.join()) ?? (await rulingsOn(moves));
  known.set(moves.join(), found);
  return found;
}

/**
 * The server rules on each stone, so quick clicks wait their turn.
 * @param {string} point
 */
function play(point) {
  placing = placing.then(async () => {
    const moves = [...list.shownMoves, point];
    if (await rulings(moves).catch(toastFailure)) show(moves);
  });
}

/** @param {string[]} moves */
function show(moves) {
  list.setMoves(root.follow(moves).tip.moves);
  list.goTo(moves.length);
}

async function arrive() {
  const moves = list.shownMoves;
  showAddress(queryOf(moves));
  byId("to-explorer").setAttribute("href", `/explorer/${queryOf(moves)}`);
  listVariations(root.follow(moves));
  byId("to-editor").setAttribute("href", `/editor/${queryOf(moves)}`);
  byId("to-study").setAttribute("href", `/studies/new/${queryOf([])}&lines=${root.lines().join(",")}`);
  byId("prune", HTMLButtonElement).disabled = moves.length === 0;
  engine.setPosition(null);
  offerToPlayFrom(null);
  for (const mine = ++visit; mine === visit; await pause(RETRY_MS)) {
    try {
      const position = await rulings(moves);
      if (mine !== visit) return;
      engine.setPosition({ ...position, rule: fieldsOf([]).rule, size: board.size });
      return offerToPlayFrom(position.over ? null : moves);
    } catch (error) {
      const { temporary, message } = asFailure(error);
      if (mine === visit) engine.setPosition(null, temporary ? stillTrying() : message);
      if (!temporary) return;
    }
  }
}

/** @param {Branch} here */
function listVariations(here) {
  const tried = [here.parent?.replies ?? [], here.replies].filter((branches) => branches.length > 1).flat();
  const buttons = tried
    .map((branch) => ({ branch, label: `${branch.moves.length}. ${branch.move}` }))
    .sort((a, b) => a.label.localeCompare(b.label, "en", { numeric: true }))
    .map(({ branch, label }) => {
      const ariaPressed = String(branch === here);
      return element(
        "button",
        { className: "button small", ariaPressed, onclick: () => show(branch.moves) },
        label,
      );
    });
  const heading = buttons.length
    ? gettext("Variations")
    : gettext("Go back and play another move to make a variation.");
  byId("variations").replaceChildren(element("span", { className: "hint" }, heading), ...buttons);
}

function draw() {
  const moves = list.shownMoves;
  const position = known.get(moves.join());
  board.draw({
    moves,
    numbers: numbers.checked,
    winningLine: position?.winning_line,
    forbidden: position?.forbidden,
    ...engine.picture,
  });
  input.allow(position?.over ? null : colourOfPly(moves.length), moves);
}

byId("share").onclick = () => share(board.size, list.shownMoves, location.href);
offerSizes();
byId("prune").onclick = () => {
  const moves = list.shownMoves;
  root.follow(moves).remove();
  show(moves.slice(0, -1));
};
document.getElementById("pass")?.addEventListener("click", () => play("pass"));
// The fragment carries the rest of a game, which the position in the query is a part of.
const rest = location.hash.match(/pass|[a-z]\d+/g) ?? [];
root.follow([...start.moves, ...rest]);
show(start.moves);
