import { byId } from "./dom.js";

// Browsers throw on storage where the user has blocked it; a preference then lasts for the page.

/** @type {Map<string, string>} */
const unstored = new Map();

/** @param {string} key */
export function recall(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string} value Empty to forget it.
 */
export function remember(key, value) {
  try {
    if (value) localStorage.setItem(key, value);
    else localStorage.removeItem(key);
  } catch {}
}

/**
 * What this tab was in the middle of, which a reload must not lose.
 * @param {string} key
 */
export function recallInTab(key) {
  try {
    return sessionStorage.getItem(key);
  } catch {
    return unstored.get(key) ?? null;
  }
}

/**
 * @param {string} key
 * @param {string} value
 */
export function rememberInTab(key, value) {
  try {
    sessionStorage.setItem(key, value);
  } catch {
    unstored.set(key, value);
  }
}

/**
 * Binds a checkbox to a preference kept in this browser.
 * @param {string} name
 * @param {boolean} byDefault
 * @param {() => void} [onChange]
 */
export function preference(name, byDefault, onChange) {
  const box = byId(`prefer-${name}`, HTMLInputElement);
  box.checked = (recall(name) ?? String(byDefault)) === "true";
  box.addEventListener("change", () => {
    remember(name, String(box.checked));
    onChange?.();
  });
  return box;
}

/**
 * Runs an action in just one of this browser's tabs, preferring the one in use.
 * @param {string} kind
 * @param {string} occasion
 * @param {() => void} action
 */
export function inOneTab(kind, occasion, action) {
  const act = () => {
    if (recall(kind) === occasion) return;
    remember(kind, occasion);
    action();
  };
  // Storage takes a moment to reach the other tabs, so a lock covers that. Plain http has no locks.
  const attempt = () => {
    if (!navigator.locks) return act();
    navigator.locks
      .request(`${kind}:${occasion}`, { ifAvailable: true }, async (lock) => {
        if (!lock) return;
        act();
        await new Promise((release) => setTimeout(release, 1000));
      })
      .catch(act);
  };
  if (document.hasFocus()) attempt();
  else setTimeout(attempt, (document.hidden ? 150 : 40) + Math.random() * 100);
}
