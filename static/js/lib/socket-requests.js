/** These have answers of their own, or none. */
const UNCONFIRMED = /^(pong|sync|move|propose|call.*)$/;
/** Whoever sent one of these decides, on the next connection, whether to send it again. */
const RESENT = ["chat", "offer", "seek", "cancel_seek"];

/** @param {ClientMessage} request */
export const isMissedIfLost = ({ type }) => !UNCONFIRMED.test(type) && !RESENT.includes(type);

/** Whatever is confirmed sooner than this is never shown as waiting. */
export const SLOW_MS = 700;

/** @param {{at: number} | null} unconfirmed With the time at which the user made it. */
export const isSlow = (unconfirmed) => unconfirmed !== null && Date.now() - unconfirmed.at >= SLOW_MS;

/** Not crypto.randomUUID, which a page on plain http lacks. */
export const newRef = () =>
  [...crypto.getRandomValues(new Uint32Array(3))].map((n) => n.toString(36)).join("-");

/** The requests on one socket that the server has yet to answer. */
export class SocketRequests {
  /** By ref. @type {Map<string, {request: ClientMessage, onDone?: () => void}>} */
  #unanswered = new Map();
  #onError;

  /** @param {(error: Refusal) => void} onError */
  constructor(onError) {
    this.#onError = onError;
  }

  /**
   * @param {ClientMessage} request
   * @param {() => void} [onDone]
   * @returns {ClientMessage | null} What to send, or null if the same is still on its way.
   */
  add(request, onDone) {
    if (UNCONFIRMED.test(request.type) && !onDone) return request;
    const text = JSON.stringify(request);
    // Only the latest counts: Start, Not ready and Start again are three requests.
    if (JSON.stringify([...this.#unanswered.values()].at(-1)?.request) === text) return null;
    const ref = request.ref ?? newRef();
    this.#unanswered.set(ref, { request, onDone });
    return { ...request, ref };
  }

  /** @param {AckMessage | ErrorMessage} answer */
  settle(answer) {
    const asked = this.#unanswered.get(answer.ref ?? "");
    this.#unanswered.delete(answer.ref ?? "");
    if (answer.type === "ack") return asked?.onDone?.();
    this.#onError({ ...answer, request: asked?.request });
  }

  /** @param {ClientMessage} request One for which there was no connection. */
  reportUnsent(request) {
    this.#report(request, gettext("There is no connection, so that was not sent. Try again in a moment."));
  }

  onConnectionLost() {
    const lost = [...this.#unanswered.values()];
    this.#unanswered.clear();
    for (const { request } of lost) {
      this.#report(request, gettext("The connection dropped, so that may not have reached the site."));
    }
  }

  /**
   * @param {ClientMessage} request
   * @param {string} message
   */
  #report(request, message) {
    if (isMissedIfLost(request)) this.#onError({ type: "error", code: "unsent", message, request });
  }
}
