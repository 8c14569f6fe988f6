// Tells the user of a browser that is too old for the site. It is a classic script in the syntax
// of 2009, because such a browser may fail to read any of the others.
// biome-ignore-all lint/complexity/useOptionalChain: an old browser cannot parse it

// `:has()` came with Chrome 105 and Safari 15.4, and `toSorted` with Firefox 115.
if (!(window.CSS && CSS.supports("selector(:has(a))")) && !("toSorted" in Array.prototype)) {
  /** @type {HTMLElement} */ (document.getElementById("old-browser")).removeAttribute("hidden");
}
