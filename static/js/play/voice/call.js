import { closeMicrophone, openMicrophone } from "./microphone.js";
import { Peer } from "./peer.js";

/** The refusals that a request to call, or to accept, can get. */
const REFUSALS = [
  "blocked",
  "call_open",
  "cannot_call",
  "muted",
  "not_seated",
  "offer_too_soon",
  "rate_limited",
  "unavailable",
  "voice_off",
];

/** This tab's part in a voice call. It draws nothing. */
export class VoiceCall {
  /** @type {CallMessage | null} */
  call = null;
  /** @type {Peer | null} */
  peer = null;
  /** How the last call ended. @type {{reason: string, incoming: boolean, lost: boolean} | null} */
  ending = null;
  /** What to do about a microphone that could not be had. */
  advice = "";
  muted = { mine: false, theirs: false };
  /** @type {MediaStream | null} */
  #microphone = null;
  /** What this tab is waiting for. @type {{on: "microphone" | "server" | "resume"} | null} */
  #wait = null;
  /** The call that this tab last hung up, of which the server may not have heard. */
  #dropped = 0;
  #me;
  #send;
  #onChange;

  /**
   * @param {string} me
   * @param {Send} send
   * @param {() => void} onChange
   */
  constructor(me, send, onChange) {
    this.#me = me;
    this.#send = send;
    this.#onChange = onChange;
    addEventListener("pagehide", () => this.call?.here && this.hangUp());
  }

  get incoming() {
    return this.call?.to === this.#me;
  }

  get phase() {
    const { call, peer } = this;
    if (this.#wait?.on === "microphone") return "asking";
    if (this.#wait?.on === "server") return call ? "connecting" : "calling";
    if (!call) return "idle";
    if (call.state === "ringing" && this.incoming) return "incoming";
    if (!call.here) return "elsewhere";
    if (!peer) return "calling";
    if (peer.connected) return "connected";
    return peer.everConnected ? "reconnecting" : "connecting";
  }

  /** Calls the opponent, or accepts their call. */
  async pickUp() {
    const wait = { on: /** @type {const} */ ("microphone") };
    this.#wait = wait;
    this.ending = null;
    this.#onChange();
    const microphone = await openMicrophone();
    if (this.#wait !== wait) return closeMicrophone(microphone);
    if (typeof microphone === "string") {
      this.advice = microphone;
      return this.hangUp("no_microphone");
    }
    this.#microphone = microphone;
    for (const track of microphone.getTracks()) track.onended = () => this.hangUp("no_microphone");
    this.#wait = { on: "server" };
    if (!this.#send(this.call ? { type: "call_accept", call: this.call.id } : { type: "call" }))
      this.#release();
    this.#onChange();
  }

  /** @param {"failed" | "no_microphone"} [reason] */
  hangUp(reason) {
    if (this.call) {
      this.#dropped = this.call.id;
      this.#send({ type: "call_end", call: this.call.id, reason });
    }
    this.#finish(reason ?? (this.peer ? "hung_up" : null));
    this.#onChange();
  }

  toggleMute() {
    this.muted.mine = !this.muted.mine;
    for (const track of this.#microphone?.getTracks() ?? []) track.enabled = !this.muted.mine;
    this.#tellMute();
    this.#onChange();
  }

  /**
   * The audio does not go by the socket, so it carries on while that reconnects.
   * @param {boolean} connected
   */
  onConnection(connected) {
    if (!this.call?.here) {
      // The new connection is told of any call that is still open.
      if (!connected && (this.call || this.#wait)) this.#finish(null);
    } else if (connected) {
      this.#wait = { on: "resume" };
      this.#send({ type: "call_resume", call: this.call.id, key: this.call.key ?? "" });
    } else if (!this.peer) {
      this.#dropped = this.call.id;
      this.#finish("gone");
    }
  }

  /**
   * @param {Received} message
   * @returns {boolean} Whether the message is dealt with.
   */
  take(message) {
    if (message.type === "call") {
      this.#onCall(message);
    } else if (message.type === "call_signal") {
      this.#onSignal(message);
    } else if (message.type === "error" && message.code === "call_gone") {
      if (this.#wait?.on === "resume") this.#finish("gone");
      else if (this.#wait?.on === "server") this.#release();
    } else {
      if (message.type === "error" && this.#wait?.on === "server" && REFUSALS.includes(message.code))
        this.#release();
      return false;
    }
    this.#onChange();
    return true;
  }

  /** @param {CallMessage} call */
  #onCall(call) {
    const same = call.id === this.call?.id;
    if (call.state === "ended") {
      if (same) this.#finish(call.reason);
    } else if (call.id === this.#dropped || (call.here && !this.#microphone)) {
      this.#dropped = call.id;
      this.#send({ type: "call_end", call: call.id });
    } else if (call.here) {
      this.call = call;
      this.#wait = this.ending = null;
      if (call.rtc) this.#connect(call.rtc);
    } else if (same && this.#wait?.on === "resume") {
      // The new connection's greeting. The answer to the resume follows.
    } else if (call.away) {
      // Its tab may have crashed, and a new call would replace it.
      if (this.call) this.#finish(null);
    } else {
      if (!same || call.state === "active") this.#release();
      this.call = call;
      this.ending = null;
    }
  }

  /** @param {CallSignal} signal */
  #onSignal(signal) {
    if (signal.call !== this.call?.id) return;
    if (signal.kind === "muted" || signal.kind === "unmuted") this.muted.theirs = signal.kind === "muted";
    else this.peer?.take(signal);
  }

  /** @param {RTCConfiguration} configuration */
  #connect(configuration) {
    if (!this.#microphone) return;
    try {
      this.peer ??= new Peer(configuration, this.#microphone, !this.incoming, {
        onSignal: (signal) => this.#signal(signal),
        onChange: this.#onChange,
        onFailure: () => this.hangUp("failed"),
      });
      this.peer.refresh(configuration);
    } catch (error) {
      console.warn(error);
      if (!this.peer) this.hangUp("failed");
    }
    // It may have changed while one of the sockets was down.
    this.#tellMute();
  }

  #tellMute() {
    this.#signal({ kind: this.muted.mine ? "muted" : "unmuted" });
  }

  /** @param {Omit<SignalRequest, "type" | "call">} signal */
  #signal(signal) {
    if (this.call) this.#send({ ...signal, type: "call_signal", call: this.call.id });
  }

  /** @param {string | null} reason */
  #finish(reason) {
    const lost = this.peer?.everConnected ?? false;
    this.ending = reason && this.call ? { reason, incoming: this.incoming, lost } : null;
    this.call = null;
    this.#release();
  }

  #release() {
    this.peer?.close();
    closeMicrophone(this.#microphone);
    this.peer = this.#microphone = this.#wait = null;
    this.muted = { mine: false, theirs: false };
  }
}
