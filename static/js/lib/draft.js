import { asFailure } from "./requests.js";
import { me } from "./site.js";
import { recall, remember } from "./storage.js";

const PAUSE_MS = 700;
const RETRY_MS = 4000;

/**
 * A text that is saved as it is typed. What is not saved yet survives a reload, and if someone
 * else has changed the text meanwhile, both are kept.
 * @template Basis What tells the server which text the writer began from.
 */
export class Draft {
  status = "";
  /** The server's code, while the text stands refused. */
  refusal = "";
  #saved = true;
  #saving = Promise.resolve();
  #timer = 0;

  /**
   * @param {string} key
   * @param {{text: string, basis: Basis}} stored
   * @param {object} ways
   * @param {(text: string, basis: Basis) => Promise<Basis>} ways.save
   * @param {() => Promise<{text: string, basis: Basis}>} ways.readLatest
   * @param {() => void} ways.onChange
   */
  constructor(key, stored, ways) {
    this.key = `draft ${key} ${me}`;
    this.ways = ways;
    /** @type {typeof stored | null} */
    const left = JSON.parse(recall(this.key) || "null");
    this.text = (left ?? stored).text;
    this.basis = (left ?? stored).basis;
    if (left) this.#saveIn(0);
  }

  /** @param {string} text */
  edit(text) {
    this.text = text;
    this.status = "…";
    this.#saveIn(PAUSE_MS);
    this.ways.onChange();
  }

  /** @param {{text: string, basis: Basis}} stored It is ignored while there are unsaved changes. */
  update(stored) {
    if (this.#saved) [this.text, this.basis] = [stored.text, stored.basis];
  }

  /** After a refusal whose cause may have gone. */
  retry() {
    if (!this.#saved) this.#saveIn(0);
  }

  /** @param {number} ms */
  #saveIn(ms) {
    this.#saved = false;
    remember(this.key, JSON.stringify({ text: this.text, basis: this.basis }));
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#saving = this.#saving
        .then(() => this.#save())
        .catch((error) => this.#report(error))
        .then(this.ways.onChange);
    }, ms);
  }

  async #save() {
    const { text } = this;
    try {
      this.basis = await this.ways.save(text, this.basis);
    } catch (error) {
      if (!asFailure(error).code.endsWith("_changed")) throw error;
      const other = await this.ways.readLatest();
      if (!this.text.includes(other.text)) this.text = `${other.text}\n\n${this.text}`;
      this.basis = other.basis;
      return this.#saveIn(0);
    }
    if (this.text !== text) return this.#saveIn(PAUSE_MS);
    remember(this.key, "");
    this.#saved = true;
    [this.status, this.refusal] = [gettext("Saved"), ""];
  }

  /** @param {unknown} error */
  #report(error) {
    const { message, temporary, code } = asFailure(error);
    [this.status, this.refusal] = [message, code];
    if (temporary) this.#saveIn(RETRY_MS);
  }
}

/**
 * Setting a field to the value that it has would move its cursor, and break off Chinese input.
 * @param {Draft<any>} draft
 * @param {HTMLTextAreaElement} field
 * @param {HTMLElement} status
 */
export function showDraft(draft, field, status) {
  if (field.value !== draft.text) field.value = draft.text;
  if (status.textContent !== draft.status) status.textContent = draft.status;
}
