// Opens the table's socket while the page's modules and styles are still being read, because on a
// slow phone the handshake takes as long as they do. `connect` in lib/socket.js takes it over.

if (window.earlySocket === undefined) {
  const { path } = /** @type {HTMLScriptElement} */ (document.currentScript).dataset;
  const socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}${path}`);
  /** @type {Event[]} */
  const events = [];
  socket.onopen = socket.onmessage = socket.onclose = (/** @type {Event} */ event) => events.push(event);
  window.earlySocket = { path, socket, events };
  // A page whose modules never run must not go on counting as present.
  setTimeout(() => {
    window.earlySocket?.socket.close();
    window.earlySocket = null;
  }, 10_000);
}
