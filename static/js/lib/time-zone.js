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

/** Writes each `time` in the reader's zone, which the server does not know on a first visit. */
export function showLocalTimes() {
  const formats = Object.fromEntries(
    Object.entries(STYLES).map(([name, style]) => [
      name,
      new Intl.DateTimeFormat(document.documentElement.lang, style),
    ]),
  );
  for (const time of document.querySelectorAll("time")) {
    time.textContent = formats[time.dataset.style ?? "moment"].format(new Date(time.dateTime));
  }
}
