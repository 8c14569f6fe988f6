import { BoardInput } from "../board/input.js";
import { MoveList } from "../board/move-list.js";
import { colourOfPly } from "../board/points.js";
import { BoardView } from "../board/view.js";
import { byId } from "../lib/dom.js";
import { joinLobby } from "../lib/lobby-link.js";
import { decorate, me } from "../lib/site.js";
import { connect } from "../lib/socket.js";
import { preference, recall, remember } from "../lib/storage.js";
import { toast } from "../lib/toast.js";
import { Phone } from "../voice/phone.js";
import { renderVoice } from "../voice/row.js";
import { Chat } from "./chat.js";
import { bindActions, renderActions, renderPrompt } from "./controls.js";
import { renderInvitation } from "./invitation.js";
import { renderPlayers } from "./players.js";
import { promptFor } from "./prompt.js";
import { signalChange, signalTurn } from "./signals.js";
import { TableState } from "./state.js";

const host = byId("board");
const state = new TableState(me);
const board = new BoardView(host, Number(host.dataset.size));
const input = new BoardInput(board, play);
const list = new MoveList(render);
const numbers = preference("numbers", false, render);
// Before the socket, so that a closing page hangs up while it still has a line.
const phone = new Phone(
  me,
  (message) => send(message),
  () => renderVoice(phone, state),
);
const send = connect(`/ws/tables/${host.dataset.table}/`, {
  onMessage,
  onConnection,
});
const chat = new Chat(send);
let resendWanted = false;

/** @param {string} point */
function play(point) {
  if (!state.liveGame) return;
  state.unconfirmed = {
    type: state.liveGame.step?.propose ? "propose" : "move",
    point,
    turn_id: state.liveGame.turn_id,
  };
  send(state.unconfirmed);
  render();
}

/** @param {boolean} connected */
function onConnection(connected) {
  state.connected = resendWanted = connected;
  phone.onConnection(connected);
  // The lobby leaves word of which seat was clicked.
  const [table, seat] = recall("wanted-seat")?.split(" ") ?? [];
  if (connected && me && table === host.dataset.table) {
    remember("wanted-seat", "");
    send({ type: "sit", seat });
  }
  render();
}

/** @param {ServerMessage} message */
function onMessage(message) {
  if (phone.take(message)) return;
  if (message.type === "chat") {
    chat.add(message);
  } else if (message.type === "error") {
    toast(message.message);
    if (message.code.startsWith("chat_") || ["members_only", "muted"].includes(message.code))
      chat.restoreDraft();
    else state.unconfirmed = null;
  } else if (message.type === "table") {
    state.take(message);
    chat.showSpectators(message.spectators);
  } else if (message.type === "hint" && message.turn_id === state.game?.turn_id) {
    state.hint = message.action;
  } else if (message.type === "game") {
    onGame(message);
  }
  render();
}

/** @param {GameMessage} game */
function onGame(game) {
  const before = state.game;
  state.take(game);
  if (state.game !== game) return;
  list.setMoves(game.moves);
  if (game.id !== before?.id) list.goTo(Infinity);
  signalChange(game, before);
  // A move that was on its way when the line dropped. Its turn_id makes a repeat harmless.
  if (resendWanted && state.unconfirmed) send(state.unconfirmed);
  resendWanted = false;
}

function render() {
  const current = list.atEnd ? state.game : null;
  const moves = list.shownMoves;
  board.draw({
    moves,
    numbers: numbers.checked,
    winningLine: current?.winning_line,
    forbidden: current?.forbidden,
    area: current?.step?.area,
    proposals: current?.step?.proposals,
    hint: current && state.hint?.match(/[a-z]\d+$/)?.[0],
    sent: current && state.unconfirmed?.point,
  });
  input.allow(current && state.mayUseBoard && !state.unconfirmed ? colourOfPly(moves.length) : null, moves);
  renderActions(state);
  renderInvitation(state);
  renderVoice(phone, state);
  signalTurn(state.myTurn);
  renderTimed();
}

function renderTimed() {
  renderPlayers(state, send);
  renderPrompt(promptFor(state, list, render), send);
}

decorate();
joinLobby();
bindActions(state, send, play);
setInterval(renderTimed, 100);
