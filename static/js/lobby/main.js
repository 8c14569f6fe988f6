import { bindChallengeDialog } from "../lib/challenge-dialog.js";
import { joinLobby } from "../lib/lobby-link.js";
import { decorate } from "../lib/site.js";
import { bindDialogs } from "./dialogs.js";
import { showOnline } from "./online.js";
import { QuickMatch } from "./quick-match.js";
import { showTables } from "./tiles.js";

const send = joinLobby({
  onMessage(message) {
    if (message.type === "tables") showTables(message.order, message.changed);
    else if (message.type === "online") showOnline(message.count, message.players);
    else quickMatch.onMessage(message);
  },
  onConnection: () => quickMatch.onConnection(),
  onLogout: () => location.reload(),
});
const quickMatch = new QuickMatch(send);

decorate();
bindDialogs();
bindChallengeDialog(send);
