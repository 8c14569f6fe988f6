/** An error, with the request that was refused, if that had a ref. */
type Refusal = ErrorMessage & { request?: ClientMessage };

/** What a page is handed by its socket. */
type Received = Exclude<ServerMessage, ErrorMessage> | Refusal;

/** Says whether there was a connection to send on. `onDone` runs once the server has carried it out. */
type Send = (message: ClientMessage, onDone?: () => void) => boolean;

interface Window {
  /** What early-socket.js has opened and heard. Null once it is taken over, or too late to open. */
  earlySocket?: { path?: string; socket: WebSocket; events: Event[] } | null;
}
