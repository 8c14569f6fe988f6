import { MoveList } from "../board/move-list.js";
import { BoardView } from "../board/view.js";
import { byId, embedded } from "../lib/dom.js";

/** @type {{size: number, moves: string[], winning_line: string[]}} */
const game = embedded("replay");
const board = new BoardView(byId("board"), game.size);
const list = new MoveList(render);

function render() {
  board.draw({ moves: list.shownMoves, winningLine: list.atEnd ? game.winning_line : [] });
}

list.setMoves(game.moves);
render();
