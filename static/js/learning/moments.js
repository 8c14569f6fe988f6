import { BoardInput } from "../board/input.js";
import { byId, element } from "../lib/dom.js";
import { asFailure, send } from "../lib/requests.js";
import { fill, words } from "../lib/words.js";
import { answerTo, thinking } from "./answers.js";
import { board, fieldsOf } from "./position.js";
import { showButtons } from "./solving.js";

/**
 * @typedef {Explanation & {after_moves: number}} Reason
 * @typedef {{number: number, colour: Colour, move: string, reason: Reason, better: Explanation, accepted: string[], good_enough: number | null, lesson: {title: string, path: string} | null}} Moment
 */

/** Leads through the moves that mattered, and asks for a better one before it tells. */
export class Moments {
  /** @type {Moment | null} */
  current = null;
  /** @type {Moment[]} */
  #all = [];
  /** @type {HTMLElement[]} */
  #buttons = [];
  /** Rises whenever the user moves on, so that a late answer is ignored. */
  #round = 0;
  #input = new BoardInput(board, (point) => this.#try(point));

  /**
   * @param {string[]} moves The whole game.
   * @param {(explanation: Explanation | string, count: number, tried?: string) => void} show
   * @param {(number: number) => void} goTo Moves the list of moves.
   * @param {() => void} onDone
   */
  constructor(moves, show, goTo, onDone) {
    this.moves = moves;
    this.show = show;
    this.goTo = goTo;
    byId("tell-me").onclick = () => this.#tellWhy();
    byId("next-moment").onclick = () => {
      const next = this.#following;
      if (next) this.ask(next);
      else onDone();
    };
  }

  /** @param {Moment[]} moments */
  list(moments) {
    this.#all = moments;
    this.#buttons = moments.map((moment) => {
      const ariaLabel = fill(gettext("Move {number}"), { number: moment.number });
      const onclick = () => this.ask(moment);
      return element("button", { className: "button small", ariaLabel, onclick }, `${moment.number}`);
    });
    byId("moments").append(...this.#buttons);
    byId("moments").hidden = moments.length === 0;
  }

  /** @param {Moment} moment */
  ask(moment, note = "") {
    const { number, colour, move } = moment;
    this.goTo(number - 1);
    this.#enter(moment);
    const question = fill(gettext("At move {number}, {colour} played {move}. Find a better move."), {
      number,
      move,
      colour: words.colours[colour],
    });
    this.show(note || question, number - 1, move);
    this.#input.allow(colour, this.moves.slice(0, number - 1));
    showButtons({ "tell-me": true, "other-side": false, "next-moment": false });
  }

  leave() {
    this.#enter(null);
    showButtons({ "tell-me": false, "other-side": false, "next-moment": false });
  }

  get #following() {
    return this.#all.find(({ number }) => number > (this.current?.number ?? 0));
  }

  /** @param {Moment | null} moment */
  #enter(moment) {
    this.#round++;
    this.current = moment;
    this.#input.allow(null, []);
    byId("moment-lesson").hidden = true;
    this.#buttons.forEach((button, index) => {
      button.setAttribute("aria-pressed", String(this.#all[index] === moment));
    });
  }

  /** @param {string} point */
  async #try(point) {
    const moment = this.current;
    if (!moment) return;
    const round = ++this.#round;
    try {
      const good = moment.accepted.includes(point) || (await this.#keepsEnough(moment, point, round));
      if (round !== this.#round) return;
      if (good) return this.#tellWhy(point);
      this.ask(moment, fill(gettext("{point} is not enough. Try another move."), { point }));
    } catch (error) {
      if (round === this.#round) this.ask(moment, asFailure(error).message);
    }
  }

  /**
   * @param {Moment} moment
   * @param {string} point
   * @param {number} round
   */
  async #keepsEnough({ number, move, good_enough: enough }, point, round) {
    if (enough === null || point === move) return false;
    const say = (/** @type {string} */ status) => this.show(status, number - 1, move);
    say(thinking());
    const fields = fieldsOf([...this.moves.slice(0, number - 1), point]);
    const { question } = await send("/analysis/lines/", { fields });
    const answer = await answerTo(question, () => round === this.#round, say);
    return answer !== null && 1 - (answer.lines[0]?.chance ?? 0) >= enough;
  }

  /** @param {string} [found] The better move, if the user found one. */
  #tellWhy(found) {
    const moment = this.current;
    if (!moment) return;
    const { reason, move, number } = moment;
    const best = found === moment.accepted[0];
    const sentence = best ? gettext("Yes, {point} is better.") : gettext("Yes, {point} is good too.");
    const praise = found ? `${fill(sentence, { point: found })} ` : "";
    const tried = reason.after_moves < number ? move : undefined;
    const points = [...new Set([...reason.points, ...(found ? [found] : [])])];
    this.show({ ...reason, points, text: praise + reason.text }, reason.after_moves, tried);
    this.#offer(moment, gettext("The better move"), () => {
      this.show(moment.better, number - 1, move);
      this.#offer(moment, gettext("What went wrong"), () => this.#tellWhy());
    });
  }

  /**
   * @param {Moment} moment
   * @param {string} label
   * @param {() => void} onclick
   */
  #offer(moment, label, onclick) {
    this.#enter(moment);
    if (moment.lesson) {
      const textContent = fill(gettext("Lesson: {title}"), moment.lesson);
      Object.assign(byId("moment-lesson"), { textContent, href: moment.lesson.path, hidden: false });
    }
    Object.assign(byId("other-side"), { textContent: label, onclick });
    byId("next-moment").textContent = this.#following ? gettext("Next moment") : gettext("How it ended");
    showButtons({ "next-moment": true, "other-side": true, "tell-me": false });
  }
}
