import { element, embedded } from "./dom.js";

/** @type {Record<"rules" | "openings" | "colours" | "opponents" | "reasons" | "headlines" | "without_a_winner", Record<string, string>>} */
export const words = embedded("vocabulary");

/**
 * Fills the `{name}` places of a translated sentence.
 * @param {string} sentence
 * @param {Record<string, string | number>} values
 */
export const fill = (sentence, values) => sentence.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));

/**
 * The names that the site itself gave are put into the reader's language, as `shown_name` does.
 * @param {string} name
 */
export function shownName(name) {
  const [, kind, code] = name.match(/^(Guest|Deleted)-([0-9a-f]+)$/) ?? [];
  if (kind) return fill(kind === "Guest" ? gettext("Guest-{code}") : gettext("Deleted-{code}"), { code });
  return name === "Computer" ? gettext("Computer") : name;
}

/** @param {string} name */
export const profileLink = (name) =>
  element("a", { href: `/players/${encodeURIComponent(name)}/` }, shownName(name));

const NAME_COLUMNS = 20;

/**
 * Fills `{name}` with a name that is cut short if it would crowd out the rest of the sentence.
 * @param {string} sentence
 * @param {string} name
 */
export function naming(sentence, name) {
  let columns = 0;
  const kept = [...shownName(name)].filter((letter) => {
    columns += letter > "\u2e7f" ? 2 : 1;
    return columns <= NAME_COLUMNS;
  });
  return fill(sentence, { name: columns > NAME_COLUMNS ? `${kept.join("")}…` : shownName(name) });
}

/** @param {number} seconds */
export function clockFace(seconds) {
  return seconds < 10 ? `0:0${(Math.floor(seconds * 10) / 10).toFixed(1)}` : minutesAndSeconds(seconds);
}

/** @param {number} seconds On a slow game's clock. */
export function slowClockFace(seconds) {
  const [days, hours, minutes] = [seconds / 86400, (seconds / 3600) % 24, (seconds / 60) % 60].map(
    Math.floor,
  );
  if (days) return fill(hours ? gettext("{days} d {hours} h") : gettext("{days} d"), { days, hours });
  return hours ? fill(gettext("{hours} h {minutes} m"), { hours, minutes }) : clockFace(seconds);
}

/** @param {number} seconds */
export function minutesAndSeconds(seconds) {
  const whole = Math.floor(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

/** @param {Terms} terms */
export function describe({ rule, size, opening, clock, rated }) {
  const parts = [words.rules[rule], `${size}×${size}`];
  if (opening !== "free") parts.push(words.openings[opening]);
  if (clock?.days) {
    parts.push(fill(ngettext("{days} day a move", "{days} days a move", clock.days), { days: clock.days }));
  } else if (clock) {
    parts.push(`${minutesAndSeconds(clock.initial).replace(/:00$/, "")}+${clock.increment}`);
    if (clock.per_move) parts.push(fill(gettext("{seconds} s a move"), { seconds: clock.per_move }));
  }
  if (rated) parts.push(gettext("Rated"));
  return parts.join(" · ");
}

export const startingUp = () =>
  gettext("The engine is starting up. On a new site that takes up to half a minute, once.");
