// The bar above a tournament's game: the round, the user's place, and the countdown.

import { byId } from "../lib/dom.js";
import { connect } from "../lib/socket.js";
import { naming } from "../lib/words.js";
import { isThisPage } from "../lobby/other-seat.js";
import { Progress } from "./progress.js";

const bar = document.getElementById("event-bar");

/** The address of this table's tournament, if it has one. */
export const eventPage = bar?.getAttribute("href") ?? "";

/** @type {Progress | null} */
let progress = null;

/** What comes next for the user in the event, or nothing. */
export const nextInEvent = () => (progress?.message.you && !progress.ownGame ? progress.next : "");

/** Why the game at this table does not stand in the event as it was played, if it does not. */
export function overruled() {
  const pairing = progress?.message.you?.pairing;
  if (!pairing || !isThisPage(pairing.table ?? "")) return "";
  if (pairing.result === "void") return gettext("The tournament is over, so this game does not count in it.");
  if (!pairing.corrected) return "";
  if (pairing.result === "draw") return gettext("The organiser ruled this a draw.");
  const winner = pairing.result?.startsWith("opener") ? pairing.opener : pairing.second;
  return pairing.result === "double_forfeit"
    ? gettext("The organiser ruled that both forfeit.")
    : naming(gettext("The organiser ruled that {name} won."), winner ?? "");
}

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
