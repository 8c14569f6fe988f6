import { byId } from "../lib/dom.js";
import { chosenTerms, guide, showError } from "../lib/settings-form.js";
import { loginUrl, me } from "../lib/site.js";

export function bindDialogs() {
  for (const button of document.querySelectorAll("[data-opens]")) {
    const dialog = byId(button.getAttribute("data-opens") ?? "", HTMLDialogElement);
    button.addEventListener("click", () => (me ? dialog.showModal() : location.assign(loginUrl())));
  }
  for (const form of document.forms) {
    if (form.classList.contains("settings-form")) guide(form);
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
    body: JSON.stringify({ ...chosenTerms(form), colours: form.colours.value }),
  });
  const answer = await response.json();
  if (!response.ok) return showError(form, answer.message);
  form.closest("dialog")?.close();
  location.assign(`/tables/${answer.id}/`);
}
