import { colourOfPly } from "../board/points.js";
import { byId, element } from "../lib/dom.js";
import { asFailure, pause, send } from "../lib/requests.js";
import { preference } from "../lib/storage.js";
import { fill, words } from "../lib/words.js";
import { answerTo, fieldsOf, percent, thinking } from "./position.js";

/** @typedef {{moves: string[], chance: number, ends_in: number | null}} Line */

// Stepping quickly through a game asks nothing of the engine.
const SETTLE_MS = 400;

/** Asks the engine about the position in view, and lists its lines. */
export class EnginePanel {
  /** @type {Line[]} */
  lines = [];
  /** The line to draw on the board. @type {string[]} */
  previewed = [];
  /** @type {import("./position.js").Rulings | null} */
  #position = null;
  #asked = 0;
  #wanted = preference("lines", false, () => this.setPosition(this.#position));

  /**
   * @param {() => void} onChange
   * @param {(moves: string[]) => void} onPick
   */
  constructor(onChange, onPick) {
    this.onChange = onChange;
    this.onPick = onPick;
    byId("find-win").onclick = () => this.#ask("win", 0);
  }

  /**
   * @param {import("./position.js").Rulings | null} position
   * @param {string} problem Why there is no position.
   */
  setPosition(position, problem = "") {
    this.#position = position;
    this.#asked++;
    byId("find-win", HTMLButtonElement).disabled = !position || position.over;
    this.#show([], position ? whoseMove(position) : problem);
    if (this.#wanted.checked) this.#ask("lines", SETTLE_MS);
  }

  /**
   * @param {"lines" | "win"} kind
   * @param {number} delay
   */
  async #ask(kind, delay) {
    const position = this.#position;
    if (!position || position.over) return;
    const asked = ++this.#asked;
    const current = () => asked === this.#asked;
    this.#show([], thinking());
    await pause(delay);
    if (!current()) return;
    try {
      const { question } = await send(`/analysis/${kind}/`, { fields: fieldsOf(position.moves) });
      const answer = await answerTo(question, current, (status) => this.#say(status));
      if (!current()) return;
      const none = kind === "win" && answer.lines.length === 0;
      this.#show(answer.lines, none ? gettext("No forced win was found.") : whoseMove(position));
      if (kind === "win") this.#preview(this.lines[0]?.moves ?? []);
    } catch (error) {
      const { message } = asFailure(error);
      if (current()) this.#show([], message);
    }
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
   */
  #show(lines, status) {
    this.lines = lines;
    this.#say(status);
    byId("lines").replaceChildren(...lines.map((line) => element("li", {}, this.#row(line))));
    this.#preview([]);
  }

  /** @param {Line} line */
  #row(line) {
    const [show, hide] = [() => this.#preview(line.moves), () => this.#preview([])];
    return element(
      "button",
      {
        onclick: () => this.onPick(line.moves),
        onpointerenter: show,
        onfocus: show,
        onpointerleave: hide,
        onblur: hide,
      },
      element("strong", {}, worth(line, this.#position?.moves.length ?? 0)),
      element("span", {}, line.moves.join(" ")),
    );
  }

  /** @param {string[]} moves */
  #preview(moves) {
    this.previewed = moves;
    this.onChange();
  }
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

/** @param {import("./position.js").Rulings} position */
function whoseMove({ moves, over, winner }) {
  if (winner) return winner === "black" ? gettext("Black won") : gettext("White won");
  if (over) return gettext("Draw");
  return colourOfPly(moves.length) === "black" ? gettext("Black to move") : gettext("White to move");
}
