import { decorate } from "./lib/site.js";
import { bindChallengeDialog } from "./lobby/challenge-dialog.js";
import { joinLobby } from "./lobby/connection.js";

decorate();
bindChallengeDialog(joinLobby());
