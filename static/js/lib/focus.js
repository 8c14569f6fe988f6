/** @typedef {HTMLElement | SVGElement} Focusable */

/** @param {Element} node */
const usable = (node) => node.getClientRects().length > 0 && !node.matches(":disabled");

/** @param {Element} node */
const nameOf = (node) => node.getAttribute("aria-label") ?? node.textContent;

/** Finds a keyboard user somewhere to be when their control is redrawn, hidden or disabled. */
export function keepFocus() {
  /** The focused control, and then its ancestors. @type {Focusable[]} */
  let path = [];
  document.addEventListener("focusin", (event) => {
    const nodes = event.composedPath().filter((n) => n instanceof HTMLElement || n instanceof SVGElement);
    path = nodes[0]?.matches(":focus-visible") ? nodes : [];
  });
  document.addEventListener("pointerdown", () => {
    path = [];
  });
  new MutationObserver(() => {
    const [control, ...ancestors] = path;
    if (!control || usable(control)) return;
    path = [];
    if (document.activeElement !== control && document.activeElement !== document.body) return;
    heirOf(control, ancestors.find(usable) ?? document.body).focus({ preventScroll: true });
  }).observe(document.body, { subtree: true, childList: true, attributeFilter: ["disabled", "hidden"] });
}

/**
 * @param {Focusable} control
 * @param {Focusable} container Its nearest ancestor that is still shown.
 * @returns {Focusable}
 */
function heirOf(control, container) {
  // One "Accept" must not inherit from another: it answers a different question.
  const twins = control.matches(".guarded")
    ? []
    : [...container.querySelectorAll(control.localName)].filter((node) => nameOf(node) === nameOf(control));
  const homes = [".next-step", ".board[tabindex]"].flatMap((home) => document.querySelector(home) ?? []);
  const heir = [...twins, ...homes].find(usable);
  if (heir instanceof HTMLElement || heir instanceof SVGElement) return heir;
  if (!container.hasAttribute("tabindex")) container.tabIndex = -1;
  return container;
}

/**
 * Whether a key is meant for a field, a dialog or the browser, and so is no shortcut of the page.
 * @param {KeyboardEvent} event
 */
export function isSpokenFor({ target, defaultPrevented, altKey, ctrlKey, metaKey }) {
  const field =
    target instanceof Element && target.closest("input:not([type=checkbox]), textarea, select, dialog");
  return Boolean(field) || defaultPrevented || altKey || ctrlKey || metaKey;
}
