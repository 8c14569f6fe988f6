import { MoveList } from "./board/move-list.js";
import { BoardView } from "./board/view.js";
import { byId, embedded } from "./lib/dom.js";
import { decorate, stayOnline } from "./lib/site.js";
import { preference } from "./lib/storage.js";

/** @type {{size: number, moves: string[], winning_line: string[]}} */
const game = embedded("replay");
const board = new BoardView(byId("board"), game.size);
const list = new MoveList(render);
const numbers = preference("numbers", false, render);

function render() {
  board.draw({
    moves: list.shownMoves,
    numbers: numbers.checked,
    winningLine: list.atEnd ? game.winning_line : [],
  });
}

decorate();
stayOnline();
list.setMoves(game.moves);
render();
