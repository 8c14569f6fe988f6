import { BoardView } from "../board/view.js";
import { decorate } from "../lib/site.js";
import { joinLobby } from "../lobby/connection.js";

decorate();
joinLobby();
for (const host of document.querySelectorAll(".diagram")) {
  const picture = JSON.parse(host.textContent ?? "");
  const board = new BoardView(host, 15, { small: true });
  board.svg.setAttribute("viewBox", "2.5 2.5 9 9");
  board.draw(picture);
}
