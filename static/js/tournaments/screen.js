// The projector's page. It has no lobby socket, so an organiser who also plays is not taken from it.

import { byId } from "../lib/dom.js";
import { connect } from "../lib/socket.js";
import { asSentence, drawBoards, drawPairings, drawPodium, drawStandings, event } from "./lists.js";
import { Progress } from "./progress.js";

const PAGE_MS = 8000;
const FEW_PAIRINGS = 7;

let progress = new Progress(event.messages[0]);
let lists = event.messages[1];
/** @type {BoardsMessage} */
let live = { type: "boards", moves: {}, missing: [] };
let cutOff = false;
let page = 0;

connect(`/ws/tournaments/${event.id}/?view=screen`, {
  onMessage(message) {
    if (message.type === "progress") {
      if (message.phase !== progress.message.phase) page = 0;
      progress = new Progress(message);
    } else if (message.type === "tournament") lists = message;
    else if (message.type === "boards") live = message;
    render();
  },
  onConnection(connected) {
    cutOff = !connected;
  },
});

function render() {
  const { phase, round, system, actions } = progress.message;
  const few = lists.pairings.length <= FEW_PAIRINGS;
  byId("content").classList.toggle("few", few);
  byId("content").classList.toggle("over", progress.isOver);
  byId("late-entry").hidden = round === 0 || !actions.includes("join");
  byId("invitation").hidden = round > 0 || progress.isOver;
  byId("games-section").hidden = round === 0 || progress.isOver;
  drawPodium(byId("podium"), phase === "finished" ? lists.standings : []);
  drawBoards(byId("boards"), lists.pairings, live.moves, phase !== "playing" ? 0 : few ? 3 : 4);
  drawPairings(byId("pairings"), lists.pairings, system !== "arena", live.missing);
  drawStandings(byId("standings"), lists.standings, round > 0, live.missing);
  byId("latest").textContent = lists.announcements
    // What concerns one pupil is not for the whole room to read.
    .filter(({ about, kind }) => !about && kind !== "added_many")
    .slice(0, 1)
    .map(asSentence)
    .join("");
  showPage(byId("pairings-frame"), byId("pairings"));
  showPage(byId("standings-frame"), byId("standings"));
  renderTimed();
}

/**
 * Shows as many rows as fit, and the next ones at each turn of the page.
 * @param {HTMLElement} frame
 * @param {HTMLElement} list
 */
function showPage(frame, list) {
  const rows = [...list.children];
  for (const row of rows) row.removeAttribute("hidden");
  const { bottom } = frame.getBoundingClientRect();
  const fit = Math.max(1, rows.filter((row) => row.getBoundingClientRect().bottom <= bottom).length);
  const shown = page % Math.ceil(rows.length / fit);
  for (const [index, row] of rows.entries()) row.toggleAttribute("hidden", Math.floor(index / fit) !== shown);
}

function renderTimed() {
  byId("stage").textContent = cutOff ? gettext("Reconnecting…") : progress.stage;
  byId("countdown").textContent = cutOff ? "" : progress.countdown;
}

/** Browsers offer this only on https and on the server's own machine, and drop it when hidden. */
function keepScreenOn() {
  if (!document.hidden) navigator.wakeLock?.request().catch(() => {});
}

document.addEventListener("visibilitychange", keepScreenOn);
addEventListener("resize", render);
setInterval(() => {
  page++;
  render();
}, PAGE_MS);
setInterval(renderTimed, 250);
keepScreenOn();
render();
