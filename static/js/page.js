import { bindChallengeDialog } from "./lib/challenge-dialog.js";
import { joinLobby } from "./lib/lobby-link.js";
import { decorate } from "./lib/site.js";

decorate();
bindChallengeDialog(joinLobby());
