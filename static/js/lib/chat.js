import { byId, element } from "./dom.js";
import { LineReports } from "./line-reports.js";
import { me } from "./site.js";

const LINES_KEPT = 300;

/** The chat of the lobby or of a table, in templates/parts/chat.html. */
export class Chat {
  #log = byId("chat-lines");
  #reports = me ? new LineReports(this.#log) : null;
  #lastSent = "";

  /** @param {Send} send */
  constructor(send) {
    const form = document.getElementById("chat-form");
    if (!form) return;
    const input = byId("chat-text", HTMLInputElement);
    this.input = input;
    input.addEventListener("keydown", (event) => {
      // In a Chinese input method Enter picks a word. Safari reports that only by key code 229.
      if (event.key === "Enter" && (event.isComposing || event.keyCode === 229)) event.preventDefault();
    });
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (!input.value.trim() || !send({ type: "chat", text: input.value })) return;
      this.#lastSent = input.value;
      input.value = "";
    });
  }

  /** Puts a refused line back in the box. */
  restoreDraft() {
    if (this.input && !this.input.value) this.input.value = this.#lastSent;
  }

  /**
   * Lines come again after a reconnection, and spectators' come late, so each is placed by id.
   * @param {ChatMessage} message
   */
  add({ id, username, text, spectator }) {
    const log = this.#log;
    const next = [...log.children].find((line) => Number(line.getAttribute("data-id")) >= id);
    if (next?.getAttribute("data-id") === String(id)) return;
    const line = username
      ? element(
          "p",
          { className: spectator ? "spectator" : "" },
          this.#reports && username !== me
            ? this.#reports.button(id, username, text)
            : element("b", {}, username),
          element("bdi", {}, text),
        )
      : // Offers and results are announced by the table, and should not be read out twice.
        element("p", { className: "hint", ariaLive: "off" }, text);
    line.dataset.id = String(id);
    const following = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
    log.insertBefore(line, next ?? null);
    if (log.children.length > LINES_KEPT) log.firstChild?.remove();
    this.#reports?.keepTabStop();
    if (following) log.scrollTop = log.scrollHeight;
  }
}
