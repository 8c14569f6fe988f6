/** Forms that choose rules, board and clock. The server checks them; this only guides. */

/** @param {HTMLFormElement} form */
export function guide(form) {
  const update = () => {
    const { rule, size, clock, custom_clock: custom } = form;
    if (rule.value === "renju") size.value = "15";
    for (const option of size.options) option.disabled = rule.value === "renju" && option.value !== "15";
    if (custom) custom.hidden = custom.disabled = clock.value !== "custom";
    showError(form, "");
  };
  form.addEventListener("change", update);
  update();
}

/** @param {HTMLFormElement} form */
export function chosenTerms(form) {
  return { rule: form.rule.value, size: Number(form.size.value), clock: chosenClock(form) };
}

/**
 * @param {HTMLFormElement} form
 * @param {string} text
 */
export function showError(form, text) {
  form.querySelector(".form-error")?.replaceChildren(...(text ? [text] : []));
}

/**
 * @param {HTMLFormElement} form
 * @returns {Clock | null}
 */
function chosenClock({ clock, minutes, increment, per_move: perMove }) {
  if (!clock.value) return null;
  const [initial, added] =
    clock.value === "custom" ? [minutes.value * 60, increment.value] : clock.value.split("+");
  const limit = clock.value === "custom" && perMove.value ? Number(perMove.value) : null;
  return { initial: Number(initial), increment: Number(added), per_move: limit };
}
