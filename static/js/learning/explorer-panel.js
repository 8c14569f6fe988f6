import { byId, disc, element, redraw } from "../lib/dom.js";
import { fill, shownName, words } from "../lib/words.js";
import { percent } from "./answers.js";

/**
 * @typedef {{games: number, black: number, draws: number, white: number}} Results
 * @typedef {Results & {move: string, name?: string | null}} ExploredMove
 * @typedef {{id: string, black: string, white: string, result: string, date: string}} Sample
 * @typedef {object} Answer
 * @property {NamedOpening | null} opening
 * @property {ExploredMove[]} moves
 * @property {Sample[]} samples
 * @property {import("./position.js").Rulings} rulings
 * @property {number} [uncounted] Imported games that are still to be counted.
 * @typedef {Results & Answer} Explored
 */

/** A narrower part of a bar has no room for its figure. */
const LABELLED_SHARE = 0.22;

const heading = byId("explorer-heading");
const title = heading.textContent;
const depth = Number(byId("board").dataset.depth);
const moveList = byId("explored-moves");

/** @param {number} count */
const gameCount = (count) =>
  fill(ngettext("{count} game", "{count} games", count), { count: count.toLocaleString() });

/**
 * Shows this in place of any figures.
 * @param {string} text
 */
export function showStatus(text) {
  byId("explorer-status").textContent = text;
  byId("explored-total").textContent = "";
  byId("samples").hidden = true;
  listMoves(null, () => []);
}

/**
 * @param {Explored} answer
 * @param {boolean} imported
 * @param {(move: string) => void} play
 */
export function showExplored(answer, imported, play) {
  const { opening, moves, samples } = answer;
  heading.textContent = opening ? `${opening.code} ${opening.name}` : title;
  byId("explored-total").textContent = gameCount(answer.games);
  byId("explorer-status").textContent = remark(answer);
  listMoves([answer.rulings.moves, moves], () =>
    moves.map((move, index) => element("li", {}, moveButton(move, index + 1, play))),
  );
  byId("samples").hidden = samples.length === 0;
  redraw(byId("sample-games"), samples, () => samples.map((game) => sampleRow(game, imported)));
}

/**
 * Someone who chose a move by keyboard goes on from the top of the next list.
 * @param {unknown} shown
 * @param {() => Node[]} build
 */
function listMoves(shown, build) {
  const focused = moveList.contains(document.activeElement);
  redraw(moveList, shown, build);
  if (focused && !moveList.contains(document.activeElement)) heading.focus({ preventScroll: true });
}

/** @param {Explored} answer */
function remark({ uncounted, moves, games, rulings }) {
  if (uncounted) return fill(gettext("Imported games still to be counted: {count}"), { count: uncounted });
  if (moves.length) return "";
  if (rulings.moves.length >= depth && !rulings.over)
    return fill(gettext("The explorer follows each game for its first {count} moves."), { count: depth });
  if (games) return gettext("No game went on from here.");
  return rulings.moves.length
    ? gettext("No game has reached this position. Step back, or choose other games.")
    : gettext("There are no such games yet. Try other rules, or other games.");
}

/**
 * @param {ExploredMove} explored
 * @param {number} rank
 * @param {(move: string) => void} play
 */
function moveButton({ move, name, games, black, draws, white }, rank, play) {
  const written = move === "pass" ? gettext("pass") : move;
  const outcome = fill(gettext("Black won {black}, drawn {draws}, white won {white}"), {
    black,
    draws,
    white,
  });
  const bar = element("span", { className: "result-bar", ariaHidden: "true" });
  for (const [kind, count] of Object.entries({ black, draws, white })) {
    const share = count / games;
    const part = element("span", { className: kind }, share >= LABELLED_SHARE ? percent(share) : "");
    part.style.width = `${100 * share}%`;
    bar.append(part);
  }
  return element(
    "button",
    { onclick: () => play(move), title: outcome },
    element("small", { ariaHidden: "true" }, String(rank)),
    element("span", {}, element("b", {}, written), name ? element("small", {}, ` ${name}`) : null),
    element("span", { ariaHidden: "true" }, games.toLocaleString()),
    element("span", { className: "unseen" }, `${gameCount(games)}. ${outcome}`),
    bar,
  );
}

/**
 * @param {Sample} game
 * @param {boolean} imported
 */
function sampleRow(game, imported) {
  /** @param {Colour} colour */
  const side = (colour) =>
    element(
      "span",
      {},
      disc(colour),
      (imported ? game[colour] : shownName(game[colour])) || words.colours[colour],
    );
  const link = element(
    "a",
    { href: `/${imported ? "imports" : "games"}/${game.id}/` },
    side("black"),
    element("span", { className: "hint" }, words.headlines[game.result]),
    side("white"),
    element("span", { className: "hint" }, game.date),
  );
  return element("li", {}, link);
}
