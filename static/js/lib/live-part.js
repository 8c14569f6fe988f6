// Keeps the `#live-part` of a page as the server would render it now.

import { byId } from "./dom.js";
import { readPage } from "./requests.js";
import { drawThumbnails } from "./site.js";
import { showLocalTimes } from "./time-zone.js";

// Events come in bursts, and one reading covers them all.
const GATHER_MS = 150;

let timer = 0;
let asked = 0;

export function refreshLivePart() {
  clearTimeout(timer);
  if (!document.hidden) timer = setTimeout(refresh, GATHER_MS);
}

async function refresh() {
  const mine = ++asked;
  const part = (await readPage(location.href))?.getElementById("live-part");
  if (!part || mine !== asked) return;
  const before = byId("live-part");
  drawThumbnails(part);
  showLocalTimes(part);
  // Swapping like for like would lose a tap that is under way.
  if (comparable(before) !== comparable(part)) before.replaceChildren(...part.childNodes);
}

/**
 * A form's token differs in every rendering.
 * @param {Element} part
 */
const comparable = (part) => part.innerHTML.replace(/<input[^>]*csrfmiddlewaretoken[^>]*>/g, "");
