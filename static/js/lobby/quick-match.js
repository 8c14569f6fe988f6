import { byId } from "../lib/dom.js";
import { describe, minutesAndSeconds } from "../lib/words.js";
import { chosenTerms } from "../play/settings-form.js";
import { mayGiveUpSeat } from "./other-seat.js";

const OFFER_COMPUTER_SECONDS = 10;

/** The seek made from this tab, and the dialog that shows its wait. */
export class QuickMatch {
  /** @type {Terms | null} */
  #wanted = null;
  #queued = false;
  #since = 0;
  #dialog = byId("waiting-dialog", HTMLDialogElement);

  /** @param {Send} send */
  constructor(send) {
    this.send = send;
    for (const button of byId("presets").children) {
      button.addEventListener("click", () => this.#seek(JSON.parse(button.getAttribute("data-terms") ?? "")));
    }
    const custom = byId("seek-dialog").querySelector("form");
    custom?.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#seek(/** @type {Terms} */ (chosenTerms(custom)));
    });
    this.#dialog.addEventListener("close", () => {
      if (this.#wanted) send({ type: "cancel_seek" });
      this.#wanted = null;
    });
    setInterval(() => this.#showWait(), 250);
  }

  /** A seek ends with its socket, so it is made again on each new one. */
  onConnection() {
    if (this.#wanted) this.#sendSeek();
  }

  #sendSeek() {
    this.#queued = false;
    const sent = this.send({ ...this.#wanted, type: "seek" });
    byId("waiting-heading").textContent = sent
      ? gettext("Looking for an opponent")
      : gettext("Reconnecting…");
    return sent;
  }

  /** @param {Received} message */
  onMessage(message) {
    if (!this.#wanted) return;
    if (message.type === "pending" && message.seek) {
      this.#queued = true;
      this.#open(message.seek);
    } else if (
      message.type === "error" ? message.request?.type === "seek" : message.type === "pending" && this.#queued
    ) {
      this.#wanted = null;
      this.#dialog.close();
    }
  }

  /** @param {Terms} terms */
  #seek(terms) {
    mayGiveUpSeat(() => {
      this.#wanted = terms;
      this.#since = Date.now();
      // With no connection the wait is shown all the same, or a game could begin unlooked for.
      if (!this.#sendSeek()) this.#open(terms);
    });
  }

  /** @param {Terms} terms */
  #open(terms) {
    byId("waiting-terms").textContent = describe(terms);
    const instead = this.#dialog.querySelector("form");
    if (instead)
      [instead.rule.value, instead.size.value, instead.opening.value] = [
        terms.rule,
        terms.size,
        terms.opening,
      ];
    if (this.#dialog.open) return;
    for (const other of document.querySelectorAll("dialog")) other.close();
    this.#dialog.showModal();
    this.#showWait();
  }

  #showWait() {
    if (!this.#dialog.open) return;
    const seconds = (Date.now() - this.#since) / 1000;
    byId("waiting-time").textContent = minutesAndSeconds(seconds);
    byId("nobody-yet").classList.toggle("due", seconds >= OFFER_COMPUTER_SECONDS);
  }
}
