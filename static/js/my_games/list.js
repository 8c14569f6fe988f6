import "../page.js";
import { refreshLivePart } from "../lib/live-part.js";
import { hearLobby, tellLobby } from "../lobby/connection.js";
import { bindDialogs } from "../lobby/dialogs.js";

// For the time left, and for a game that a conditional move has changed.
const REFRESH_MS = 60_000;

let accepting = false;

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element ? target.closest("[data-answer]") : null;
  const challenge = button?.closest("li")?.dataset.id;
  if (!button || !challenge) return;
  const answer = button.getAttribute("data-answer");
  accepting = answer === "accept";
  if (answer === "withdraw") tellLobby({ type: "withdraw_challenge", challenge });
  else tellLobby({ type: "answer_challenge", challenge, accept: accepting });
});

hearLobby((message) => {
  if (message.type === "matched" && accepting) location.assign(`/tables/${message.table}/`);
  else if (message.type === "inbox" || message.type === "pending") refreshLivePart();
  else if (message.type === "error") accepting = false;
});
setInterval(refreshLivePart, REFRESH_MS);
bindDialogs();
