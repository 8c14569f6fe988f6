import "../page.js";
import { refreshLivePart } from "../lib/live-part.js";
import { hearLobby } from "../lobby/connection.js";

let unread = 0;

// Not when this page has just marked all as read, or what was new would not stay marked.
hearLobby((message) => {
  if (message.type !== "inbox") return;
  if (message.unread > 0 || unread === 0) refreshLivePart();
  unread = message.unread;
});
