import { byId, element } from "../../lib/dom.js";
import { asFailure, send } from "../../lib/requests.js";
import { toast } from "../../lib/toast.js";
import { profileLink, shownName } from "../../lib/words.js";
import { showError } from "../settings-form.js";

/** Reporting a chat message. The messages' buttons share one tab stop, and the arrows move among them. */
export class MessageReports {
  #dialog = byId("report-dialog", HTMLDialogElement);
  #form = /** @type {HTMLFormElement} */ (this.#dialog.querySelector("form"));
  #log;

  /** @param {HTMLElement} log */
  constructor(log) {
    this.#log = log;
    log.addEventListener("keydown", (event) => this.#step(event));
    log.addEventListener("focusin", () => this.keepTabStop());
    // The page's own shortcuts must not act behind the dialog.
    this.#dialog.addEventListener("keydown", (event) => event.stopPropagation());
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#send();
    });
  }

  /**
   * @param {number} id
   * @param {string} name
   * @param {string} text
   */
  button(id, name, text) {
    const onclick = () => {
      this.#form.reset();
      this.#form.line.value = id;
      showError(this.#form, "");
      byId("reported-message").replaceChildren(
        element("b", {}, shownName(name)),
        " ",
        element("bdi", {}, text),
      );
      byId("reported-profile", HTMLAnchorElement).href = profileLink(name).href;
      this.#dialog.showModal();
    };
    const title = gettext("Report this line");
    return element("button", { title, ariaHasPopup: "dialog", onclick }, element("b", {}, shownName(name)));
  }

  /** The tab stop is the button in focus, or else the newest. */
  keepTabStop() {
    const buttons = [...this.#log.querySelectorAll("button")];
    const stop = buttons.find((button) => button === document.activeElement) ?? buttons.at(-1);
    for (const button of buttons) button.tabIndex = button === stop ? 0 : -1;
  }

  /** @param {KeyboardEvent} event */
  #step(event) {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step || !(event.target instanceof HTMLButtonElement)) return;
    event.preventDefault();
    event.stopPropagation();
    const buttons = [...this.#log.querySelectorAll("button")];
    buttons[buttons.indexOf(event.target) + step]?.focus();
  }

  /** A failure shows in the dialog, which would cover a toast. */
  async #send() {
    try {
      const { message } = await send(this.#form.action, { fields: this.#form });
      this.#dialog.close();
      toast(message);
    } catch (error) {
      showError(this.#form, asFailure(error).message);
    }
  }
}
