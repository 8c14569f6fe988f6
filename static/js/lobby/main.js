import { decorate } from "../lib/site.js";
import { Chat } from "../play/chat/chat.js";
import { bindChallengeDialog } from "./challenge-dialog.js";
import { joinLobby } from "./connection.js";
import { bindDialogs } from "./dialogs.js";
import { showOnline } from "./online.js";
import { QuickMatch } from "./quick-match.js";
import { showTables } from "./tiles.js";

const send = joinLobby({
  onMessage(message) {
    if (message.type === "tables") showTables(message.order, message.changed);
    else if (message.type === "online") showOnline(message.count, message.players);
    chat.onMessage(message);
    quickMatch.onMessage(message);
  },
  onConnection(connected) {
    quickMatch.onConnection();
    chat.onConnection(connected);
  },
  onGreeted: () => chat.onGreeted(),
});
const quickMatch = new QuickMatch(send);
const chat = new Chat(send);

// The user's own tables are part of the page, so a copy kept by the Back button is stale.
addEventListener("pageshow", (event) => event.persisted && location.reload());
decorate();
bindDialogs();
bindChallengeDialog(send);
