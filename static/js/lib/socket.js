import { spendClick } from "./double-click.js";
import { adviseOnSocket } from "./socket-advice.js";
import { isMissedIfLost, SocketRequests } from "./socket-requests.js";

const LOGGED_OUT = 4001;
const NO_SUCH_TABLE = 4004;
// The server sends a heartbeat every 5 s, and answers a sync at once.
const SILENCE_MS = 14_000;
const SYNC_MS = 3_000;
const PROBE_MS = 6_000;
// By its plain name, because an upgraded server no longer has this page's hashed one.
const PROBED = "/static/js/lib/socket.js";
const ATTEMPTS_BEFORE_ADVICE = 2;

/**
 * Opens a socket that reconnects by itself, and notices when the connection has gone dead.
 * @param {string} path
 * @param {object} handlers
 * @param {(message: Received, arrivedAt?: number) => void} handlers.onMessage By `performance.now()`.
 * @param {(connected: boolean) => void} [handlers.onConnection]
 * @param {() => void} [handlers.onGreeted] A new connection has been sent the state and the recent chat.
 * @returns {Send}
 */
export function connect(path, { onMessage, onConnection, onGreeted }) {
  const requests = new SocketRequests(onMessage);
  /** @type {WebSocket | null} */
  let socket = null;
  /** @type {AbortController | null} */
  let probing = null;
  let failures = 0;
  let attempts = 0;
  let everOpened = false;
  let everAdmitted = false;
  let timer = 0;

  /**
   * @param {() => void} action
   * @param {number} ms
   */
  function schedule(action, ms) {
    clearTimeout(timer);
    timer = setTimeout(action, ms);
  }

  /** Firefox holds a WebSocket back for up to a minute after failed ones, so none is opened in vain. */
  async function openOnceSiteAnswers() {
    drop();
    probing = new AbortController();
    const { signal } = probing;
    schedule(retry, PROBE_MS);
    const answer = await fetch(PROBED, { method: "HEAD", cache: "no-store", signal }).catch(() => null);
    if (signal.aborted) return;
    if (answer?.ok) open();
    else retry();
  }

  function open() {
    attempts++;
    // The login may have ended while the page was cut off. A first connection does not ask, so
    // a proxy that drops cookies from sockets cannot make the page reload for ever.
    const query =
      everOpened && document.body.dataset.user ? `${path.includes("?") ? "&" : "?"}logged_in` : "";
    socket = takeEarlySocket() ?? new WebSocket(`${location.origin.replace(/^http/, "ws")}${path}${query}`);
    schedule(retry, SILENCE_MS);
    socket.onopen = () => {
      everOpened = true;
      adviseOnSocket(path, false);
      // Requests are answered after the greeting, and this one asks for no work.
      if (onGreeted) transmit({ type: "pong", id: 0 }, onGreeted);
      onConnection?.(true);
    };
    socket.onmessage = (event) => {
      /** @type {Received} */
      const message = JSON.parse(event.data);
      if (message.type !== "error") {
        failures = 0;
        everAdmitted = true;
      }
      schedule(retry, SILENCE_MS);
      if (message.type === "heartbeat") transmit({ type: "pong", id: message.id });
      else if (message.type === "ack" || message.type === "error") requests.settle(message);
      else onMessage(message, event.timeStamp);
    };
    socket.onclose = (event) => {
      // On a site that requires a login, a proxy that drops cookies from sockets would otherwise
      // make a member's page reload without a pause.
      if (event.code === LOGGED_OUT && !everAdmitted) schedule(() => location.reload(), SILENCE_MS);
      // The page is out of date, and the server can say how.
      else if (event.code === LOGGED_OUT || event.code === NO_SUCH_TABLE) location.reload();
      else retry();
    };
  }

  function takeEarlySocket() {
    const early = window.earlySocket;
    if (early && early.path !== path) return null;
    window.earlySocket = null;
    if (!early) return null;
    // Once the page's module has run to its end, as with any other event of a socket.
    queueMicrotask(() => {
      for (const event of early.events) early.socket.dispatchEvent(event);
    });
    return early.socket;
  }

  function drop() {
    clearTimeout(timer);
    probing?.abort();
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    socket = null;
    requests.onConnectionLost();
  }

  function retry() {
    drop();
    if (!everOpened && attempts >= ATTEMPTS_BEFORE_ADVICE) adviseOnSocket(path, true);
    onConnection?.(false);
    // Spread out, so that a restarted server is not met by everyone in the same instant.
    schedule(openOnceSiteAnswers, Math.min(3000, 250 * 2 ** failures++) * (0.5 + Math.random()));
  }

  /** @type {Send} */
  function transmit(message, onDone) {
    const line = socket;
    // A page's buttons can be pressed while its first connection is still being made.
    const waits = !everOpened && line?.readyState === WebSocket.CONNECTING && isMissedIfLost(message);
    if (!waits && line?.readyState !== WebSocket.OPEN) {
      requests.reportUnsent(message);
      return false;
    }
    const outgoing = requests.add(message, onDone);
    if (!outgoing) return true;
    const send = () => line.send(JSON.stringify(outgoing));
    if (waits) line.addEventListener("open", send);
    else send();
    return true;
  }

  function wake() {
    if (document.hidden) return;
    if (!socket) openOnceSiteAnswers();
    else if (transmit({ type: "sync" })) schedule(retry, SYNC_MS);
  }

  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("pageshow", (event) => {
    if (!event.persisted) return;
    onConnection?.(false);
    wake();
  });
  // A page kept in the back-forward cache must not go on counting as present.
  addEventListener("pagehide", drop);
  open();
  return (message, onDone) => {
    spendClick();
    return transmit(message, onDone);
  };
}
