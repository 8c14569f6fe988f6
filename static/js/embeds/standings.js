import { byId, redraw } from "../lib/dom.js";
import { connect } from "../lib/socket.js";
import { drawStandings, event } from "../tournaments/lists.js";
import { Progress } from "../tournaments/progress.js";

let progress = new Progress(event.messages[0]);
let lists = event.messages[1];
let cutOff = false;

connect(`/ws/tournaments/${event.id}/?view=screen&anonymous`, {
  onMessage(message) {
    if (message.type === "progress") progress = new Progress(message);
    else if (message.type === "tournament") lists = message;
    render();
  },
  onConnection(connected) {
    cutOff = !connected;
  },
});

function render() {
  drawStandings(byId("standings"), lists.standings, progress.message.round > 0, []);
  byId("no-players").hidden = lists.players > 0;
  byId("more-players").hidden = lists.players <= lists.standings.length;
  renderTimed();
}

function renderTimed() {
  const [stage, countdown] = cutOff ? [gettext("Reconnecting…"), ""] : [progress.stage, progress.countdown];
  redraw(byId("stage"), stage, () => [stage]);
  redraw(byId("countdown"), countdown, () => [countdown]);
}

setInterval(renderTimed, 250);
render();
