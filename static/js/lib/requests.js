import { toast } from "./toast.js";

/** From the cookie, because becoming a guest changes the token that the page was given. */
export const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? "";

/**
 * Asks the page's own server. A failure is shown to the user, and gives null.
 * @param {string} url
 * @param {Record<string, string>} [fields] Makes it a POST.
 * @returns {Promise<any>}
 */
export async function request(url, fields) {
  const options = fields && {
    method: "POST",
    body: new URLSearchParams(fields),
    headers: { "X-CSRFToken": csrfToken() },
  };
  try {
    const response = await fetch(url, options);
    const body = await response.json();
    if (response.ok) return body;
    toast(body.message);
  } catch {
    toast(gettext("The server cannot be reached. Try again."));
  }
  return null;
}

/** @param {number} ms */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
