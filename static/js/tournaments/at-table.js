// The bar above a tournament's game: the round, the user's place, and the countdown.

import { byId } from "../lib/dom.js";
import { connect } from "../lib/socket.js";
import { Progress } from "./progress.js";

const bar = document.getElementById("event-bar");

/** The address of this table's tournament, if it has one. */
export const eventPage = bar?.getAttribute("href") ?? "";

/** @type {Progress | null} */
let progress = null;

/** What comes next for the user in the event, or nothing. */
export const nextInEvent = () => (progress?.message.you && !progress.ownGame ? progress.next : "");

if (bar) {
  connect(`/ws/tournaments/${bar.dataset.tournament}/?view=progress`, {
    onMessage(message) {
      if (message.type === "progress") progress = new Progress(message);
    },
  });
  setInterval(() => {
    const parts = progress ? [`${progress.stage} ${progress.countdown}`.trim(), progress.place] : [];
    byId("event-progress").textContent = parts.filter(Boolean).join(" · ");
  }, 250);
}
