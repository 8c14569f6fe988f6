const LOGGED_OUT = 4001;
const NO_SUCH_TABLE = 4004;
// The server sends a heartbeat every 5 s, and answers a sync at once.
const SILENCE_MS = 14_000;
const SYNC_MS = 3_000;

/**
 * Opens a socket that reconnects by itself, and notices when the line has gone dead.
 * @param {string} path
 * @param {object} handlers
 * @param {(message: ServerMessage) => void} handlers.onMessage
 * @param {(connected: boolean) => void} [handlers.onConnection]
 * @returns {Send} Sends a message, and says whether there was a connection to send it on.
 */
export function connect(path, { onMessage, onConnection }) {
  /** @type {WebSocket | null} */
  let socket = null;
  let failures = 0;
  let timer = 0;

  /**
   * @param {() => void} action
   * @param {number} ms
   */
  function schedule(action, ms) {
    clearTimeout(timer);
    timer = setTimeout(action, ms);
  }

  function open() {
    socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}${path}`);
    schedule(retry, SILENCE_MS);
    socket.onopen = () => onConnection?.(true);
    socket.onmessage = (event) => {
      /** @type {ServerMessage} */
      const message = JSON.parse(event.data);
      if (message.type !== "error") failures = 0;
      schedule(retry, SILENCE_MS);
      if (message.type === "heartbeat") send({ type: "pong", id: message.id });
      else onMessage(message);
    };
    socket.onclose = (event) => {
      // The page is out of date, and the server can say how.
      if (event.code === LOGGED_OUT || event.code === NO_SUCH_TABLE) location.reload();
      else retry();
    };
  }

  function drop() {
    clearTimeout(timer);
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    socket = null;
  }

  function retry() {
    drop();
    onConnection?.(false);
    // Spread out, so that a restarted server is not met by everyone in the same instant.
    schedule(open, Math.min(3000, 250 * 2 ** failures++) * (0.5 + Math.random()));
  }

  /** @type {Send} */
  function send(message) {
    if (socket?.readyState !== WebSocket.OPEN) return false;
    socket.send(JSON.stringify(message));
    return true;
  }

  function wake() {
    if (document.hidden) return;
    if (!socket) open();
    else if (send({ type: "sync" })) schedule(retry, SYNC_MS);
  }

  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("pageshow", (event) => event.persisted && wake());
  // A page kept in the back-forward cache must not go on counting as present.
  addEventListener("pagehide", drop);
  open();
  return send;
}
