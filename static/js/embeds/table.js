import { MoveList } from "../board/move-list.js";
import { BoardView } from "../board/view.js";
import { byId, redraw } from "../lib/dom.js";
import { connect } from "../lib/socket.js";
import { shownName, words } from "../lib/words.js";
import { renderClock } from "../play/clock.js";
import { COLOURS, TableState } from "../play/state.js";

/** A club's page may be read long after the game, so its last game stays on the board. */
class WatchedTable extends TableState {
  get shownGame() {
    return this.game;
  }
}

const host = byId("board");
const given = host.dataset.position?.split(" ").filter(Boolean) ?? [];
const state = new WatchedTable("");
const board = new BoardView(host, Number(host.dataset.size));
const list = new MoveList(render);

connect(`/ws/tables/${host.dataset.table}/?anonymous`, {
  onMessage(message) {
    if (message.type !== "table" && message.type !== "game") return;
    const before = state.game;
    state.take(message);
    list.setMoves(state.game?.moves ?? given);
    if (state.game?.id !== before?.id) list.goTo(Infinity);
    render();
  },
  onConnection(connected) {
    state.onConnection(connected);
    render();
  },
});

function render() {
  const { game, table, liveGame } = state;
  const current = list.atEnd ? game : null;
  board.draw({
    moves: list.shownMoves,
    winningLine: current?.winning_line,
    forbidden: current?.forbidden,
    proposals: current?.step?.proposals,
  });
  if (!table) return;
  for (const colour of COLOURS) {
    const name = game?.[colour] ?? table.seats[colour]?.username;
    byId(`name-${colour}`).textContent = name ? shownName(name) : gettext("Free seat");
    byId(`seat-${colour}`).classList.toggle("to-act", liveGame?.colour_to_act === colour);
    byId(`clock-${colour}`).hidden = !liveGame?.clocks;
  }
  const text = status();
  redraw(byId("status"), text, () => [text]);
  renderClocks();
}

function status() {
  const { game, connected } = state;
  if (!connected) return gettext("Reconnecting…");
  if (!game) return gettext("Waiting for the players to start");
  if (!game.result)
    return game.colour_to_act === "black" ? gettext("Black to move") : gettext("White to move");
  const { winner, reason } = game.result;
  return `${words.headlines[winner ?? words.without_a_winner[reason]]} · ${words.reasons[reason]}`;
}

function renderClocks() {
  if (state.liveGame?.clocks)
    for (const colour of COLOURS) renderClock(byId(`clock-${colour}`), state, colour);
}

setInterval(renderClocks, 100);
