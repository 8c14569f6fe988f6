import { Chat as SharedChat } from "../lib/chat.js";
import { byId } from "../lib/dom.js";
import { fill, shownName } from "../lib/words.js";

export class Chat extends SharedChat {
  /** @param {string[]} names */
  showSpectators(names) {
    byId("spectators").textContent = names.length
      ? fill(gettext("Watching: {names}"), { names: names.map(shownName).join(", ") })
      : "";
  }
}
