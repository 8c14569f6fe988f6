// Every HTTP request that a script makes goes through this file.

import { toast } from "./toast.js";

const TIMEOUT_MS = 15_000;
const READ_RETRY_MS = [400, 1500];
const LONGEST_POLL_PAUSE_MS = 5000;

/**
 * @typedef {"offline" | "busy" | "broken" | "gone" | "logged_out" | "refused"} FailureKind
 * `offline`: no answer came, so a write may or may not have been carried out. `busy`: 429, 502,
 * 503 or 504. `broken`: any other 5xx. `gone`: 404 or 410. `refused`: the server said no.
 */

/** Its message is for the user, in their language. */
export class RequestFailure extends Error {
  /**
   * @param {FailureKind} kind
   * @param {string} message
   * @param {{code?: string, retryAfterMs?: number}} details `code` is the server's, if it gave one.
   */
  constructor(kind, message, { code = "", retryAfterMs = 0 } = {}) {
    super(message);
    this.kind = kind;
    this.code = code;
    this.retryAfterMs = retryAfterMs;
  }

  /** Whether the same request may succeed later. */
  get temporary() {
    return this.kind === "offline" || this.kind === "busy";
  }
}

/** From the cookie, because becoming a guest or logging in changes the token that the page was given. */
export const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? "";

/** @param {number} ms */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** @type {Map<string, Promise<any>>} */
const inFlight = new Map();
/** @type {Promise<unknown>} */
let lastWrite = Promise.resolve();

/**
 * Gives the JSON answer, or rejects with a RequestFailure. With `fields` or `json` it is a POST.
 * A call that repeats one still in flight shares its answer. Reads are retried; writes are not.
 * @param {string} url
 * @param {{fields?: Record<string, string> | HTMLFormElement, json?: unknown}} [content]
 * @returns {Promise<any>}
 */
export function send(url, { fields, json } = {}) {
  const body = fields ? encoded(fields) : JSON.stringify(json);
  const key = JSON.stringify([url, body]);
  let answer = inFlight.get(key);
  if (!answer) {
    const type = fields ? "application/x-www-form-urlencoded" : "application/json";
    answer = (body === undefined ? read(url) : write(url, body, type)).finally(() => inFlight.delete(key));
    inFlight.set(key, answer);
  }
  return answer;
}

/**
 * As `send`, but a failure is shown in a toast and gives null.
 * @param {string} url
 * @param {Record<string, string>} [fields] Makes it a POST.
 * @returns {Promise<any>}
 */
export const request = (url, fields) => send(url, { fields }).catch(toastFailure);

/**
 * One of the site's own pages, or null if it could not be had.
 * @param {string} url
 */
export async function readPage(url) {
  try {
    const response = await fetch(url);
    return response.ok ? new DOMParser().parseFromString(await response.text(), "text/html") : null;
  } catch {
    return null;
  }
}

/**
 * A POST whose answer nobody needs. It is sent even as the page closes.
 * @param {string} url
 */
export const tell = (url) =>
  navigator.sendBeacon(url, new URLSearchParams({ csrfmiddlewaretoken: csrfToken() }));

/** @param {unknown} error */
export function toastFailure(error) {
  toast(asFailure(error).message);
  return null;
}

/**
 * For a `catch`. Any other error is a bug, and is thrown again.
 * @param {unknown} error
 */
export function asFailure(error) {
  if (error instanceof RequestFailure) return error;
  throw error;
}

/**
 * Reads `url` until `done` accepts an answer, and gives that answer, or null once it is not `wanted`.
 * It waits out a temporary failure, of which `onTrouble` is told, and rejects on any other.
 * An answer may ask for a longer pause, by its `pause_ms`.
 * @param {string} url
 * @param {object} options
 * @param {(answer: any) => boolean} options.done Called with each answer, so it may show progress.
 * @param {() => boolean} [options.wanted]
 * @param {(failure: RequestFailure) => void} [options.onTrouble]
 * @param {number} [options.firstMs] The first pause. Later ones grow to `everyMs`.
 * @param {number} [options.everyMs]
 * @returns {Promise<any>}
 */
export async function poll(url, { done, wanted = () => true, onTrouble, everyMs = 1000, firstMs = everyMs }) {
  for (let wait = firstMs; ; ) {
    await pause(wait);
    if (!wanted()) return null;
    const answer = await exchange(url, {}).catch(asFailure);
    if (!wanted()) return null;
    if (answer instanceof RequestFailure) {
      if (!answer.temporary) throw answer;
      onTrouble?.(answer);
      wait = Math.max(answer.retryAfterMs, Math.min(LONGEST_POLL_PAUSE_MS, wait * 2));
    } else if (done(answer)) {
      return answer;
    } else {
      wait = document.hidden ? LONGEST_POLL_PAUSE_MS : Math.min(everyMs, wait * 1.2);
      wait = Math.max(wait, answer.pause_ms ?? 0);
    }
  }
}

/** @param {Record<string, string> | HTMLFormElement} fields */
function encoded(fields) {
  const pairs = fields instanceof HTMLFormElement ? [...new FormData(fields)] : Object.entries(fields);
  // Django would prefer a form's own token, which may be out of date, to the header's.
  const kept = pairs.filter(([name]) => name !== "csrfmiddlewaretoken");
  return String(new URLSearchParams(kept.map(([name, value]) => [name, String(value)])));
}

/** @param {string} url */
async function read(url) {
  const giveUpAt = performance.now() + TIMEOUT_MS;
  for (const wait of READ_RETRY_MS) {
    try {
      return await exchange(url, {});
    } catch (error) {
      const { temporary, retryAfterMs } = asFailure(error);
      if (!temporary || retryAfterMs > wait || performance.now() > giveUpAt) throw error;
      await pause(wait);
    }
  }
  return exchange(url, {});
}

/**
 * Writes go one at a time, so they arrive in order and a new visitor becomes only one guest.
 * @param {string} url
 * @param {string} body
 * @param {string} type
 */
function write(url, body, type) {
  const post = () =>
    exchange(url, { method: "POST", body, headers: { "Content-Type": type, "X-CSRFToken": csrfToken() } });
  const answer = lastWrite.then(post);
  lastWrite = answer.catch(() => {});
  return answer;
}

/**
 * @param {string} url
 * @param {{method?: string, body?: string, headers?: Record<string, string>}} options
 * @returns {Promise<any>}
 */
async function exchange(url, options) {
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), TIMEOUT_MS);
  const headers = { Accept: "application/json", ...options.headers };
  let response;
  let text;
  try {
    response = await fetch(url, { ...options, headers, signal: timeout.signal });
    text = await response.text();
  } catch {
    throw unreachable();
  } finally {
    clearTimeout(timer);
  }
  const answer = parsed(text);
  if (response.ok && answer !== undefined) return answer;
  throw failureOf(response, answer ?? {});
}

/** @param {string} text */
function parsed(text) {
  try {
    return JSON.parse(text || "{}");
  } catch {
    return undefined;
  }
}

const unreachable = () => new RequestFailure("offline", gettext("The server cannot be reached. Try again."));

/**
 * @param {Response} response
 * @param {{code?: string, message?: string}} answer Empty if the answer was a page.
 */
function failureOf({ ok, status, url, headers }, { code, message }) {
  const details = { code, retryAfterMs: 1000 * Number(headers.get("Retry-After")) || 0 };
  /** @type {(kind: FailureKind, text: string) => RequestFailure} */
  const failure = (kind, text) => new RequestFailure(kind, text, details);
  if (status === 401 || code === "login_required" || new URL(url).pathname === "/accounts/login/")
    return failure("logged_out", gettext("You are not logged in. Log in and try again."));
  // A page in place of JSON is not ours: a Wi-Fi network's login page, for instance.
  if (ok) return unreachable();
  if (status === 404 || status === 410)
    return failure("gone", message ?? gettext("That is no longer there. It may have been deleted."));
  if ([429, 502, 503, 504].includes(status) || code === "busy" || code === "rate_limited")
    return failure("busy", message ?? gettext("The site is busy or restarting. Try again in a moment."));
  if (status >= 500) return failure("broken", gettext("Something went wrong on the server. Try again."));
  const outdated = gettext("This page is out of date. Reload it and try again.");
  return failure("refused", code === "csrf_failed" ? outdated : (message ?? outdated));
}
