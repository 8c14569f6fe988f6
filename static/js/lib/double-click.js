// The second click of a double click is dropped, whatever has come under the pointer by then.

/** Longer than a double click, and shorter than it takes to read a new button. */
export const DOUBLE_CLICK_MS = 350;
const REACH_PX = 24;

/** The click that is being handled. @type {MouseEvent | null} */
let current = null;
/** @type {MouseEvent | null} */
let spent = null;

/** Says that the click being handled, if there is one, has done something that must not happen twice. */
export function spendClick() {
  // Two quick taps on the board are how a stone is played.
  if (current?.target instanceof Element && current.target.closest("button")) spent = current;
}

/** @param {MouseEvent} click */
function repeatsSpentClick(click) {
  if (!spent || click.timeStamp - spent.timeStamp >= DOUBLE_CLICK_MS) return false;
  // A click made by a key has no place on the screen.
  if (!click.detail || !spent.detail) return false;
  return Math.hypot(click.clientX - spent.clientX, click.clientY - spent.clientY) < REACH_PX;
}

addEventListener(
  "click",
  (click) => {
    if (repeatsSpentClick(click)) {
      click.preventDefault();
      click.stopImmediatePropagation();
      return;
    }
    current = click;
    spent = null;
    // A form is submitted after the click's listeners have run, but before any timer.
    setTimeout(() => {
      if (current === click) current = null;
    });
  },
  { capture: true },
);
