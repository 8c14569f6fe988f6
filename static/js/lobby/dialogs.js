import { byId } from "../lib/dom.js";
import { spendClick } from "../lib/double-click.js";
import { asFailure, send } from "../lib/requests.js";
import { isMember, loginUrl } from "../lib/site.js";
import { chosenTerms, guide, isSlowGame, showError, suggestSlowGame } from "../play/settings-form.js";
import { mayGiveUpSeat } from "./other-seat.js";
import { wantSeat } from "./wanted-seat.js";

export function bindDialogs() {
  for (const button of document.querySelectorAll("[data-opens]")) {
    const dialog = byId(button.getAttribute("data-opens") ?? "", HTMLDialogElement);
    button.addEventListener("click", () => {
      const why = button.getAttribute("data-why");
      if (!isMember && why) return location.assign(`${loginUrl()}&why=${why}`);
      const settings = dialog.querySelector("form");
      if (settings?.private) settings.private.checked = button.hasAttribute("data-private");
      if (settings && button.hasAttribute("data-slow")) suggestSlowGame(settings);
      dialog.showModal();
    });
  }
  for (const form of document.forms) {
    if (form.matches("dialog:not(#challenge-dialog) .settings-form")) guide(form);
  }
  const form = byId("table-dialog").querySelector("form");
  form?.addEventListener("submit", (event) => {
    event.preventDefault();
    spendClick();
    // The host of an invitation or a slow game is there to play, and is seated at once.
    if (form.private.checked && !isSlowGame(form)) mayGiveUpSeat((asked) => makeTable(form, asked));
    else makeTable(form, false);
  });
}

/**
 * @param {HTMLFormElement} form
 * @param {boolean} agreed To give up the seat at another table.
 */
async function makeTable(form, agreed) {
  const json = { ...chosenTerms(form), colours: form.colours.value, private: form.private.checked };
  try {
    const table = await send("/api/v1/tables/", { json });
    if (table.private || table.clock?.days) wantSeat(table.id, "black", agreed);
    form.closest("dialog")?.close();
    location.assign(`/tables/${table.id}/`);
  } catch (error) {
    showError(form, asFailure(error).message);
  }
}
