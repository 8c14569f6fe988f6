// The counts in the header, and telling the server what the user has seen.

import { announce } from "../lib/announce.js";
import { toast } from "../lib/toast.js";

// Long enough for the inbox to show what has just come, before that is marked as read.
const LOOK_MS = 800;

/** @type {InboxMessage | null} */
let inbox = null;
let timer = 0;

/** The number of slow games in which it is the user's turn. */
export const gamesWaiting = () => inbox?.your_turn ?? 0;

/**
 * @param {InboxMessage} message
 * @param {Send} send
 */
export function showInbox(message, send) {
  const isHere = message.to_see.includes(location.pathname);
  if (inbox && message.latest && message.unread > inbox.unread && !isHere) {
    // At a board it would hide the clocks.
    (document.getElementById("board") ? announce : toast)(message.latest);
  }
  inbox = message;
  for (const [id, count] of Object.entries({
    "your-turn-count": message.your_turn,
    "unread-count": message.unread,
  })) {
    document.getElementById(id)?.replaceChildren(...(count ? [String(count)] : []));
  }
  clearTimeout(timer);
  // A page that comes back into view syncs, and so gets this message again.
  if (isHere || (location.pathname === "/inbox/" && message.unread > 0)) {
    timer = setTimeout(() => document.hidden || send({ type: "seen", path: location.pathname }), LOOK_MS);
  }
}
