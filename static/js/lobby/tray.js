// What waits for the user elsewhere: challenges, a friend at their table, a game in progress.

import { byId, element, guardedButton, redraw } from "../lib/dom.js";
import { spendClick } from "../lib/double-click.js";
import { me } from "../lib/site.js";
import { recallInTab, rememberInTab } from "../lib/storage.js";
import { flagTitle } from "../lib/title.js";
import { describe, naming } from "../lib/words.js";
import { isThisPage, mayGiveUpSeat } from "./other-seat.js";

const tray = byId("tray");
const backLink = element("a", { className: "back-to-game" }, gettext("Back to your game"));

const home = document.createComment("");
tray.before(home);

/** Everything outside an open dialog is out of reach, so cards go into the top one. */
function keepInReach() {
  const dialog = tray.firstChild && [...document.querySelectorAll("dialog[open]")].at(-1);
  if (dialog && tray.parentElement !== dialog) dialog.prepend(tray);
  else if (!dialog && home.nextSibling !== tray) home.after(tray);
}
new MutationObserver(keepInReach).observe(document.body, { subtree: true, attributeFilter: ["open"] });

/**
 * @param {PendingMessage} pending
 * @param {Send} send
 */
export function showPending(pending, send) {
  const { challenges, playing, seat } = pending;
  if (playing && !isThisPage(playing)) {
    backLink.href = `/tables/${playing}/`;
    if (!backLink.isConnected) byId("content").before(backLink);
  } else {
    backLink.remove();
  }

  const waiting = !playing && seat?.waiting && !isThisPage(seat.table) ? seat : null;
  const friend = waiting && recallInTab("put-off") !== JSON.stringify(waiting) ? waiting : null;
  const putOff = () => {
    spendClick();
    rememberInTab("put-off", JSON.stringify(friend));
    showPending(pending, send);
  };
  redraw(tray, [challenges, friend], () => [
    ...challenges.map((challenge) => challengeCard(challenge, send)),
    ...(friend ? [friendCard(friend, putOff)] : []),
  ]);
  keepInReach();
  const incoming = challenges.find(({ from }) => from !== me);
  flagTitle("visitor", incoming ? challengeHeading(incoming) : friend ? friendHeading(friend) : "");
}

/** @param {OwnSeat} seat */
const friendHeading = ({ opponent }) => naming(gettext("{name} is waiting at your table"), opponent ?? "");

/** @param {Challenge} challenge */
const challengeHeading = ({ from, to }) =>
  from === me ? naming(gettext("Waiting for {name}"), to) : naming(gettext("{name} challenges you"), from);

/**
 * @param {OwnSeat} seat
 * @param {() => void} putOff
 */
function friendCard(seat, putOff) {
  const link = element(
    "a",
    { className: "button primary", href: `/tables/${seat.table}/` },
    gettext("Go to that table"),
  );
  const node = card(friendHeading(seat), "", [link, guardedButton(gettext("Later"), putOff)]);
  node.classList.add("friend");
  return node;
}

/**
 * @param {Challenge} challenge
 * @param {Send} send
 */
function challengeCard(challenge, send) {
  const { id, from, colour } = challenge;
  const own = from === me;
  /** @param {boolean} accept */
  const answer = (accept) => send({ type: "answer_challenge", challenge: id, accept });
  const buttons = own
    ? [guardedButton(gettext("Withdraw"), () => send({ type: "withdraw_challenge", challenge: id }))]
    : [
        guardedButton(gettext("Accept"), () => mayGiveUpSeat(() => answer(true)), true),
        guardedButton(gettext("Decline"), () => answer(false)),
      ];
  const side = (colour === "black") === own ? gettext("You start as black") : gettext("You start as white");
  const terms = `${describe(challenge)} · ${colour ? side : gettext("Random colours")}`;
  return card(challengeHeading(challenge), terms, buttons);
}

/**
 * @param {string} heading
 * @param {string} detail
 * @param {HTMLElement[]} buttons
 */
function card(heading, detail, buttons) {
  return element(
    "section",
    { className: "card" },
    element("strong", {}, heading),
    element("p", { className: "hint" }, detail),
    element("div", { className: "dialog-buttons" }, ...buttons),
  );
}
