import { MoveList } from "./board/move-list.js";
import { BoardView } from "./board/view.js";
import { byId, element, embedded } from "./lib/dom.js";
import { joinLobby } from "./lib/lobby-link.js";
import { decorate } from "./lib/site.js";
import { preference } from "./lib/storage.js";
import { fill } from "./lib/words.js";

/** @typedef {{after: number, by: string, type: string, colour?: Colour, count?: number, point?: string}} Choice */

/** @type {{size: number, moves: string[], choices: Choice[], winning_line: string[]}} */
const game = embedded("replay");
const offers = game.choices.flatMap(({ point }) => point ?? []);
const firstOffer = game.choices.find(({ point }) => point);
const board = new BoardView(byId("board"), game.size);
const list = new MoveList(render);
const numbers = preference("numbers", false, render);

function render() {
  board.draw({
    moves: list.shownMoves,
    numbers: numbers.checked,
    winningLine: list.atEnd ? game.winning_line : [],
    proposals: list.shown === firstOffer?.after ? offers : [],
  });
}

/** @param {Choice} choice */
function sentence({ by: name, type, colour, count = 0 }) {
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
  byId("opening-choices").append(element("li", {}, button));
}
decorate();
joinLobby();
list.setMoves(game.moves);
render();
