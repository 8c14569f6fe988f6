import { byId } from "./dom.js";

let timer = 0;

/** @param {string} text */
export function toast(text) {
  const node = byId("toast");
  node.textContent = text;
  clearTimeout(timer);
  timer = setTimeout(() => node.replaceChildren(), 4500);
}
