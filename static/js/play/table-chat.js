import { byId } from "../lib/dom.js";
import { me } from "../lib/site.js";
import { fill, shownName } from "../lib/words.js";
import { Chat as SharedChat } from "./chat/chat.js";

export class Chat extends SharedChat {
  #mark = byId("chat-unread");
  #unread = 0;
  #inSight = false;
  /** The messages that a page is first sent are history, not news. */
  #greeted = false;
  #onNotice;

  /**
   * @param {Send} send
   * @param {(message: ChatMessage, isNews: boolean) => void} onNotice
   */
  constructor(send, onNotice) {
    super(send);
    this.#onNotice = onNotice;
    const log = byId("chat-log");
    const onSight = (/** @type {IntersectionObserverEntry[]} */ entries) => {
      this.#inSight = entries[entries.length - 1].intersectionRatio >= 0.6;
      if (this.#inSight) this.#showUnread(0);
    };
    new IntersectionObserver(onSight, { threshold: 0.6 }).observe(log);
    // In a slow game, what was written while the user was away is news too.
    this.#showUnread(Number(byId("board").dataset.unread));
    this.#mark.onclick = () => {
      log.parentElement?.scrollIntoView({ block: "nearest" });
      log.scrollTop = log.scrollHeight;
      log.focus({ preventScroll: true });
    };
  }

  onGreeted() {
    super.onGreeted();
    this.#greeted = true;
  }

  /** @param {ChatMessage} message */
  onNewMessage(message) {
    if (message.notice) this.#onNotice(message, this.#greeted);
    else if (this.#greeted && !this.#inSight && message.username !== me) this.#showUnread(this.#unread + 1);
  }

  /** @param {import("./state.js").TableState} state */
  showTable({ table, mySeat }) {
    const names = table?.spectators.map(shownName).join(", ");
    byId("spectators").textContent = names ? fill(gettext("Watching: {names}"), { names }) : "";
    // A guest may write only from a seat.
    const advice = document.getElementById("guest-chat-advice");
    if (!advice) return;
    advice.hidden = mySeat !== null;
    byId("chat-form").hidden = mySeat === null;
  }

  /** @param {number} count */
  #showUnread(count) {
    this.#unread = count;
    this.#mark.hidden = count === 0;
    this.#mark.setAttribute("aria-label", fill(gettext("Unread in the chat: {count}"), { count }));
    byId("chat-unread-count").textContent = count > 9 ? "9+" : String(count);
    document.body.classList.toggle("chat-unread", count > 0);
  }
}
