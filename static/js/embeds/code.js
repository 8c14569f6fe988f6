import { copyFrom } from "../lib/copy.js";
import { element } from "../lib/dom.js";

/** Makes the page's Embed button, if it has one, show the code for another site's page. */
export function offerEmbedCode() {
  const button = document.getElementById("embed");
  if (button) button.onclick = () => showCode(button.dataset.address ?? "", "unlisted" in button.dataset);
}

/**
 * @param {string} address
 * @param {boolean} unlisted Only those who have its link can open it.
 */
function showCode(address, unlisted) {
  // A study keeps its place in the fragment.
  const src = address + location.hash;
  const field = element("textarea", {
    value: codeFor(src),
    readOnly: true,
    rows: 5,
    ariaLabel: gettext("Embed code"),
  });
  const status = element("p", { className: "hint", role: "status" });
  const copy = async () =>
    status.replaceChildren(
      await copyFrom(field, gettext("The code is copied."), gettext("Copy the selected code.")),
    );
  const dialog = element(
    "dialog",
    { id: "embed-dialog", ariaLabel: gettext("Embed code"), onclose: () => dialog.remove() },
    element(
      "div",
      { className: "question" },
      element("h2", {}, gettext("Embed code")),
      element("p", {}, gettext("Paste this into the HTML of your own page.")),
      unlisted &&
        element(
          "p",
          { className: "form-error" },
          gettext("This is private. Whoever sees your page will have its link."),
        ),
      ["localhost", "127.0.0.1"].includes(new URL(src).hostname) &&
        element("p", { className: "form-error" }, gettext("This address works only on this computer.")),
      field,
      status,
      element(
        "div",
        { className: "dialog-buttons" },
        element("a", { className: "button", href: src, target: "_blank" }, gettext("Preview")),
        element("button", { className: "button", onclick: () => dialog.close() }, gettext("Close")),
        element("button", { className: "button primary", autofocus: true, onclick: copy }, gettext("Copy")),
      ),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
}

/** @param {string} src */
function codeFor(src) {
  // The title may have a user's words in it, and lands in someone else's HTML.
  const title = document.title.replace(/[&"<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);
  const size = 'width="400" height="600" style="max-width:100%;border:0"';
  return `<iframe src="${new URL(src).href}" title="${title}" ${size} loading="lazy"></iframe>`;
}
