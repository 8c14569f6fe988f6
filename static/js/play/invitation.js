import { copyFrom } from "../lib/copy.js";
import { byId } from "../lib/dom.js";
import { toast } from "../lib/toast.js";

const panel = document.getElementById("invitation");

document.getElementById("copy-link")?.addEventListener("click", async () => {
  toast(await copyFrom(byId("invite-link", HTMLInputElement)));
});

/** The finished game that the user would rather look at than the invitation. @type {string | undefined} */
let closedOver;

/**
 * A private table shows its link to someone who sits there alone.
 * @param {import("./state.js").TableState} state
 * @param {boolean} browsing The user is stepping through the last game.
 */
export function renderInvitation({ table, shownGame, mySeat }, browsing) {
  if (!panel) return;
  const alone = mySeat !== null && !(table?.seats.black && table.seats.white);
  const covered = shownGame?.moves.length ? shownGame.id : undefined;
  panel.hidden = !alone || browsing || (covered !== undefined && covered === closedOver);
  const close = byId("close-invitation");
  close.hidden = !covered;
  close.onclick = () => {
    closedOver = covered;
    panel.hidden = true;
  };
  const again = byId("show-invitation");
  again.hidden = !alone || !covered;
  again.onclick = () => {
    closedOver = undefined;
    panel.hidden = false;
    panel.scrollIntoView({ block: "nearest" });
  };
}
