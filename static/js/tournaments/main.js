import { offerEmbedCode } from "../embeds/code.js";
import { byId, element, redraw } from "../lib/dom.js";
import { decorate } from "../lib/site.js";
import { connect } from "../lib/socket.js";
import { toast } from "../lib/toast.js";
import { joinLobby } from "../lobby/connection.js";
import { Chat } from "../play/chat/chat.js";
import { asSentence, drawBoards, drawPairings, drawPodium, drawStandings, event } from "./lists.js";
import { Progress } from "./progress.js";

const BOARDS_SHOWN = 12;

let progress = new Progress(event.messages[0]);
let lists = event.messages[1];
/** @type {BoardsMessage} */
let live = { type: "boards", moves: {}, missing: [] };
let cutOff = false;

const send = connect(`/ws/tournaments/${event.id}/`, {
  onMessage(message) {
    chat.onMessage(message);
    if (message.type === "error") toast(message.message);
    else if (message.type === "progress") progress = new Progress(message);
    else if (message.type === "tournament") lists = message;
    else if (message.type === "boards") live = message;
    render();
  },
  onConnection(connected) {
    cutOff = !connected;
    chat.onConnection(connected);
    renderTimed();
  },
  onGreeted: () => chat.onGreeted(),
});
const chat = new Chat(send);

/**
 * @param {string} id
 * @param {string} text
 */
function write(id, text) {
  redraw(byId(id), text, () => [text]);
}

function render() {
  const { phase, round, system, actions, slow } = progress.message;
  write("next", progress.next);
  write("own-place", progress.place);
  byId("seen-round", HTMLInputElement).value = String(round);
  for (const button of byId("progress").querySelectorAll("button"))
    button.hidden = !actions.includes(button.value);
  byId("small-field").hidden = !actions.includes("round_robin");
  const ownTable = progress.ownGame?.table;
  Object.assign(byId("own-board"), { hidden: !ownTable, href: `/tables/${ownTable}/` });

  drawPodium(byId("podium"), phase === "finished" ? lists.standings : []);
  drawBoards(byId("boards"), lists.pairings, live.moves, BOARDS_SHOWN);
  drawPairings(byId("pairings"), lists.pairings, system !== "arena" && !slow, live.missing);
  drawStandings(byId("standings"), lists.standings, round > 0, live.missing);
  redraw(byId("announcements"), lists.announcements, () =>
    lists.announcements.map((row) => element("li", {}, asSentence(row))),
  );
  write("standings-title", round ? gettext("Standings") : gettext("Entrants"));
  write("player-count", String(lists.players));
  byId("games-section").hidden = !lists.pairings.length || (progress.isOver && !slow);
  byId("announcements-section").hidden = !lists.announcements.length;
  byId("finished-games").hidden = round === 0;
  byId("no-players").hidden = lists.players > 0;
  byId("more-players").hidden = lists.players <= lists.standings.length;
  byId("invitation").hidden = progress.isOver || (system === "round_robin" && phase !== "open");
  renderTimed();
}

function renderTimed() {
  write("stage", cutOff ? gettext("Reconnecting…") : progress.stage);
  write("countdown", cutOff ? "" : progress.countdown);
}

byId("event-link", HTMLInputElement).addEventListener("focus", ({ target }) => {
  if (target instanceof HTMLInputElement) target.select();
});
decorate();
joinLobby();
offerEmbedCode();
render();
setInterval(renderTimed, 250);
