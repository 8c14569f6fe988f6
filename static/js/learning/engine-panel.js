import { colourOfPly } from "../board/points.js";
import { byId, element, redraw } from "../lib/dom.js";
import { asFailure, pause, send, tell } from "../lib/requests.js";
import { preference } from "../lib/storage.js";
import { fill, words } from "../lib/words.js";
import { answerTo, percent, thinking } from "./answers.js";

/**
 * @typedef {{moves: string[], chance: number, ends_in: number | null}} Line
 * @typedef {{rule: string, size: number, moves: string[], over: boolean, winner: Colour | null}} Position
 * @typedef {"lines" | "win" | "defences"} Kind
 */

// Stepping quickly through a game asks nothing of the engine.
const SETTLE_MS = 250;
const ROUNDS_UNASKED = 4;

/** Asks the engine about the position in view, and lists its lines as the search deepens. */
export class EnginePanel {
  /** @type {Line[]} */
  #lines = [];
  /** The line to draw on the board. @type {string[]} */
  #previewed = [];
  /** @type {string[]} */
  #defences = [];
  /** @type {Position | null} */
  #position = null;
  /** Rises whenever what was asked is no longer wanted. */
  #asked = 0;
  /** The one that the engine has yet to answer. */
  #question = "";
  /** The round that "Deeper" asks for, or null if there is none. @type {number | null} */
  #nextRound = null;
  #wanted = preference("lines", false, () => this.setPosition(this.#position));

  /**
   * @param {() => void} onChange
   * @param {((moves: string[]) => void) | null} onPick Without it, a tap previews the line.
   */
  constructor(onChange, onPick) {
    this.onChange = onChange;
    this.onPick = onPick;
    byId("find-win").onclick = () => this.#begin(() => this.#findWin());
    byId("find-defences").onclick = () => this.#begin(() => this.#findDefences());
    byId("engine-more").onclick = () => {
      if (this.#question) this.#stop();
      else this.#begin(() => this.#deepen(this.#nextRound ?? 0), true);
    };
    addEventListener("pagehide", () => this.#stop());
    document.addEventListener("visibilitychange", () => document.hidden && this.#question && this.#stop());
  }

  /** What to draw on the board. */
  get picture() {
    const candidates = this.#previewed.length ? [] : this.#lines.map((line) => line.moves[0]);
    return { variation: this.#previewed, candidates, hints: this.#previewed.length ? [] : this.#defences };
  }

  /**
   * @param {Position | null} position
   * @param {string} problem Why there is no position.
   */
  setPosition(position, problem = "") {
    this.#position = position;
    this.#nextRound = null;
    this.#stop();
    for (const id of ["find-win", "find-defences"])
      byId(id).toggleAttribute("disabled", !position || position.over);
    this.#previewed = [];
    this.#show([], position ? whoseMove(position) : problem);
    if (this.#wanted.checked) this.#begin(() => this.#deepen(0), false, SETTLE_MS);
  }

  /** What is shown stays. */
  #stop() {
    this.#asked++;
    if (this.#question) {
      tell(`/analysis/answers/${this.#question}/`);
      if (!this.#lines.length && this.#position) this.#say(whoseMove(this.#position));
    }
    this.#question = "";
    this.#showButton();
  }

  /** @param {() => Promise<void>} work */
  async #begin(work, keepsLines = false, delay = 0) {
    if (!this.#position || this.#position.over) return;
    if (!keepsLines) this.#nextRound = null;
    this.#stop();
    const asked = this.#asked;
    if (!keepsLines) {
      this.#previewed = [];
      this.#show([], thinking());
    }
    await pause(delay);
    try {
      if (asked === this.#asked) await work();
    } catch (error) {
      const { message } = asFailure(error);
      if (asked === this.#asked) this.#say(message);
    }
    if (asked !== this.#asked) return;
    this.#question = "";
    this.#showButton();
  }

  /**
   * Gives null once the answer is not wanted.
   * @param {Kind} kind
   */
  async #ask(kind, round = 0) {
    const [asked, position] = [this.#asked, this.#position];
    if (!position) return null;
    const current = () => asked === this.#asked;
    const fields = { rule: position.rule, size: String(position.size), moves: position.moves.join("") };
    const { question, is_last } = await send(`/analysis/${kind}/`, {
      fields: { ...fields, round: String(round) },
    });
    if (!current()) return null;
    this.#question = question;
    this.#showButton();
    const say = (/** @type {string} */ status) => this.#lines.length || this.#say(status);
    const answer = await answerTo(question, current, say);
    return current() ? { ...answer, is_last } : null;
  }

  /** @param {number} first */
  async #deepen(first) {
    for (let round = first; round === first || round < ROUNDS_UNASKED; round++) {
      this.#nextRound = round;
      const answer = await this.#ask("lines", round);
      if (!answer || !this.#position) return;
      // The best line is decided, so a longer search would change nothing.
      const settled = answer.lines[0]?.ends_in !== null;
      this.#nextRound = settled || answer.is_last ? null : round + 1;
      const depth = fill(gettext("Depth {depth}"), { depth: answer.depth });
      this.#show(answer.lines, whoseMove(this.#position), depth);
      if (this.#nextRound === null) return;
    }
  }

  async #findWin() {
    const answer = await this.#ask("win");
    if (!answer) return;
    this.#previewed = answer.lines[0]?.moves ?? [];
    const proved =
      answer.by_fours === "win" ? gettext("A proved win by fours.") : gettext("A proved win by threats.");
    const none =
      answer.by_fours === "none"
        ? gettext("There is no win by fours, and none by threats was found.")
        : gettext("The search reached its limit without finding a win.");
    this.#show(answer.lines, answer.lines.length ? proved : none);
  }

  async #findDefences() {
    const answer = await this.#ask("defences");
    if (answer) this.#show([], aboutDefences(answer), "", answer.defences);
  }

  /**
   * A screen reader repeats the status whenever it is written.
   * @param {string} status
   */
  #say(status) {
    if (byId("engine-status").textContent !== status) byId("engine-status").textContent = status;
  }

  /**
   * @param {Line[]} lines
   * @param {string} status
   * @param {string[]} defences
   */
  #show(lines, status, depth = "", defences = []) {
    [this.#lines, this.#defences] = [lines, defences];
    this.#say(status);
    byId("engine-depth").textContent = depth;
    // The rows stay while their words change, so that a tap or the focus is not lost.
    const list = byId("lines");
    redraw(list, lines.length, () => lines.map((_, at) => element("li", {}, this.#row(at))));
    list.querySelectorAll("button").forEach(({ children: [value, moves] }, at) => {
      value.textContent = worth(lines[at], this.#position?.moves.length ?? 0);
      moves.textContent = lines[at].moves.join(" ");
    });
    this.onChange();
  }

  #showButton() {
    const button = byId("engine-more");
    button.textContent = this.#question ? gettext("Stop") : gettext("Deeper");
    button.hidden = !this.#question && this.#nextRound === null;
  }

  /** @param {number} at */
  #row(at) {
    const [show, hide] = [() => this.#preview(this.#lines[at].moves), () => this.#preview([])];
    const onclick = () => (this.onPick ? this.onPick(this.#lines[at].moves) : show());
    return element(
      "button",
      { onclick, onpointerenter: show, onfocus: show, onpointerleave: hide, onblur: hide },
      element("strong"),
      element("span"),
    );
  }

  /** @param {string[]} moves */
  #preview(moves) {
    this.#previewed = moves;
    this.onChange();
  }
}

/** @param {{threat: Line | null, by_fours: string, defences: string[], unsettled: string[]}} answer */
function aboutDefences({ threat, by_fours: byFours, defences, unsettled }) {
  if (!threat) {
    return byFours === "none"
      ? gettext("No threat was found, so there is nothing to defend against.")
      : gettext("The search reached its limit without finding a threat.");
  }
  const sentences = [fill(gettext("The threat begins with {move}."), { move: threat.moves[0] })];
  if (defences.length) sentences.push(fill(gettext("Defences: {moves}."), { moves: defences.join(" ") }));
  else if (!unsettled.length) sentences.push(gettext("Every move is proved to lose."));
  if (unsettled.length)
    sentences.push(fill(gettext("Not settled in time: {moves}."), { moves: unsettled.join(" ") }));
  return sentences.join(" ");
}

/**
 * A line is judged for the side that plays its first move.
 * @param {Line} line
 * @param {number} ply
 */
function worth({ chance, ends_in: count }, ply) {
  const colour = words.colours[colourOfPly(ply)];
  const value =
    count === null
      ? percent(Math.min(0.99, Math.max(0.01, chance)))
      : fill(chance > 0.5 ? gettext("Wins in {count}") : gettext("Loses in {count}"), { count });
  return fill(gettext("{colour}: {value}"), { colour, value });
}

/** @param {Position} position */
function whoseMove({ moves, over, winner }) {
  if (winner) return winner === "black" ? gettext("Black won") : gettext("White won");
  if (over) return gettext("Draw");
  return colourOfPly(moves.length) === "black" ? gettext("Black to move") : gettext("White to move");
}
