import { announce } from "../lib/announce.js";
import { byId, disc, element, redraw } from "../lib/dom.js";
import { isSpokenFor } from "../lib/focus.js";
import { colourOfPly } from "./points.js";
import { spokenMove } from "./speech.js";

/** @param {string} move */
const written = (move) => (move === "pass" ? gettext("pass") : move);

/** The list of moves with its buttons and keys. It keeps a reader's place as new moves arrive. */
export class MoveList {
  /** @type {string[]} */
  #moves = [];
  /** How many moves are shown, or null to follow the game. @type {number | null} */
  #place = null;
  /** @type {Map<number, {kind: string, sign: string, name: string}>} */
  #marks = new Map();
  #list = byId("move-list");
  /** Moves that stand for a set-up position. They decide the colours, and are not listed. @type {string[]} */
  before = [];

  /** @param {() => void} onStep */
  constructor(onStep) {
    this.onStep = onStep;
    // An opening's name, for one, takes a row from the list after it has scrolled.
    new ResizeObserver(() => this.#revealCurrent()).observe(this.#list);
    /** @type {[string, string, () => number][]} */
    const steps = [
      ["first", "Home", () => 0],
      ["back", "ArrowLeft", () => this.shown - 1],
      ["forward", "ArrowRight", () => this.shown + 1],
      ["last", "End", () => this.#moves.length],
    ];
    for (const [name, , target] of steps) {
      byId(`step-${name}`).addEventListener("click", () => this.goTo(target()));
    }
    document.addEventListener("keydown", (event) => {
      const step = steps.find(([, key]) => key === event.key);
      if (!step || isSpokenFor(event)) return;
      event.preventDefault();
      this.goTo(step[2]());
    });
    this.#render();
  }

  get shown() {
    return this.#place ?? this.#moves.length;
  }

  get shownMoves() {
    return this.#moves.slice(0, this.shown);
  }

  get atEnd() {
    return this.#place === null;
  }

  /** @param {string[]} moves */
  setMoves(moves) {
    this.#moves = moves;
    if (this.shown >= moves.length) this.#place = null;
    this.#render();
  }

  /** @param {Map<number, {kind: string, sign: string, name: string}>} marks By move number. */
  setMarks(marks) {
    this.#marks = marks;
    this.#render();
  }

  /** @param {number} count Infinity follows the game, whose moves are announced as they come. */
  goTo(count) {
    this.#place = count >= this.#moves.length ? null : Math.max(0, count);
    this.#render();
    this.#revealCurrent();
    if (count !== Infinity) {
      announce(
        this.shown
          ? spokenMove([...this.before, ...this.#moves], this.before.length + this.shown - 1)
          : gettext("First position"),
      );
    }
    this.onStep();
  }

  #render() {
    redraw(this.#list, [this.#moves, this.#marks.size], () =>
      this.#moves.map((move, ply) => this.#entry(move, ply + 1)),
    );
    this.#list.querySelectorAll("button").forEach((button, ply) => {
      button.setAttribute("aria-current", String(ply + 1 === this.shown));
    });
    // Not `disabled`, which would drop the focus of someone who has stepped to the end.
    for (const name of ["first", "back"])
      byId(`step-${name}`).setAttribute("aria-disabled", String(this.shown === 0));
    for (const name of ["forward", "last"])
      byId(`step-${name}`).setAttribute("aria-disabled", String(this.atEnd));
    const move = this.shownMoves.at(-1);
    byId("step-place").replaceChildren(
      ...(move
        ? [disc(colourOfPly(this.before.length + this.shown - 1)), `${this.shown}. ${written(move)}`]
        : []),
    );
    if (this.atEnd) this.#revealCurrent();
  }

  /**
   * @param {string} move
   * @param {number} number
   */
  #entry(move, number) {
    const mark = this.#marks.get(number);
    const button = element(
      "button",
      { onclick: () => this.goTo(number), className: mark?.kind ?? "", title: mark?.name ?? "" },
      element("small", {}, `${number} `),
      written(move),
      mark?.sign ?? null,
    );
    return element("li", {}, button);
  }

  // Not scrollIntoView, which would scroll the page, and the board with it.
  #revealCurrent() {
    const current = this.#list.children[Math.max(0, this.shown - 1)];
    if (!(current instanceof HTMLElement)) return;
    const least = current.offsetTop + current.offsetHeight + 6 - this.#list.clientHeight;
    this.#list.scrollTop = Math.min(Math.max(this.#list.scrollTop, least), current.offsetTop);
  }
}
