import { recallInTab, rememberInTab } from "../lib/storage.js";
import { toast } from "../lib/toast.js";
import { fill } from "../lib/words.js";

/**
 * @typedef {{type: "move" | "propose", point: string, turn_id: number, at: number}} UnsentMove
 * @typedef {{kind: OfferKind, turn_id: number, afterChatId: number, at: number}} UnsentOffer
 */

/** The move and the offer that the server has yet to confirm. Both survive a reload. */
export class TableOutbox {
  /** @type {UnsentMove | null} */
  move = null;
  /** @type {UnsentOffer | null} */
  offer = null;
  #lastChatId = 0;
  #key;
  #state;
  #send;

  /**
   * @param {import("./state.js").TableState} state
   * @param {Send} send
   */
  constructor(state, send) {
    this.#state = state;
    this.#send = send;
    this.#key = `unsent ${location.pathname} ${state.me}`;
    [this.move, this.offer] = JSON.parse(recallInTab(this.#key) ?? "[null, null]");
  }

  /** @param {string} point */
  play(point) {
    const game = this.#state.liveGame;
    if (!game || this.move) return;
    this.move = {
      type: game.step?.propose ? "propose" : "move",
      point,
      turn_id: game.turn_id,
      at: Date.now(),
    };
    this.#save();
    this.sendMove();
  }

  /** Its turn_id makes a repeat harmless. */
  sendMove() {
    if (this.move) this.#send({ type: this.move.type, point: this.move.point, turn_id: this.move.turn_id });
  }

  /** @param {OfferKind} kind */
  makeOffer(kind) {
    const game = this.#state.liveGame;
    if (!game || this.offer) return;
    this.offer = { kind, turn_id: game.turn_id, afterChatId: this.#lastChatId, at: Date.now() };
    this.#save();
    this.#send({ type: "offer", kind }, () => this.#forgetOffer());
  }

  /** @param {GameMessage} game */
  onGame(game) {
    if (!this.move || (this.move.turn_id === game.turn_id && !game.result)) return;
    const { type, point } = this.move;
    this.move = null;
    this.#save();
    if (type === "move" && !game.moves.includes(point)) {
      const move = point === "pass" ? gettext("pass") : point;
      toast(fill(gettext("Your move {move} was not played, because the game had moved on."), { move }));
    }
  }

  /**
   * The chat shows that an offer arrived, even if it was answered while the page was cut off.
   * @param {ChatMessage} message
   */
  onNotice({ id, notice }) {
    this.#lastChatId = Math.max(this.#lastChatId, id);
    if (this.offer && id > this.offer.afterChatId && notice === `offered_${this.offer.kind}`)
      this.#forgetOffer();
  }

  /** @param {Refusal} error */
  onRefusal({ request }) {
    if (request?.type === "offer") this.offer = null;
    // A move has no ref, so its refusal names no request.
    else if (!request) this.move = null;
    this.#save();
  }

  /** An offer that never arrived is made again only in the position that it was meant for. */
  onGreeted() {
    const { offer } = this;
    if (!offer) return;
    this.#forgetOffer();
    const { liveGame, table, me } = this.#state;
    if (liveGame?.turn_id === offer.turn_id && !liveGame.offer) this.makeOffer(offer.kind);
    // On one screen an offer is carried out at once, which is what changed the position.
    else if (!table?.one_screen && liveGame?.offer?.by !== me) {
      toast(gettext("Your offer was not sent, because the game had moved on."));
    }
  }

  #forgetOffer() {
    this.offer = null;
    this.#save();
  }

  #save() {
    rememberInTab(this.#key, JSON.stringify([this.move, this.offer]));
  }
}
