import { Meter } from "./meter.js";

const RETRY_MS = 8_000;
const GIVE_UP_MS = 30_000;
const LISTEN_MS = 150;
const SPEECH_LEVEL = 0.02;
// Bridges the gaps between words, so that the light does not flicker.
const SPEECH_HOLD_MS = 400;

/** The audio between two browsers. It is made only after consent, as it gathers addresses. */
export class Peer {
  everConnected = false;
  speaking = { mine: false, theirs: false };
  #spokeAt = { mine: -Infinity, theirs: -Infinity };
  #speaker = new Audio();
  /** Numbers each offer, so that what answers an older one can be dropped. */
  #round = 0;
  #offeredAt = 0;
  #workedAt = performance.now();
  #steps = Promise.resolve();
  #meter;
  #connection;
  #ticker;
  #leads;
  #handlers;

  /**
   * @param {RTCConfiguration} configuration
   * @param {MediaStream} microphone
   * @param {boolean} leads Only the caller makes offers, so two never cross.
   * @param {object} handlers
   * @param {(signal: Pick<CallSignal, "kind" | "round" | "data">) => void} handlers.onSignal
   * @param {() => void} handlers.onChange
   * @param {() => void} handlers.onFailure
   */
  constructor(configuration, microphone, leads, handlers) {
    this.#leads = leads;
    this.#handlers = handlers;
    this.#connection = new RTCPeerConnection(configuration);
    this.#meter = new Meter(microphone);
    for (const track of microphone.getTracks()) this.#connection.addTrack(track, microphone);
    this.#connection.onicecandidate = ({ candidate }) => {
      if (candidate?.candidate) this.#signal("candidate", JSON.stringify(candidate));
    };
    this.#connection.ontrack = ({ track }) => {
      this.#speaker.autoplay = true;
      this.#speaker.srcObject = new MediaStream([track]);
    };
    this.#connection.onconnectionstatechange = () => {
      this.everConnected ||= this.connected;
      handlers.onChange();
    };
    this.#ticker = setInterval(() => this.#tick(), LISTEN_MS);
  }

  get connected() {
    return this.#connection.connectionState === "connected";
  }

  /**
   * Takes fresh credentials, and looks for a route if there is none.
   * @param {RTCConfiguration} configuration
   */
  refresh(configuration) {
    this.#connection.setConfiguration(configuration);
    if (!this.connected) this.#offer();
  }

  /** @param {CallSignal} signal */
  take({ kind, round, data }) {
    this.#inTurn(async () => {
      if (kind === "offer" && !this.#leads) {
        await this.#connection.setRemoteDescription({ type: "offer", sdp: data });
        this.#round = round;
        await this.#describe("answer", await this.#connection.createAnswer());
      } else if (kind === "answer" && round === this.#round) {
        await this.#connection.setRemoteDescription({ type: "answer", sdp: data });
      } else if (kind === "candidate" && round === this.#round) {
        await this.#connection.addIceCandidate(JSON.parse(data));
      }
    });
  }

  close() {
    clearInterval(this.#ticker);
    this.#meter.close();
    this.#connection.close();
    this.#speaker.srcObject = null;
  }

  #offer() {
    if (!this.#leads) return;
    this.#offeredAt = performance.now();
    this.#inTurn(async () => {
      const offer = await this.#connection.createOffer({ iceRestart: true });
      this.#round += 1;
      await this.#describe("offer", offer);
    });
  }

  /**
   * @param {"offer" | "answer"} kind
   * @param {RTCSessionDescriptionInit} description
   */
  async #describe(kind, description) {
    await this.#connection.setLocalDescription(description);
    this.#signal(kind, description.sdp ?? "");
  }

  /**
   * @param {CallSignal["kind"]} kind
   * @param {string} data
   */
  #signal(kind, data) {
    this.#handlers.onSignal({ kind, round: this.#round, data });
  }

  /**
   * A step that fails is not fatal: another offer follows, until the time is up.
   * @param {() => Promise<void>} step
   */
  #inTurn(step) {
    this.#steps = this.#steps.then(step).catch((error) => console.warn(error));
  }

  #tick() {
    const now = performance.now();
    if (this.connected) {
      this.#workedAt = now;
      this.#inTurn(() => this.#listen());
    } else if (now - this.#workedAt > GIVE_UP_MS) {
      this.#handlers.onFailure();
    } else if (now - this.#offeredAt > RETRY_MS) {
      this.#offer();
    }
  }

  async #listen() {
    const now = performance.now();
    if (this.#meter.level() > SPEECH_LEVEL) this.#spokeAt.mine = now;
    (await this.#connection.getStats()).forEach((report) => {
      if (report.type === "inbound-rtp" && report.audioLevel > SPEECH_LEVEL) this.#spokeAt.theirs = now;
    });
    this.speaking.mine = now - this.#spokeAt.mine < SPEECH_HOLD_MS;
    this.speaking.theirs = now - this.#spokeAt.theirs < SPEECH_HOLD_MS;
    this.#handlers.onChange();
  }
}
