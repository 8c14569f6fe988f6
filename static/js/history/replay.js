import { MoveList } from "../board/move-list.js";
import { offerEmbedCode } from "../embeds/code.js";
import { board, linkTo, offerToPlayFrom } from "../learning/position.js";
import { Review } from "../learning/review.js";
import { byId, element, embedded } from "../lib/dom.js";
import { share } from "../lib/share.js";
import { preference } from "../lib/storage.js";
import { fill, shownName } from "../lib/words.js";

/** @typedef {{after: number, by: string, type: string, colour?: Colour, count?: number, point?: string}} Choice */

/** @type {{moves: string[], choices: Choice[], winning_line: string[], comments?: Record<string, string>}} */
const game = embedded("replay");
const offers = game.choices.flatMap(({ point }) => point ?? []);
const firstOffer = game.choices.find(({ point }) => point);
const list = new MoveList(() => review.onStep());
const review = new Review(list, game.moves, () => render());
const numbers = preference("numbers", false, () => render());
const ownColour = /** @type {Colour | undefined} */ (byId("review").dataset.ownColour || undefined);

function render() {
  const { fault } = review;
  const { count, marks } = review.picture;
  const moves = game.moves.slice(0, fault?.number ?? list.shown);
  const beforeFault = fault ? moves.slice(0, -1) : moves;
  const won = moves.length === game.moves.length && game.winning_line.length > 0;
  board.draw({
    moves: game.moves.slice(0, count),
    numbers: numbers.checked,
    winningLine: count === game.moves.length ? game.winning_line : [],
    proposals: count === firstOffer?.after ? offers : [],
    ...marks,
  });
  byId("comment").textContent = game.comments?.[list.shown] ?? "";
  byId("comment").hidden = !byId("comment").textContent;
  linkTo(moves, game.moves.slice(moves.length));
  // A player keeps their colour: they retry their own fault, and answer their opponent's.
  const from = !ownColour || fault?.colour === ownColour ? beforeFault : moves;
  offerToPlayFrom(won && from.length === moves.length ? null : from, ownColour);
}

/** @param {Choice} choice */
function sentence({ by, type, colour, count = 0 }) {
  const name = shownName(by);
  if (type === "propose")
    return fill(gettext("{name} offered {points}"), { name, points: offers.join(", ") });
  if (type === "declare") return fill(gettext("{name} declared {count}"), { name, count });
  return fill(colour === "black" ? gettext("{name} took black") : gettext("{name} took white"), { name });
}

for (const choice of game.choices.filter((choice) => !choice.point || choice === firstOffer)) {
  const when = element(
    "span",
    { className: "hint" },
    fill(gettext("After move {number}"), { number: choice.after }),
  );
  const button = element("button", { onclick: () => list.goTo(choice.after) }, when, " ", sentence(choice));
  document.getElementById("opening-choices")?.append(element("li", {}, button));
}
byId("share").onclick = () => share(board.size, list.shownMoves, location.pathname);
offerEmbedCode();
list.setMoves(game.moves);
review.onStep();
