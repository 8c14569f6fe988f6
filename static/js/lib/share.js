import { copyFrom } from "./copy.js";
import { element } from "./dom.js";

const dialog = element("dialog", { id: "share-dialog", ariaLabel: gettext("Share") });

/**
 * Offers a position as a picture, an animation and a link.
 * @param {number} size
 * @param {string[]} moves
 * @param {string} path
 */
export function share(size, moves, path) {
  const query = new URLSearchParams({ size: String(size), moves: moves.join("") });
  /** @type {(kind: string, label: string) => HTMLElement} */
  const download = (kind, label) =>
    element(
      "a",
      { className: "button", href: `/diagram.${kind}?${query}`, download: `gomoku.${kind}` },
      label,
    );
  const value = new URL(path, location.href).href;
  const link = element("input", { value, readOnly: true, ariaLabel: gettext("Link") });
  // A toast would be behind the dialog.
  const status = element(
    "p",
    { className: "hint", role: "status" },
    gettext("On a phone, you can also press and hold the picture."),
  );
  const copy = async () => status.replaceChildren(await copyFrom(link));
  dialog.replaceChildren(
    element(
      "div",
      { className: "question" },
      element("img", { src: `/diagram.png?${query}`, alt: gettext("The board, with numbered stones") }),
      element(
        "div",
        { className: "dialog-buttons" },
        download("png", gettext("Save picture")),
        download("gif", gettext("Save animation")),
      ),
      element(
        "div",
        { className: "copyable" },
        link,
        element("button", { className: "button", onclick: copy }, gettext("Copy")),
      ),
      status,
      element(
        "div",
        { className: "dialog-buttons" },
        download("svg", gettext("Diagram for print")),
        element("button", { className: "button", onclick: () => dialog.close() }, gettext("Close")),
      ),
    ),
  );
  if (!dialog.isConnected) document.body.append(dialog);
  dialog.showModal();
}
