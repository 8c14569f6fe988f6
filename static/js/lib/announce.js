import { byId, element } from "./dom.js";

const KEPT_LINES = 12;

/**
 * Says something to screen readers. Each line is a new node, so that none cuts off the one before.
 * @param {string} text
 */
export function announce(text) {
  const log = byId("announcer");
  log.append(element("p", {}, text));
  if (log.children.length > KEPT_LINES) log.firstElementChild?.remove();
}
