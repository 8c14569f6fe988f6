const YEAR_SECONDS = 365 * 24 * 3600;

/** @type {Record<string, Intl.DateTimeFormatOptions>} */
const STYLES = {
  moment: { dateStyle: "medium", timeStyle: "short" },
  day: { dateStyle: "medium" },
  month: { year: "numeric", month: "long" },
};

/** Tells the server the reader's time zone. A page that was filtered by another is loaded again. */
export function shareTimeZone() {
  const cookie = `timezone=${Intl.DateTimeFormat().resolvedOptions().timeZone}`;
  const isSet = () => document.cookie.split("; ").includes(cookie);
  if (isSet()) return;
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS.
  document.cookie = `${cookie}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
  if (isSet() && document.querySelector("[data-filtered-by-day]")) location.reload();
}

/** @type {Record<string, Intl.DateTimeFormat>} */
const formats = {};

/** @param {string} moment In ISO 8601. */
export function localTime(moment, style = "moment") {
  formats[style] ??= new Intl.DateTimeFormat(document.documentElement.lang, STYLES[style]);
  return formats[style].format(new Date(moment));
}

/**
 * Writes each `time` in the reader's zone, which the server does not know on a first visit.
 * @param {ParentNode} root
 */
export function showLocalTimes(root) {
  for (const time of root.querySelectorAll("time"))
    time.textContent = localTime(time.dateTime, time.dataset.style);
}
