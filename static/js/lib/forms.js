// Pressing Stop fires no event, so a form cannot stay shut until an answer comes. The server gives
// a second copy the first one's answer, which makes it safe to open the form again.
const SHUT_MS = 5000;

const newShowing = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** Guards every form that the browser itself posts against a second click and a stale token. */
export function guardForms() {
  let showing = newShowing();
  /** @type {Map<HTMLFormElement, ReturnType<typeof setTimeout>>} */
  const sending = new Map();

  /** @param {HTMLFormElement} form */
  function reopen(form) {
    clearTimeout(sending.get(form));
    sending.delete(form);
    form.removeAttribute("aria-busy");
  }

  // On the window, so that it comes after the handlers of forms that a script sends.
  addEventListener("submit", (event) => {
    const form = event.target;
    if (event.defaultPrevented || !isPosted(form)) return;
    if (sending.has(form)) return event.preventDefault();
    form.setAttribute("aria-busy", "true");
    sending.set(form, setTimeout(reopen, SHUT_MS, form));
  });

  // Unlike `submit`, this also fires for `form.submit()`.
  addEventListener(
    "formdata",
    ({ target, formData }) => {
      if (!isPosted(target)) return;
      formData.set("showing", showing);
      const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
      if (token) formData.set("csrfmiddlewaretoken", token);
    },
    true,
  );

  // After Back, sending the same form is a new request and no repetition.
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    showing = newShowing();
    for (const form of sending.keys()) reopen(form);
  });
}

/**
 * @param {EventTarget | null} target
 * @returns {target is HTMLFormElement}
 */
function isPosted(target) {
  return target instanceof HTMLFormElement && target.getAttribute("method") === "post";
}
