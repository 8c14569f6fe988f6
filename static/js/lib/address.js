const RETRY_MS = 1000;

let timer = 0;

/**
 * Puts the page's state in the address bar. Safari throws after 100 changes in a short while,
 * and the page must go on working then.
 * @param {string} address
 */
export function showAddress(address) {
  clearTimeout(timer);
  if (new URL(address, location.href).href === location.href) return;
  try {
    history.replaceState(null, "", address);
  } catch {
    timer = setTimeout(() => showAddress(address), RETRY_MS);
  }
}
