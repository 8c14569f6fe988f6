import { byId, element, redraw } from "../../lib/dom.js";
import { me } from "../../lib/site.js";
import { isSlow, newRef, SLOW_MS } from "../../lib/socket-requests.js";
import { recallInTab, rememberInTab } from "../../lib/storage.js";

/** @typedef {{ref: string, text: string, at: number, refused: boolean}} UnsentLine */

/** The box, and the lines that the server has yet to confirm. Both survive a reload. */
export class ChatOutbox {
  #input = byId("chat-text", HTMLInputElement);
  #key = `chat ${location.pathname} ${me}`;
  /** @type {UnsentLine[]} */
  #lines = [];
  #connected = false;
  #send;

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
    const input = this.#input;
    const { draft = "", lines = [] } = JSON.parse(recallInTab(this.#key) ?? "{}");
    input.value ||= draft;
    this.#lines = lines;
    input.addEventListener("input", () => this.#saveAndShow());
    input.addEventListener("keydown", (event) => {
      // In a Chinese input method Enter picks a word. Safari reports that only by key code 229.
      if (event.key === "Enter" && (event.isComposing || event.keyCode === 229)) event.preventDefault();
    });
    byId("chat-form").addEventListener("submit", (event) => {
      event.preventDefault();
      if (!input.value.trim()) return;
      const line = { ref: newRef(), text: input.value, at: Date.now(), refused: false };
      this.#lines.push(line);
      input.value = "";
      this.#post(line);
    });
    this.#saveAndShow();
  }

  /** @param {boolean} connected */
  onConnection(connected) {
    this.#connected = connected;
    // The server stores a line once, however often its ref comes.
    for (const line of this.#lines) if (connected && !line.refused) this.#post(line);
    this.#saveAndShow();
  }

  /** @param {ErrorMessage} error */
  onRefusal({ code, request }) {
    const line = this.#lines.find(({ ref }) => ref === request?.ref);
    if (!line) return;
    line.refused = true;
    // After `unavailable` the line may have been stored, so it must keep its ref.
    if (this.#input.value || code === "unavailable") return this.#saveAndShow();
    this.#input.value = line.text;
    this.#forget(line);
  }

  /** @param {UnsentLine} line */
  #post(line) {
    line.refused = false;
    this.#saveAndShow();
    this.#send({ type: "chat", text: line.text, ref: line.ref }, () => this.#forget(line));
    setTimeout(() => this.#saveAndShow(), SLOW_MS + 50);
  }

  /** @param {UnsentLine} line */
  #forget(line) {
    this.#lines = this.#lines.filter((other) => other !== line);
    this.#saveAndShow();
  }

  #saveAndShow() {
    rememberInTab(this.#key, JSON.stringify({ draft: this.#input.value, lines: this.#lines }));
    const shown = this.#lines.filter((line) => line.refused || !this.#connected || isSlow(line));
    redraw(byId("chat-unsent"), [shown, this.#connected], () => shown.map((line) => this.#row(line)));
  }

  /** @param {UnsentLine} line */
  #row(line) {
    const waiting = this.#connected ? gettext("Sending…") : gettext("Not sent yet");
    const status = element("small", {}, line.refused ? gettext("Not sent") : waiting);
    const row = element("p", {}, element("bdi", {}, line.text), status);
    if (line.refused) {
      row.append(
        element("button", { onclick: () => this.#post(line) }, gettext("Send again")),
        element("button", { onclick: () => this.#forget(line) }, gettext("Discard")),
      );
    }
    return row;
  }
}
