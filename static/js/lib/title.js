const plainTitle = document.title;
/** The more urgent first. */
const flags = { turn: "", visitor: "" };

/**
 * Puts what waits for the user into the tab's title, where it is seen from other tabs.
 * @param {keyof typeof flags} kind
 * @param {string} text Empty when nothing of this kind waits.
 */
export function flagTitle(kind, text) {
  flags[kind] = text;
  const waiting = Object.values(flags).filter(Boolean);
  const title = waiting.length ? `● ${[...waiting, plainTitle].join(" · ")}` : plainTitle;
  if (document.title !== title) document.title = title;
}
