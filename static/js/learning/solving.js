import { BoardInput } from "../board/input.js";
import { spokenMove } from "../board/speech.js";
import { announce } from "../lib/announce.js";
import { chime } from "../lib/audio.js";
import { byId, redraw } from "../lib/dom.js";
import { spendClick } from "../lib/double-click.js";
import { asFailure, request, send } from "../lib/requests.js";
import { recall } from "../lib/storage.js";
import { answerTo, thinking } from "./answers.js";
import { ExplanationPanel } from "./explanation-panel.js";

/**
 * @typedef {{moves: string[], winning_line: string[], forbidden: string[]}} Position
 * @typedef {"open" | "right" | "solved" | "slower" | "unknown" | "wrong" | "shown"} Verdict
 * @typedef {{verdict: Verdict, position: Position, explanation: Explanation, [more: string]: any}} Reply
 * @typedef {{url: string, start: Position, colour: Colour | null, say?: string, setUp?: boolean}} Task
 */

/** Plays a puzzle or an exercise on the board. The server judges each move, and says why. */
export class Solving {
  /** @type {Task} */
  #task = { url: "", start: { moves: [], winning_line: [], forbidden: [] }, colour: null };
  /** Where the next try starts. */
  #reached = this.#task.start;
  /** What is on the board, which may have a wrong move in it. */
  #shown = this.#task.start;
  /** @type {string | undefined} */
  #sent;
  /** @type {Explanation | null} */
  #hint = null;
  /** Rises whenever the user moves on, so that a late answer is ignored. */
  #round = 0;
  #input;
  #panel = new ExplanationPanel(() => this.#draw());

  /**
   * @param {import("../board/view.js").BoardView} board
   * @param {(verdict: Verdict, reply?: Reply) => void} onVerdict
   * @param {() => void} onStale The server no longer knows the line. By default it starts again.
   */
  constructor(
    board,
    onVerdict,
    onStale = () => this.set(this.#task, gettext("The puzzle has started again.")),
  ) {
    this.#input = new BoardInput(board, (point) => this.play(point));
    this.onVerdict = onVerdict;
    this.onStale = onStale;
  }

  /** @param {Task} task */
  set(task, note = task.say ?? "") {
    this.#task = task;
    this.#reached = task.start;
    this.retry(note);
  }

  /** Takes back a wrong move. */
  retry(note = this.#task.say ?? "") {
    this.#round++;
    this.#show("open", this.#reached, note);
  }

  /**
   * Shows something about the first position, and takes no more moves.
   * @param {string} heading
   * @param {Explanation | string} explanation
   */
  tell(heading, explanation) {
    this.#round++;
    this.#reached = this.#task.start;
    this.#show("shown", this.#reached, explanation, undefined, heading);
  }

  /** Takes no more moves, and leaves the board as it is. */
  freeze() {
    this.#input.allow(null, []);
  }

  /** The first hint marks the stones to look at, and the second the point. */
  async hint() {
    const [round, known] = [++this.#round, this.#hint];
    const found = known ?? (await request(`${this.#task.url}hint/`, { line: this.#line }))?.explanation;
    if (!found || round !== this.#round) return;
    const pointed = { ...found, text: gettext("Look at the marked point.") };
    const whole = known && found.points.length ? pointed : found;
    this.#show("open", this.#reached, known || !found.stones.length ? whole : { ...found, points: [] });
    this.#hint = found;
  }

  /** @param {string} point Or a colour, where one is asked for. */
  async play(point) {
    const round = ++this.#round;
    const current = () => round === this.#round;
    const post = () => send(`${this.#task.url}try/`, { fields: { line: this.#line, point } });
    this.#shown = this.#reached;
    this.#sent = this.#task.colour ? point : undefined;
    this.#panel.show("");
    this.#input.allow(null, []);
    try {
      let reply = await post();
      while (reply.question && current()) {
        this.#say(thinking());
        if (await answerTo(reply.question, current, (status) => this.#say(status))) reply = await post();
      }
      if (current()) this.#take(reply);
    } catch (error) {
      const { code, message } = asFailure(error);
      if (!current()) return;
      if (code === "stale_turn") this.onStale();
      else this.retry(message);
    }
  }

  get #line() {
    return this.#reached.moves.slice(this.#task.start.moves.length).join(" ");
  }

  /** @param {Reply} reply */
  #take(reply) {
    const { verdict, position, explanation } = reply;
    if (verdict === "right") {
      this.#reached = position;
      announce(spokenMove(position.moves, position.moves.length - 1));
    }
    const pitches = verdict === "solved" ? [523, 659, 784] : verdict === "wrong" ? [220] : [480];
    if (recall("sounds") !== "false") chime(pitches, 0.12);
    this.#show(verdict, position, explanation, reply);
  }

  /**
   * @param {Verdict} verdict
   * @param {Position} position
   * @param {Explanation | string} explanation
   * @param {Reply} [reply]
   */
  #show(verdict, position, explanation, reply, heading = headingFor(verdict)) {
    this.#shown = position;
    this.#sent = undefined;
    this.#hint = null;
    this.#say(heading);
    byId("verdict").className = `verdict-card card ${verdict}`;
    this.#panel.show(explanation);
    // After a wrong move, a tap on the board is the next try.
    const over = verdict === "solved" || verdict === "shown";
    this.#input.allow(over ? null : this.#task.colour, this.#reached.moves);
    this.onVerdict(verdict, reply);
  }

  /** @param {string} text */
  #say(text) {
    redraw(byId("prompt-text"), text, () => [text]);
  }

  #draw() {
    const { moves, forbidden, winning_line: winningLine } = this.#shown;
    const { marks, explanation, steps } = this.#panel.shown;
    const refuted = steps === 0 && this.#shown !== this.#reached;
    this.#input.view.draw({
      moves,
      forbidden,
      winningLine,
      sent: this.#sent,
      setUp: this.#task.setUp ? this.#task.start.moves.length : 0,
      ...marks,
      // What answers a wrong move is on the board at once.
      ...(refuted ? { variation: explanation.line.slice(0, 1).map(({ move }) => move) } : {}),
    });
  }
}

/** @param {"win" | "defend"} goal A puzzle's. */
export const adviceFor = (goal) =>
  goal === "defend"
    ? gettext("Your opponent threatens to win. Only one move holds.")
    : gettext("Threaten with every move. Making five is the last of them.");

/** @param {Verdict} verdict */
function headingFor(verdict) {
  return {
    open: gettext("Your turn"),
    right: gettext("Right. Keep going."),
    solved: gettext("Solved!"),
    slower: gettext("Too slow"),
    unknown: gettext("Try another move"),
    wrong: gettext("Not that one"),
    shown: "",
  }[verdict];
}

/**
 * Shows and hides buttons. The focus goes to the first shown, if it was on one that is now hidden.
 * @param {Record<string, boolean>} shown By id.
 */
export function showButtons(shown) {
  // Another button may now come under the finger.
  spendClick();
  const focused = document.activeElement?.id ?? "";
  for (const [id, isShown] of Object.entries(shown)) byId(id).hidden = !isShown;
  const first = Object.keys(shown).find((id) => shown[id]);
  if (first && shown[focused] === false) byId(first).focus({ preventScroll: true });
}
