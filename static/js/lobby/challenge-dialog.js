import { byId } from "../lib/dom.js";
import { naming } from "../lib/words.js";
import { chosenTerms, guide, showError } from "../play/settings-form.js";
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
    const name =
      target instanceof Element && target.closest("[data-challenge]")?.getAttribute("data-challenge");
    if (!name) return;
    to = name;
    byId("challenge-heading").textContent = naming(gettext("Challenge {name}"), name);
    showError(form, "");
    dialog.showModal();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const colour = form.colour.value === "random" ? null : form.colour.value;
    mayGiveUpSeat(() => send({ type: "challenge", to, colour, ...chosenTerms(form) }, () => dialog.close()));
  });
}
