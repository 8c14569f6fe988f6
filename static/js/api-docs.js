const root = /** @type {HTMLElement} */ (document.getElementById("api-docs"));
const dark = matchMedia("(prefers-color-scheme: dark)").matches;
document.documentElement.classList.toggle("dark-mode", dark);

Reflect.get(
  window,
  "SwaggerUIBundle",
)({
  domNode: root,
  url: root.dataset.schema,
  // It would put a link inside each button, which screen readers cannot present.
  deepLinking: false,
  // By default it shows a badge from another host.
  validatorUrl: null,
  /** @param {{ headers: Record<string, string | undefined> }} request */
  requestInterceptor(request) {
    request.headers["X-CSRFToken"] = root.dataset.csrf;
    return request;
  },
});
