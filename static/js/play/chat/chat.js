import { byId, element } from "../../lib/dom.js";
import { me } from "../../lib/site.js";
import { shownName } from "../../lib/words.js";
import { ChatOutbox } from "./outbox.js";
import { LineReports } from "./reports.js";

const LINES_KEPT = 300;

/** The chat of the lobby or of a table, in templates/parts/chat.html. */
export class Chat {
  #log = byId("chat-lines");
  #reports = me ? new LineReports(this.#log) : null;
  #outbox;
  /** Lines from before this connection that it has not been sent. @type {Set<Element>} */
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

  /** A line that did not come again may have been removed while the page was cut off. */
  onGreeted() {
    this.#remove((line) => this.#doubtful.has(line));
    this.#doubtful.clear();
  }

  /** @param {ServerMessage} message */
  onMessage(message) {
    if (message.type === "chat") {
      if (this.#add(message)) this.onNewLine(message);
    } else if (message.type === "chat_removed") {
      const { ids, username } = message;
      this.#remove(({ dataset }) => ids.includes(Number(dataset.id)) || dataset.writer === username);
    } else if (message.type === "error") {
      this.#outbox?.onRefusal(message);
    }
  }

  /** @param {ChatMessage} _line */
  onNewLine(_line) {}

  /** @param {(line: HTMLElement) => boolean} unwanted */
  #remove(unwanted) {
    for (const line of this.#log.querySelectorAll("p")) if (unwanted(line)) line.remove();
    this.#reports?.keepTabStop();
  }

  /**
   * Lines come again after a reconnection, and spectators' come late, so each is placed by id.
   * @param {ChatMessage} message
   * @returns {boolean} Whether the line is new to this page.
   */
  #add(message) {
    const log = this.#log;
    const next = [...log.children].find((line) => Number(line.getAttribute("data-id")) >= message.id);
    if (next?.getAttribute("data-id") === String(message.id)) {
      this.#doubtful.delete(next);
      return false;
    }
    const following = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
    log.insertBefore(this.#line(message), next ?? null);
    if (log.children.length > LINES_KEPT) log.firstChild?.remove();
    this.#reports?.keepTabStop();
    if (following) log.scrollTop = log.scrollHeight;
    return true;
  }

  /** @param {ChatMessage} message */
  #line({ id, username, text, spectator }) {
    // Offers and results are announced by the table, and should not be read out twice.
    const line = element("p", username ? {} : { className: "hint", ariaLive: "off" });
    line.dataset.id = String(id);
    if (!username) {
      line.append(text);
      return line;
    }
    const report = username !== me && this.#reports?.button(id, username, text);
    line.dataset.writer = username;
    line.classList.toggle("spectator", spectator);
    line.classList.toggle("reportable", Boolean(report));
    line.append(report || element("b", {}, shownName(username)), element("bdi", {}, text));
    return line;
  }
}
