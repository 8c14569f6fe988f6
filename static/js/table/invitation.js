import { byId } from "../lib/dom.js";
import { toast } from "../lib/toast.js";

const panel = document.getElementById("invitation");

document.getElementById("copy-link")?.addEventListener("click", async () => {
  const link = byId("invite-link", HTMLInputElement);
  link.select();
  // On plain http there is no navigator.clipboard, and a browser may also refuse it.
  const copied = await Promise.resolve()
    .then(() => navigator.clipboard.writeText(link.value))
    .then(
      () => true,
      () => document.execCommand("copy"),
    );
  toast(copied ? gettext("The link is copied.") : gettext("Copy the selected link."));
});

/**
 * A private table shows its link to someone who sits there alone, unless it would hide a game.
 * @param {import("./state.js").TableState} state
 */
export function renderInvitation({ table, game, mySeat }) {
  if (panel)
    panel.hidden = !mySeat || Boolean(game?.moves.length) || Boolean(table?.seats.black && table.seats.white);
}
