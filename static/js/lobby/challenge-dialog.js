import { byId } from "../lib/dom.js";
import { toast } from "../lib/toast.js";
import { naming } from "../lib/words.js";
import { chosenTerms, guide, isSlowGame, showError, suggestSlowGame } from "../play/settings-form.js";
import { mayGiveUpSeat } from "./other-seat.js";

/**
 * Makes every button with `data-challenge="NAME"` open the dialog, on pages that have it.
 * @param {Send} send
 */
export function bindChallengeDialog(send) {
  const form = document.getElementById("challenge-dialog")?.querySelector("form");
  if (!form) return;
  const dialog = byId("challenge-dialog", HTMLDialogElement);
  let to = "";
  guide(form);
  document.addEventListener("click", ({ target }) => {
    const button = target instanceof Element ? target.closest("[data-challenge]") : null;
    const name = button?.getAttribute("data-challenge");
    if (!button || !name) return;
    to = name;
    if (button.hasAttribute("data-slow")) suggestSlowGame(form);
    byId("challenge-heading").textContent = naming(gettext("Challenge {name}"), name);
    showError(form, "");
    dialog.showModal();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const colour = form.colour.value === "random" ? null : form.colour.value;
    const request = /** @type {const} */ ({ type: "challenge", to, colour, ...chosenTerms(form) });
    if (!isSlowGame(form)) return mayGiveUpSeat(() => send(request, () => dialog.close()));
    send(request, () => {
      dialog.close();
      tellOfSlowChallenge();
    });
  });
}

export const tellOfSlowChallenge = () =>
  toast(gettext("Your challenge is sent. It waits in My games until it is answered."));
