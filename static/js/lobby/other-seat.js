// A person holds one seat against people, so a new seat or game takes them from the old one.

import { ask } from "../lib/question.js";
import { naming } from "../lib/words.js";

/** The seat that someone may be counting on, at another table than this page's. @type {OwnSeat | null} */
let promised = null;
/** @type {(value?: unknown) => void} */
let markKnown;

/** Resolves once the server has said where the user sits. */
export const seatKnown = new Promise((resolve) => {
  markKnown = resolve;
});

/** @param {string} table */
export const isThisPage = (table) => location.pathname === `/tables/${table}/`;

/** @param {PendingMessage} pending */
export function noteSeat({ seat, playing }) {
  promised = seat && !playing && !isThisPage(seat.table) && (seat.waiting || seat.invited) ? seat : null;
  markKnown();
}

/**
 * Does something that leads to another seat: at once, or after asking if a friend would be left waiting.
 * @param {(asked: boolean) => void} action
 */
export function mayGiveUpSeat(action) {
  if (!promised) return action(false);
  const { table, opponent } = promised;
  ask({
    text: gettext("Give up your seat at the other table?"),
    detail: opponent
      ? naming(gettext("{name} is waiting for you there."), opponent)
      : gettext("A friend who follows your invitation would find nobody there."),
    cancel: gettext("Cancel"),
    answers: [
      { label: gettext("Go to that table"), run: () => location.assign(`/tables/${table}/`) },
      { label: gettext("Give up the seat"), run: () => action(true), primary: true },
    ],
  });
}
