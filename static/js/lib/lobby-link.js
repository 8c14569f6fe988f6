import { byId, element, guardedButton, redraw } from "./dom.js";
import { showError } from "./settings-form.js";
import { me } from "./site.js";
import { connect } from "./socket.js";
import { inOneTab } from "./storage.js";
import { toast } from "./toast.js";
import { describe, fill } from "./words.js";

/**
 * Opens the lobby socket, which every page has: it keeps a person online, brings their challenges,
 * and takes them to a game that has been arranged.
 * @param {Parameters<typeof connect>[1]} [lobbyPage] Handlers of the page that shows the lobby.
 * @returns {Send}
 */
export function joinLobby(lobbyPage) {
  if (!me && !lobbyPage) return () => false;
  let expectingGame = false;

  const send = connect(lobbyPage ? "/ws/lobby/" : "/ws/lobby/?feed=0", {
    ...lobbyPage,
    onMessage(message) {
      if (message.type === "matched") {
        goToTable(message.table);
      } else if (message.type === "pending") {
        // This also covers a `matched` that was lost with the connection.
        if (expectingGame && message.playing) goToTable(message.playing);
        expectingGame = message.seek !== null || message.challenges.some(({ from }) => from === me);
        showPending(message, send);
      } else if (message.type === "challenge_ended") {
        tellOfEnding(message.outcome);
      } else if (message.type === "error") {
        const dialog = document.querySelector("dialog[open]:has(.form-error)");
        if (dialog) showError(dialog, message.message);
        else toast(message.message);
      }
      lobbyPage?.onMessage(message);
    },
  });
  return send;
}

/** @param {string} table */
function goToTable(table) {
  inOneTab("opened", table, () => location.assign(`/tables/${table}/`));
}

/** @param {string} outcome */
function tellOfEnding(outcome) {
  if (outcome === "declined") toast(gettext("The challenge was declined."));
  else if (outcome === "withdrawn") toast(gettext("The challenge was withdrawn."));
  else if (outcome === "expired") toast(gettext("The challenge expired."));
  else if (outcome === "busy") toast(gettext("The challenge lapsed because another game began."));
}

/**
 * @param {PendingMessage} pending
 * @param {Send} send
 */
function showPending({ challenges, playing }, send) {
  const elsewhere = playing && !location.pathname.includes(playing) ? playing : null;
  if (challenges.some(({ from }) => from === me)) {
    document.querySelector("#challenge-dialog")?.closest("dialog")?.close();
  }
  redraw(byId("tray"), [challenges, elsewhere], () => [
    ...challenges.map((challenge) => challengeCard(challenge, send)),
    ...(elsewhere
      ? [
          element(
            "a",
            { className: "button primary", href: `/tables/${elsewhere}/` },
            gettext("Back to your game"),
          ),
        ]
      : []),
  ]);
}

/**
 * @param {Challenge} challenge
 * @param {Send} send
 */
function challengeCard(challenge, send) {
  const { id, from, to, colour } = challenge;
  const own = from === me;
  /** @param {boolean} accept */
  const answer = (accept) => send({ type: "answer_challenge", challenge: id, accept });
  const buttons = own
    ? [guardedButton(gettext("Withdraw"), () => send({ type: "withdraw_challenge", challenge: id }))]
    : [
        guardedButton(gettext("Accept"), () => answer(true), true),
        guardedButton(gettext("Decline"), () => answer(false)),
      ];
  const heading = own
    ? fill(gettext("Waiting for {name}"), { name: to })
    : fill(gettext("{name} challenges you"), { name: from });
  const side = (colour === "black") === own ? gettext("You start as black") : gettext("You start as white");
  return element(
    "section",
    { className: "card" },
    element("strong", {}, heading),
    element(
      "p",
      { className: "hint" },
      `${describe(challenge)} · ${colour ? side : gettext("Random colours")}`,
    ),
    element("div", { className: "dialog-buttons" }, ...buttons),
  );
}
