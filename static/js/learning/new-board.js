import { byId, embedded } from "../lib/dom.js";

/** Keeps a form's choice of sizes to those of the rule set chosen in it. */
export function offerSizes() {
  /** @type {Record<string, number[]>} */
  const sizes = embedded("sizes");
  const [rule, select] = ["new-rule", "new-size"].map((id) => byId(id, HTMLSelectElement));
  const update = () => {
    const chosen = Number(select.value);
    select.replaceChildren(
      ...sizes[rule.value].map((size) => new Option(`${size}×${size}`, String(size), false, size === chosen)),
    );
  };
  rule.onchange = update;
  // Going back to the page restores the rule set that was chosen, without a change event.
  addEventListener("pageshow", update);
}
