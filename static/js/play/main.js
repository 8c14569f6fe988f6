import { Explained } from "../board/explained.js";
import { BoardInput } from "../board/input.js";
import { MoveList } from "../board/move-list.js";
import { colourOfPly } from "../board/points.js";
import { BoardView } from "../board/view.js";
import { offerEmbedCode } from "../embeds/code.js";
import { byId } from "../lib/dom.js";
import { decorate, me } from "../lib/site.js";
import { connect } from "../lib/socket.js";
import { isSlow } from "../lib/socket-requests.js";
import { preference } from "../lib/storage.js";
import { toast } from "../lib/toast.js";
import { joinLobby } from "../lobby/connection.js";
import { takeWantedSeat } from "../lobby/wanted-seat.js";
import { Coach } from "./coach.js";
import { bindActions, renderActions, renderPrompt } from "./controls.js";
import { renderInvitation } from "./invitation.js";
import { TableOutbox } from "./outbox.js";
import { renderPlayers, sit } from "./players.js";
import { promptFor } from "./prompt.js";
import { signalChange, signalNotice, signalTurn } from "./signals.js";
import { pick } from "./slow.js";
import { policy, TableState } from "./state.js";
import { Chat } from "./table-chat.js";
import { VoiceCall } from "./voice/call.js";
import { renderVoice } from "./voice/row.js";

const host = byId("board");
/** The position from which this table's games begin. */
const given = host.dataset.position?.split(" ").filter(Boolean) ?? [];
const state = new TableState(me);
const board = new BoardView(host, Number(host.dataset.size));
const input = new BoardInput(board, (point) => {
  if (policy.needs_presence) outbox.play(point);
  else pick(state, point, () => outbox.play(point));
  render();
});
const list = new MoveList(render);
const numbers = preference("numbers", false, render);
// Before the socket, so that a closing page hangs up while it still has a connection.
const voice = new VoiceCall(
  me,
  (message) => send(message),
  () => renderVoice(voice, state),
);
const send = connect(`/ws/tables/${host.dataset.table}/`, {
  onMessage,
  onConnection,
  onGreeted,
});
const outbox = new TableOutbox(state, send);
const chat = new Chat(send, (message, isNews) => {
  outbox.onNotice(message);
  if (isNews) signalNotice(message, state);
});
const coach = new Coach(state, render);
let resendWanted = false;

/** @param {boolean} connected */
function onConnection(connected) {
  resendWanted = connected;
  state.onConnection(connected);
  voice.onConnection(connected);
  chat.onConnection(connected);
  render();
}

function onGreeted() {
  chat.onGreeted();
  outbox.onGreeted();
  const wanted = me && takeWantedSeat(host.dataset.table ?? "");
  if (wanted) sit(wanted.colour, send, wanted.agreed || !policy.needs_presence);
  render();
}

/**
 * @param {Received} message
 * @param {number} [arrivedAt]
 */
function onMessage(message, arrivedAt) {
  if (voice.take(message)) return;
  chat.onMessage(message);
  if (message.type === "error") {
    toast(message.message);
    outbox.onRefusal(message);
    if (message.request?.type === "hint") state.hint = null;
  } else if (message.type === "table") {
    state.take(message);
    chat.showTable(state);
    list.setMoves(state.shownGame?.moves ?? given);
  } else if (message.type === "hint" && message.turn_id === state.liveGame?.turn_id) {
    state.hint = { action: message.action, why: message.explanation && new Explained(message.explanation) };
  } else if (message.type === "game") {
    onGame(message, arrivedAt);
  }
  render();
}

/**
 * @param {GameMessage} game
 * @param {number} [arrivedAt]
 */
function onGame(game, arrivedAt) {
  const before = state.game;
  state.take(game, arrivedAt);
  if (state.game !== game) return;
  outbox.onGame(game);
  list.setMoves(state.shownGame?.moves ?? given);
  if (game.id !== before?.id) list.goTo(Infinity);
  signalChange(game, before);
  // The clock is running, so a move does not wait for the rest of the greeting.
  if (resendWanted) outbox.sendMove();
  resendWanted = false;
}

function render() {
  const current = list.atEnd ? state.shownGame : null;
  const moves = list.shownMoves;
  board.draw({
    moves,
    numbers: numbers.checked,
    winningLine: current?.winning_line,
    forbidden: current?.forbidden,
    area: current?.step?.area,
    proposals: current?.step?.proposals,
    hints: (current && state.advice?.match(/[a-z]\d+$/)?.slice()) ?? [],
    ...(current && !outbox.move ? (state.hint?.action ? state.hint.why : state.warning)?.marks : {}),
    sent: current && (outbox.move ?? state.unconfirmed)?.point,
  });
  input.allow(current && state.mayUseBoard && !outbox.move ? colourOfPly(moves.length) : null, moves);
  const named = state.shownGame?.named_opening;
  byId("named-opening").textContent = named ? `${named.code} ${named.name}` : "";
  byId("named-opening").hidden = !named;
  coach.update();
  renderInvitation(state, !list.atEnd);
  renderVoice(voice, state);
  signalTurn(state);
  renderTimed();
}

function renderTimed() {
  host.classList.toggle("move-waits", isSlow(outbox.move) || state.unconfirmed !== null);
  renderActions(state, outbox);
  renderPlayers(state, send);
  renderPrompt(promptFor(state, outbox, list, render, send), send);
}

decorate();
joinLobby();
offerEmbedCode();
bindActions(state, outbox, send);
// After the button's own handler. A pass, for one, changes what the board allows.
document.addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("#actions, dialog")) render();
});
setInterval(renderTimed, 100);
