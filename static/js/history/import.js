import "../page.js";
import { byId } from "../lib/dom.js";

// Saying so here saves a long upload, and a paste too large for the server to show again.
const form = byId("import-form");
const mostBytes = Number(form.dataset.mostBytes);
form.addEventListener("input", ({ target: field }) => {
  if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)) return;
  const content = field instanceof HTMLInputElement ? field.files?.[0] : new Blob([field.value]);
  const tooLarge = (content?.size ?? 0) > mostBytes;
  field.setCustomValidity(tooLarge ? gettext("This is too large. Split it into smaller files.") : "");
  if (tooLarge) field.reportValidity();
});
