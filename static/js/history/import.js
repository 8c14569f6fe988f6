import "../page.js";
import { byId } from "../lib/dom.js";
import { fill } from "../lib/words.js";

const form = byId("import-form");
const { mostBytes, mostBytesInAll, mostFiles } = form.dataset;

/** @param {File[]} files */
function refusalOf(files) {
  if (files.length > Number(mostFiles))
    return fill(gettext("Choose up to {count} files, or make a zip of them."), { count: Number(mostFiles) });
  const isOneText = files.length === 1 && !/\.(zip|lib)$/i.test(files[0].name);
  const bytes = files.reduce((sum, file) => sum + file.size, 0);
  const tooLarge = bytes > Number(isOneText ? mostBytes : mostBytesInAll);
  return tooLarge ? gettext("This is too large. Split it into smaller files.") : "";
}

// Saying so here saves a long upload, and a paste too large for the server to show again.
form.addEventListener("input", ({ target: field }) => {
  if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)) return;
  const files = field instanceof HTMLInputElement ? [...(field.files ?? [])] : [new File([field.value], "")];
  field.setCustomValidity(refusalOf(files));
  if (field.validationMessage) field.reportValidity();
});
