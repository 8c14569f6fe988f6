import { byId } from "../lib/dom.js";
import { chosenTerms, guide, showError } from "../lib/settings-form.js";
import { isMember, loginUrl } from "../lib/site.js";
import { remember } from "../lib/storage.js";

export function bindDialogs() {
  for (const button of document.querySelectorAll("[data-opens]")) {
    const dialog = byId(button.getAttribute("data-opens") ?? "", HTMLDialogElement);
    button.addEventListener("click", () => {
      if (!isMember && !dialog.hasAttribute("data-for-guests")) return location.assign(loginUrl());
      const privacy = dialog.querySelector("form")?.private;
      if (privacy) privacy.checked = button.hasAttribute("data-private");
      dialog.showModal();
    });
  }
  for (const form of document.forms) {
    if (form.matches("dialog:not(#challenge-dialog) .settings-form")) guide(form);
  }
  const form = byId("table-dialog").querySelector("form");
  form?.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.inert) return;
    form.inert = true;
    await makeTable(form).catch(() => showError(form, gettext("The site did not answer. Try again.")));
    form.inert = false;
  });
}

/** @param {HTMLFormElement} form */
async function makeTable(form) {
  const response = await fetch("/api/v1/tables/", {
    method: "POST",
    headers: { "Content-Type": "application/json", "X-CSRFToken": form.csrfmiddlewaretoken.value },
    body: JSON.stringify({
      ...chosenTerms(form),
      colours: form.colours.value,
      private: form.private.checked,
    }),
  });
  const answer = await response.json();
  if (!response.ok) return showError(form, answer.message);
  // The host of an invitation is there to play, and sees the link once seated.
  if (answer.private) remember("wanted-seat", `${answer.id} black`);
  form.closest("dialog")?.close();
  location.assign(`/tables/${answer.id}/`);
}
