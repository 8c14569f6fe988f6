// Forms that choose rules, board, opening and clock. The server checks them; this only guides.

/** @param {HTMLFormElement} form */
export function guide(form) {
  const update = () => {
    const { rule, size, opening, clock, custom_clock: custom } = form;
    const renju = rule.value === "renju";
    if (renju) size.value = "15";
    for (const option of size.options) option.disabled = renju && option.value !== "15";
    for (const option of opening.options) {
      option.disabled =
        ("renju" in option.dataset && !renju) || ("centre" in option.dataset && size.value % 2 === 0);
    }
    if (opening.selectedOptions[0].disabled) opening.value = "free";
    if (clock) {
      custom.disabled = !clock.value;
      custom.hidden = clock.value !== "custom";
      if (clock.value.includes("+")) {
        [form.minutes.value, form.increment.value] = clock.value.split("+");
        form.per_move.value = "";
      }
    }
    const slow = Boolean(clock) && isSlowGame(form);
    form.querySelector(".slow-advice")?.toggleAttribute("hidden", !slow);
    // A slow table has one game, and no Start button. Its host sits as black and can change seats.
    const firstReady = form.querySelector("option[value=first_ready]");
    firstReady?.toggleAttribute("disabled", slow);
    if (slow && form.colours?.value === "first_ready") form.colours.value = "seats";
    showError(form, "");
  };
  form.addEventListener("change", update);
  update();
}

/** @param {HTMLFormElement} form */
export const isSlowGame = (form) => form.clock.value.endsWith("d");

/** @param {HTMLFormElement} form */
export function suggestSlowGame(form) {
  if (isSlowGame(form)) return;
  form.clock.value = "3d";
  form.dispatchEvent(new Event("change"));
}

/** @param {HTMLFormElement} form */
export function chosenTerms(form) {
  const { rule, size, opening, rated, clock, minutes, increment, per_move: perMove } = form;
  const time = {
    initial: Math.round(minutes.value * 60),
    increment: Number(increment.value),
    per_move: Number(perMove.value) || null,
  };
  return {
    rule: rule.value,
    size: Number(size.value),
    opening: opening.value,
    clock: isSlowGame(form) ? { days: Number.parseInt(clock.value, 10) } : clock.value ? time : null,
    rated: rated.checked,
  };
}

/**
 * @param {Element} form
 * @param {string} text
 */
export function showError(form, text) {
  form.querySelector(".form-error")?.replaceChildren(...(text ? [text] : []));
}
