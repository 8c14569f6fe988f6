import { byId, element, redraw } from "../../lib/dom.js";
import { me } from "../../lib/site.js";
import { isSlow, newRef, SLOW_MS } from "../../lib/socket-requests.js";
import { recallInTab, rememberInTab } from "../../lib/storage.js";

/** @typedef {{ref: string, text: string, at: number, refused: boolean}} UnsentMessage */

/** The box, and the messages that the server has yet to confirm. Both survive a reload. */
export class ChatOutbox {
  #input = byId("chat-text", HTMLInputElement);
  #key = `chat ${location.pathname} ${me}`;
  /** @type {UnsentMessage[]} */
  #waiting = [];
  #connected = false;
  #send;

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
    const input = this.#input;
    const { draft = "", waiting = [] } = JSON.parse(recallInTab(this.#key) ?? "{}");
    input.value ||= draft;
    this.#waiting = waiting;
    input.addEventListener("input", () => this.#saveAndShow());
    input.addEventListener("keydown", (event) => {
      // In a Chinese input method Enter picks a word. Safari reports that only by key code 229.
      if (event.key === "Enter" && (event.isComposing || event.keyCode === 229)) event.preventDefault();
    });
    byId("chat-form").addEventListener("submit", (event) => {
      event.preventDefault();
      if (!input.value.trim()) return;
      const unsent = { ref: newRef(), text: input.value, at: Date.now(), refused: false };
      this.#waiting.push(unsent);
      input.value = "";
      this.#post(unsent);
    });
    this.#saveAndShow();
  }

  /** @param {boolean} connected */
  onConnection(connected) {
    this.#connected = connected;
    // The server stores a message once, however often its ref comes.
    for (const unsent of this.#waiting) if (connected && !unsent.refused) this.#post(unsent);
    this.#saveAndShow();
  }

  /** @param {Refusal} error */
  onRefusal({ code, request }) {
    const unsent = this.#waiting.find(({ ref }) => ref === request?.ref);
    if (!unsent) return;
    unsent.refused = true;
    // After `unavailable` the message may have been stored, so it must keep its ref.
    if (this.#input.value || code === "unavailable") return this.#saveAndShow();
    this.#input.value = unsent.text;
    this.#forget(unsent);
  }

  /** @param {UnsentMessage} unsent */
  #post(unsent) {
    unsent.refused = false;
    this.#saveAndShow();
    this.#send({ type: "chat", text: unsent.text, ref: unsent.ref }, () => this.#forget(unsent));
    setTimeout(() => this.#saveAndShow(), SLOW_MS + 50);
  }

  /** @param {UnsentMessage} unsent */
  #forget(unsent) {
    this.#waiting = this.#waiting.filter((other) => other !== unsent);
    this.#saveAndShow();
  }

  #saveAndShow() {
    rememberInTab(this.#key, JSON.stringify({ draft: this.#input.value, waiting: this.#waiting }));
    const shown = this.#waiting.filter((unsent) => unsent.refused || !this.#connected || isSlow(unsent));
    redraw(byId("chat-unsent"), [shown, this.#connected], () => shown.map((unsent) => this.#row(unsent)));
  }

  /** @param {UnsentMessage} unsent */
  #row(unsent) {
    const waiting = this.#connected ? gettext("Sending…") : gettext("Not sent yet");
    const status = element("small", {}, unsent.refused ? gettext("Not sent") : waiting);
    const row = element("p", {}, element("bdi", {}, unsent.text), status);
    if (unsent.refused) {
      row.append(
        element("button", { onclick: () => this.#post(unsent) }, gettext("Send again")),
        element("button", { onclick: () => this.#forget(unsent) }, gettext("Discard")),
      );
    }
    return row;
  }
}
