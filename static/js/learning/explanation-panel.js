import { Explained } from "../board/explained.js";
import { byId, redraw } from "../lib/dom.js";
import { fill } from "../lib/words.js";

/** Shows an explanation's sentence, with buttons to step through its line. */
export class ExplanationPanel {
  shown = Explained.saying("");

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
    byId("line-back").onclick = () => this.#stepTo(this.shown.steps - 1);
    byId("line-forward").onclick = () => this.#stepTo(this.shown.steps + 1);
  }

  /** @param {Explanation | string} explanation */
  show(explanation) {
    this.shown = typeof explanation === "string" ? Explained.saying(explanation) : new Explained(explanation);
    this.#stepTo(0);
  }

  /** @param {number} count */
  #stepTo(count) {
    const { shown } = this;
    const { length } = shown;
    shown.steps = Math.max(0, Math.min(count, length));
    redraw(byId("why"), shown.text, () => [shown.text]);
    byId("line-stepper").hidden = length === 0;
    const place = shown.steps ? gettext("Line {shown}/{length}") : gettext("See what follows");
    byId("line-place").textContent = fill(place, { shown: shown.steps, length });
    // Not `disabled`, which would drop the focus of someone who has stepped to the end.
    byId("line-back").setAttribute("aria-disabled", String(shown.steps === 0));
    byId("line-forward").setAttribute("aria-disabled", String(shown.steps === length));
    this.onChange();
  }
}
