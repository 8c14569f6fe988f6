import { byId } from "../../lib/dom.js";
import { asFailure, pause, request, send, toastFailure } from "../../lib/requests.js";
import { me } from "../../lib/site.js";
import { naming } from "../../lib/words.js";
import { addressOf } from "./walk.js";

const RETRY_MS = 1500;

/** Leading a class, and following whoever does. */
export class Presenting {
  /** Until the reader goes their own way. */
  following = true;
  /** @type {StudyMessage | null} */
  #latest = null;
  /** Where this tab last said that it was. Empty unless it presents. */
  #told = "";
  #steps = 0;
  #walk;

  /**
   * @param {import("./walk.js").Walk} walk
   * @param {(view: NodeView) => void} goTo
   */
  constructor(walk, goTo) {
    this.#walk = walk;
    this.goTo = goTo;
    byId("follow").onclick = () => {
      this.following = true;
      if (this.#latest?.presented) goTo(this.#latest.presented);
    };
    document.getElementById("present")?.addEventListener("click", () => {
      const stops = this.#told !== "";
      this.#told = stops ? "" : addressOf(walk.chapter, walk.node);
      request(addressOf(walk.chapter, walk.node), { action: stops ? "stop_presenting" : "present" });
    });
  }

  /** @param {StudyMessage} message */
  take(message) {
    const before = this.#latest;
    this.#latest = message;
    if (message.presenter !== before?.presenter) this.following = true;
    // A reload must not leave the class waiting.
    if (!before && message.presenter === me && message.presented) {
      this.#told = addressOf(message.presented.chapter, message.presented.node);
      this.goTo(message.presented);
    } else if (message.presenter !== me && before?.presenter === me) {
      this.#told = "";
    }
    if (this.following && message.presented && message.presenter !== me) this.goTo(message.presented);
  }

  /**
   * Until the class is there too, or the presenter has moved on.
   * @param {string} here
   */
  async #tell(here) {
    // Numbered, or a return to a move would be merged with the earlier request for it.
    const step = ++this.#steps;
    for (let tries = 0; this.#told && this.#steps === step; tries++) {
      const fields = { action: "show", step: String(step) };
      const failure = await send(here, { fields }).then(() => null, asFailure);
      if (failure && tries === 0) toastFailure(failure);
      if (!failure?.temporary) return;
      await pause(Math.max(RETRY_MS, failure.retryAfterMs));
    }
  }

  show() {
    const presenter = this.#latest?.presenter;
    const here = addressOf(this.#walk.chapter, this.#walk.node);
    if (this.#told && this.#told !== here && this.#walk.view) {
      this.#told = here;
      this.#tell(here);
    }
    byId("presenting").hidden = !presenter;
    byId("presenter").textContent =
      presenter === me
        ? gettext("Everyone here sees your board.")
        : naming(gettext("{name} is presenting."), presenter ?? "");
    byId("follow").hidden = this.following || presenter === me;
    document
      .getElementById("present")
      ?.replaceChildren(this.#told ? gettext("Stop presenting") : gettext("Present"));
  }
}
