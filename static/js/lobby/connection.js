import { chime } from "../lib/audio.js";
import { me } from "../lib/site.js";
import { connect } from "../lib/socket.js";
import { inOneTab, recall, recallInTab, rememberInTab } from "../lib/storage.js";
import { flagTitle } from "../lib/title.js";
import { toast } from "../lib/toast.js";
import { showInbox } from "../notifications/header.js";
import { showError } from "../play/settings-form.js";
import { isThisPage, noteSeat } from "./other-seat.js";
import { showPending } from "./tray.js";

// Long enough to hear it before the page changes.
const CHIME_MS = 600;

/** @type {((message: Received) => unknown)[]} */
const listeners = [];

/** @param {(message: Received) => unknown} listener Gets each message of this page's lobby socket. */
export const hearLobby = (listener) => listeners.push(listener);

/** @type {Send} */
let sendToLobby = () => false;
/** @type {Send} */
export const tellLobby = (message, onDone) => sendToLobby(message, onDone);

/**
 * Opens the lobby socket, which every page has: it keeps a person online, brings their challenges
 * and their inbox, and takes them to a game that has been arranged.
 * @param {Parameters<typeof connect>[1]} [lobbyPage] Handlers of the page that shows the lobby.
 * @returns {Send}
 */
export function joinLobby(lobbyPage) {
  if (!me && !lobbyPage) return () => false;
  let expectingGame = false;
  /** The ids of the user's own challenges. @type {Set<string>} */
  const sent = new Set();

  const send = connect(`/ws/lobby/?${lobbyPage ? "" : "feed=0&"}inbox=1`, {
    ...lobbyPage,
    onMessage(message) {
      if (message.type === "matched") {
        // A slow game waits in the inbox, and takes nobody from what they are doing.
        if (!message.slow) (message.tournament ? callToBoard : goToTable)(message.table);
      } else if (message.type === "inbox") {
        showInbox(message, send);
      } else if (message.type === "pending") {
        // This also covers a `matched` that was lost with the connection.
        if (message.awaited && message.playing) callToBoard(message.playing);
        else if (expectingGame && message.playing) goToTable(message.playing);
        // Slow challenges wait for days, so they are on "My games" and not over every page.
        const challenges = message.challenges.filter(({ clock }) => !clock?.days);
        expectingGame = message.seek !== null || challenges.some(({ from }) => from === me);
        for (const { id, from } of message.challenges) if (from === me) sent.add(id);
        noteSeat(message);
        showPending({ ...message, challenges }, send);
      } else if (message.type === "challenge_ended") {
        // Whoever declined it knows that already.
        if (message.outcome !== "declined" || sent.has(message.challenge)) tellOfEnding(message.outcome);
      } else if (message.type === "error") {
        const dialog = document.querySelector("dialog[open] .form-error")?.closest("dialog");
        if (dialog) showError(dialog, message.message);
        else toast(message.message);
      }
      lobbyPage?.onMessage(message);
      for (const listener of listeners) listener(message);
    },
  });
  sendToLobby = send;
  return send;
}

/** @param {string} table */
function goToTable(table) {
  inOneTab("opened", table, () => location.assign(`/tables/${table}/`));
}

/**
 * A tournament's game begins when the user may have been looking away for minutes.
 * @param {string} table
 */
function callToBoard(table) {
  if (isThisPage(table)) return;
  const go = () => {
    rememberInTab("called", table);
    flagTitle("turn", gettext("Your game has begun"));
    if (recall("sounds") !== "false") chime([523, 659, 784, 1047], 0.25);
    setTimeout(() => location.assign(`/tables/${table}/`), CHIME_MS);
  };
  // This tab may have been on its way to another page when it was called before.
  if (recallInTab("called") === table) go();
  else inOneTab("opened", table, go);
}

/** @param {string} outcome */
function tellOfEnding(outcome) {
  if (outcome === "declined") toast(gettext("The challenge was declined."));
  else if (outcome === "withdrawn") toast(gettext("The challenge was withdrawn."));
  else if (outcome === "expired") toast(gettext("The challenge expired."));
  else if (outcome === "busy") toast(gettext("The challenge lapsed because another game began."));
}
