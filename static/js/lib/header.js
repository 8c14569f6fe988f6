import { byId } from "./dom.js";

/** Makes the header's menus close as menus do, and the skip link go to the board if there is one. */
export function bindHeader() {
  for (const menu of document.querySelectorAll(".site-header details")) {
    for (const type of ["click", "focusin"]) {
      document.addEventListener(type, (event) => {
        if (!event.composedPath().includes(menu)) menu.removeAttribute("open");
      });
    }
    document.addEventListener("keydown", ({ key }) => {
      if (key !== "Escape" || !menu.hasAttribute("open")) return;
      menu.removeAttribute("open");
      menu.querySelector("summary")?.focus();
    });
  }
  // Following the link would overwrite the fragment, which some pages keep their state in.
  byId("skip-link").onclick = (event) => {
    event.preventDefault();
    const board = document.querySelector(".board[tabindex]");
    (board instanceof SVGElement ? board : byId("content")).focus();
  };
}
