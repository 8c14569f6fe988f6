import { embedded } from "../lib/dom.js";

/** @typedef {import("../board/explained.js").Explained} Explained */
/** @typedef {{text: string, point?: string, at: number, run: () => void}} Unconfirmed */

/** @type {Colour[]} */
export const COLOURS = ["black", "white"];

/**
 * What this table allows, as the server has decided it.
 * @type {{exclusive_seat: boolean, guests_may_sit: boolean, paired: boolean, one_game: boolean, needs_presence: boolean, hints: boolean, given: number, engine_starting: boolean, offers: OfferKind[]}}
 */
export const policy = embedded("policy");

/** What this page knows of its table. It has no rules, and touches no DOM. */
export class TableState {
  /** @type {TableMessage | null} */
  table = null;
  /** @type {GameMessage | null} */
  game = null;
  /** The turn at which the user opted to use the board and not choose a colour. @type {number | null} */
  branchedAt = null;
  /** The computer's advice for this turn, whose action is null until it comes. @type {{action: string | null, why?: Explained | null} | null} */
  hint = null;
  /** What the coach says of this turn. @type {Explained | null} */
  warning = null;
  /** What the user has picked in a slow game, and has yet to confirm. @type {Unconfirmed | null} */
  unconfirmed = null;
  /** Who made the latest offer, which outlasts the offer. */
  lastAsker = "";
  connected = false;
  #gameArrivedAt = 0;
  /** While the page is cut off it cannot know whose time is running. @type {number | null} */
  #cutOffAt = null;
  /** The game that this page has seen in progress. */
  #watched = "";

  /** @param {string} me */
  constructor(me) {
    this.me = me;
  }

  /**
   * @param {TableMessage | GameMessage} message
   * @param {number} arrivedAt The clocks have run since, if it came before the page was ready.
   */
  take(message, arrivedAt = performance.now()) {
    if (message.version < (this[message.type]?.version ?? 0)) return;
    if (message.type === "table") {
      this.table = message;
      return;
    }
    if (this.game?.turn_id !== message.turn_id || message.result)
      this.hint = this.warning = this.unconfirmed = null;
    const { game, me } = this;
    if (game?.id === message.id && game.to_act !== me && message.moves.length > game.moves.length)
      policy.engine_starting = false;
    this.game = message;
    this.#gameArrivedAt = arrivedAt;
    this.#cutOffAt = null;
    this.lastAsker = message.offer?.by ?? this.lastAsker;
    if (!message.result) this.#watched = message.id;
  }

  /** @param {boolean} connected */
  onConnection(connected) {
    this.connected = connected;
    if (connected) return;
    this.#cutOffAt ??= performance.now();
    if (!this.hint?.action) this.hint = null;
  }

  /** A finished game gives way to an empty board once the table belongs to other people. */
  get shownGame() {
    const { game, table } = this;
    if (!game?.result || !table) return game;
    const seated = COLOURS.flatMap((colour) => table.seats[colour]?.username ?? []);
    if (seated.some((name) => name !== game.black && name !== game.white)) return null;
    return seated.length === 2 || this.playedLastGame || this.#watched === game.id ? game : null;
  }

  get playedLastGame() {
    return this.game?.black === this.me || this.game?.white === this.me;
  }

  /** Seconds until the user may abort the game, or Infinity. */
  get secondsUntilAbort() {
    const seconds = this.myColour ? this.liveGame?.may_abort_in[this.myColour] : undefined;
    return seconds === undefined ? Infinity : this.left(seconds);
  }

  get mayAbort() {
    return this.secondsUntilAbort === 0;
  }

  /** Advice to take a colour is over once the user has opted to use the board. */
  get advice() {
    const action = this.hint?.action ?? null;
    return action?.startsWith("choose:") && this.mayUseBoard ? null : action;
  }

  get liveGame() {
    return this.game?.result === null ? this.game : null;
  }

  get mySeat() {
    // A table for one game goes on showing its players after their seats are freed.
    if (policy.one_game && this.game?.result) return null;
    return COLOURS.find((colour) => this.table?.seats[colour]?.username === this.me) ?? null;
  }

  /** The user's colour in the game in progress. */
  get myColour() {
    if (this.myTurn) return this.liveGame?.colour_to_act ?? null;
    return COLOURS.find((colour) => this.liveGame?.[colour] === this.me) ?? null;
  }

  /** The seat of whoever played the latest game against the user, while it still shows them. */
  get lastOpponent() {
    const seats = COLOURS.flatMap((colour) => this.table?.seats[colour] ?? []);
    const names = this.playedLastGame ? [this.game?.black, this.game?.white] : [];
    return seats.find(({ username }) => username !== this.me && names.includes(username)) ?? null;
  }

  get myTurn() {
    return this.liveGame?.to_act === this.me;
  }

  get mayUseBoard() {
    const step = this.liveGame?.step;
    if (!this.myTurn || !step) return this.myTurn;
    return (step.place || step.propose !== null) && (!step.choose || this.branchedAt === this.game?.turn_id);
  }

  /** @param {number} seconds On the running clock, which stands at first for someone the site cut off. */
  onClock(seconds) {
    return Math.min(seconds, this.left(seconds + (this.game?.clock_pause ?? 0)));
  }

  /** @param {number} seconds A time that the last game message gave as still to run. */
  left(seconds) {
    return Math.max(0, seconds - ((this.#cutOffAt ?? performance.now()) - this.#gameArrivedAt) / 1000);
  }
}
