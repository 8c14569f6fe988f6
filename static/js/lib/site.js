import { BoardView } from "../board/view.js";
import { keepFocus } from "./focus.js";
import { guardForms } from "./forms.js";
import { bindHeader } from "./header.js";
import { shareTimeZone, showLocalTimes } from "./time-zone.js";

/** The name of whoever is logged in, or an empty string. */
export const me = document.body.dataset.user ?? "";

export const isMember = document.body.dataset.kind === "member";

/** Where to send someone who needs an account. A guest registers, which keeps their games. */
export const loginUrl = (back = location.pathname) =>
  `/accounts/${me ? "register" : "login"}/?next=${encodeURIComponent(back)}`;

/** Brings to life the parts that any page may have. */
export function decorate() {
  guardForms();
  shareTimeZone();
  showLocalTimes(document);
  drawThumbnails(document);
  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element)) return;
    target.closest("[data-closes]")?.closest("dialog")?.close();
    if (target.closest("[data-prints]")) print();
  });
  bindHeader();
  keepFocus();
}

/** @param {ParentNode} root */
export function drawThumbnails(root) {
  for (const host of root.querySelectorAll(".thumbnail")) {
    const moves = host.getAttribute("data-moves")?.split(" ").filter(Boolean) ?? [];
    const setUp = host.hasAttribute("data-set-up") ? moves.length : 0;
    new BoardView(host, Number(host.getAttribute("data-size")), { small: true }).draw({ moves, setUp });
  }
}
