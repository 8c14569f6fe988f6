import { byId, element } from "../../lib/dom.js";
import { me } from "../../lib/site.js";
import { shownName } from "../../lib/words.js";
import { ChatOutbox } from "./outbox.js";
import { MessageReports } from "./reports.js";

const MESSAGES_KEPT = 300;

/** The chat of the lobby, a tournament or a table, in templates/play/chat.html. */
export class Chat {
  #log = byId("chat-log");
  #reports = me ? new MessageReports(this.#log) : null;
  #outbox;
  /** Messages from before this connection that it has not been sent. @type {Set<Element>} */
  #doubtful = new Set();

  /** @param {Send} send */
  constructor(send) {
    this.#outbox = document.getElementById("chat-form") && new ChatOutbox(send);
  }

  /** @param {boolean} connected */
  onConnection(connected) {
    if (connected) this.#doubtful = new Set(this.#log.children);
    this.#outbox?.onConnection(connected);
  }

  /** A message that did not come again may have been removed while the page was cut off. */
  onGreeted() {
    this.#remove((row) => this.#doubtful.has(row));
    this.#doubtful.clear();
  }

  /** @param {Received} message */
  onMessage(message) {
    if (message.type === "chat") {
      if (this.#add(message)) this.onNewMessage(message);
    } else if (message.type === "chat_removed") {
      const { ids, username } = message;
      this.#remove(({ dataset }) => ids.includes(Number(dataset.id)) || dataset.writer === username);
    } else if (message.type === "error") {
      this.#outbox?.onRefusal(message);
    }
  }

  /** @param {ChatMessage} _message */
  onNewMessage(_message) {}

  /** @param {(row: HTMLElement) => boolean} unwanted */
  #remove(unwanted) {
    for (const row of this.#log.querySelectorAll("p")) if (unwanted(row)) row.remove();
    this.#reports?.keepTabStop();
  }

  /**
   * Messages come again after a reconnection, and spectators' come late, so each is placed by id.
   * @param {ChatMessage} message
   * @returns {boolean} Whether the message is new to this page.
   */
  #add(message) {
    const log = this.#log;
    const next = [...log.children].find((row) => Number(row.getAttribute("data-id")) >= message.id);
    if (next?.getAttribute("data-id") === String(message.id)) {
      this.#doubtful.delete(next);
      return false;
    }
    const following = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
    log.insertBefore(this.#row(message), next ?? null);
    if (log.children.length > MESSAGES_KEPT) log.firstChild?.remove();
    this.#reports?.keepTabStop();
    if (following) log.scrollTop = log.scrollHeight;
    return true;
  }

  /** @param {ChatMessage} message */
  #row({ id, username, text, spectator }) {
    // Offers and results are announced by the table, and should not be read out twice.
    const row = element("p", username ? {} : { className: "hint", ariaLive: "off" });
    row.dataset.id = String(id);
    if (!username) {
      row.append(text);
      return row;
    }
    const report = username !== me && this.#reports?.button(id, username, text);
    row.dataset.writer = username;
    row.classList.toggle("spectator", spectator);
    row.classList.toggle("reportable", Boolean(report));
    row.append(report || element("b", {}, shownName(username)), element("bdi", {}, text));
    return row;
  }
}
