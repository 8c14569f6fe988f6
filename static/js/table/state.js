/** @type {Colour[]} */
export const COLOURS = ["black", "white"];

/** What this page knows of its table. It has no rules, and touches no DOM. */
export class TableState {
  /** @type {TableMessage | null} */
  table = null;
  /** @type {GameMessage | null} */
  game = null;
  /** @type {{type: string, point: string, turn_id: number} | null} */
  unconfirmed = null;
  /** The turn at which the user opted to use the board and not choose a colour. @type {number | null} */
  branchedAt = null;
  /** The computer's advice for this turn. @type {string | null} */
  hint = null;
  connected = false;
  #gameArrivedAt = 0;

  /** @param {string} me */
  constructor(me) {
    this.me = me;
  }

  /** @param {TableMessage | GameMessage} message */
  take(message) {
    if (message.version < (this[message.type]?.version ?? 0)) return;
    if (message.type === "table") {
      this.table = message;
      return;
    }
    if (this.game?.turn_id !== message.turn_id) this.hint = null;
    this.game = message;
    this.#gameArrivedAt = performance.now();
    if (this.unconfirmed?.turn_id !== message.turn_id) this.unconfirmed = null;
  }

  get liveGame() {
    return this.game?.result === null ? this.game : null;
  }

  get mySeat() {
    return COLOURS.find((colour) => this.table?.seats[colour]?.username === this.me) ?? null;
  }

  /** The user's colour in the game in progress. */
  get myColour() {
    if (this.myTurn) return this.liveGame?.colour_to_act ?? null;
    return COLOURS.find((colour) => this.liveGame?.[colour] === this.me) ?? null;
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
    return Math.max(0, seconds - (performance.now() - this.#gameArrivedAt) / 1000);
  }
}
