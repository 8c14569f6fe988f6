import { decorate } from "../lib/site.js";
import { connect } from "../lib/socket.js";
import { toast } from "../lib/toast.js";
import { bindDialogs } from "./dialogs.js";
import { showOnline } from "./online.js";
import { showTables } from "./tiles.js";

decorate();
bindDialogs();
connect("/ws/lobby/", {
  onMessage(message) {
    if (message.type === "tables") showTables(message.order, message.changed);
    else if (message.type === "online") showOnline(message.count, message.players);
    else if (message.type === "error") toast(message.message);
  },
  onLogout: () => location.reload(),
});
