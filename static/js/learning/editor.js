// The position editor. It only moves stones about; the server says what can be done with them.

import { BoardInput } from "../board/input.js";
import { isPoint, placeOf, pointAt } from "../board/points.js";
import { showAddress } from "../lib/address.js";
import { byId, embedded } from "../lib/dom.js";
import { spendClick } from "../lib/double-click.js";
import { request, send, toastFailure } from "../lib/requests.js";
import { share } from "../lib/share.js";
import { isMember, loginUrl } from "../lib/site.js";
import { toast } from "../lib/toast.js";
import { mayGiveUpSeat } from "../lobby/other-seat.js";
import { wantSeat } from "../lobby/wanted-seat.js";
import { board, offerToPlayFrom } from "./position.js";

/**
 * @typedef {import("../board/points.js").Place} Place
 * @typedef {{moves: string[] | null, remark: string, winning_line: string[], forbidden: string[]}} Verdict
 */

/** @type {{stones: [string, Colour][], sizes: Record<string, number[]>}} */
const start = embedded("setup");
const [turn, rule, size] = ["turn", "rule", "size"].map((id) => byId(id, HTMLSelectElement));
const edge = board.size - 1;

/** @type {Record<string, (place: Place) => Place>} */
const TRANSFORMS = {
  rotate: ({ x, y }) => ({ x: edge - y, y: x }),
  mirror: ({ x, y }) => ({ x: edge - x, y }),
  left: ({ x, y }) => ({ x: x - 1, y }),
  right: ({ x, y }) => ({ x: x + 1, y }),
  up: ({ x, y }) => ({ x, y: y - 1 }),
  down: ({ x, y }) => ({ x, y: y + 1 }),
};

let stones = new Map(start.stones);
/** @type {{stones: typeof stones, turn: string}[]} */
const earlier = [];
/** @type {Verdict | null} */
let verdict = null;
const input = new BoardInput(board, place);

const tool = () => byId("tools").querySelector(":checked")?.getAttribute("value");
const toMove = () => /** @type {Colour} */ (turn.value);

/** @param {Colour} colour */
const other = (colour) => (colour === "black" ? "white" : "black");

/** @param {Colour} colour */
const pointsOf = (colour) => [...stones].flatMap(([point, own]) => (own === colour ? point : []));

/** As moves, which is how a board is drawn. The side with fewer stones passes. */
function asMoves() {
  const [black, white] = [pointsOf("black"), pointsOf("white")];
  const length = Math.max(black.length, white.length);
  return Array.from({ length }, (_, at) => [black[at] ?? "pass", white[at] ?? "pass"]).flat();
}

function query() {
  const [black, white] = [pointsOf("black").join(""), pointsOf("white").join("")];
  return `?${new URLSearchParams({ rule: rule.value, size: size.value, black, white, turn: turn.value })}`;
}

/** @param {Iterable<[string, Colour]>} changed */
function change(changed, nextTurn = toMove()) {
  earlier.push({ stones, turn: turn.value });
  stones = new Map(changed);
  turn.value = nextTurn;
  show();
}

/** @param {string} point */
function place(point) {
  const colour = tool() === "white" ? "white" : tool() === "black" ? "black" : toMove();
  const rest = [...stones].filter(([at]) => at !== point);
  const takesOff = tool() === "alternate" ? stones.has(point) : stones.get(point) === colour;
  if (tool() === "erase" || takesOff) change(rest);
  else change([...rest, [point, colour]], tool() === "alternate" ? other(colour) : toMove());
}

/** @param {string} name */
function transform(name) {
  /** @type {[string, Colour][]} */
  const moved = [...stones].map(([point, colour]) => [
    pointAt(TRANSFORMS[name](placeOf(point, board.size)), board.size),
    colour,
  ]);
  if (moved.every(([point]) => isPoint(point, board.size))) change(moved);
  else toast(gettext("A stone would leave the board."));
}

async function show() {
  const asked = query();
  showAddress(asked);
  verdict = null;
  draw();
  const answer = await send(`/editor/check/${asked}`).catch(toastFailure);
  if (asked !== query() || !answer) return;
  verdict = answer;
  byId("remark").textContent = answer.remark;
  byId("remark").classList.toggle("impossible", !answer.moves);
  draw();
}

function draw() {
  const [shown, moves] = [asMoves(), verdict?.moves ?? null];
  const marks = { winningLine: verdict?.winning_line, forbidden: verdict?.forbidden };
  board.draw({ moves: shown, setUp: shown.length, ...marks });
  // No point counts as taken, since a tap on a stone changes it or takes it off.
  input.allow(tool() === "white" ? "white" : tool() === "black" ? "black" : toMove(), []);
  if (moves) byId("analyse").setAttribute("href", `/analysis/?${new URLSearchParams(fields(moves))}`);
  else byId("analyse").removeAttribute("href");
  byId("save").setAttribute("href", `/studies/new/${query()}`);
  byId("invite").toggleAttribute("disabled", !moves?.length);
  byId("undo").toggleAttribute("disabled", earlier.length === 0);
  offerToPlayFrom(moves);
}

/** @param {string[]} moves */
const fields = (moves) => ({ rule: rule.value, size: size.value, moves: moves.join("") });

/** Another board is another page. The stones keep their place about the centre. */
function changeBoard() {
  const sizes = start.sizes[rule.value];
  const wanted = sizes.includes(Number(size.value)) ? Number(size.value) : sizes[0];
  const by = Math.trunc((wanted - board.size) / 2);
  /** @type {[string, Colour][]} */
  const moved = [...stones].map(([point, colour]) => {
    const { x, y } = placeOf(point, board.size);
    return [pointAt({ x: x + by, y: y + by }, wanted), colour];
  });
  if (!moved.every(([point]) => isPoint(point, wanted))) {
    rule.value = byId("board").dataset.rule ?? "";
    size.value = String(board.size);
    return toast(gettext("A stone would leave the board."));
  }
  stones = new Map(moved);
  size.value = String(wanted);
  location.assign(query());
}

/** @param {boolean} agreed To give up the seat at another table. */
async function invite(agreed) {
  const made = await request("/editor/invite/", fields(verdict?.moves ?? []));
  if (!made) return;
  wantSeat(made.table, toMove(), agreed);
  location.assign(`/tables/${made.table}/`);
}

size.append(
  ...start.sizes[rule.value].map((n) => new Option(`${n}×${n}`, String(n), false, n === board.size)),
);
for (const button of document.querySelectorAll("[data-transform]"))
  button.addEventListener("click", () => transform(button.getAttribute("data-transform") ?? ""));
rule.onchange = size.onchange = changeBoard;
turn.onchange = show;
byId("tools").onchange = draw;
byId("clear").onclick = () => change([], "black");
byId("swap-colours").onclick = () =>
  change(
    [...stones].map(([point, colour]) => [point, other(colour)]),
    other(toMove()),
  );
byId("undo").onclick = () => {
  const before = earlier.pop();
  if (before) [stones, turn.value] = [before.stones, before.turn];
  show();
};
byId("share").onclick = () => share(board.size, asMoves(), location.href);
byId("invite").onclick = () => {
  spendClick();
  if (isMember) mayGiveUpSeat(invite);
  else location.assign(loginUrl(location.pathname + location.search));
};
// After Back the page's script would hold the stones of the board that it left for.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
show();
