import { byId } from "../lib/dom.js";
import { asFailure, poll, send } from "../lib/requests.js";
import { fill } from "../lib/words.js";
import { percent, stillTrying } from "./answers.js";
import { ExplanationPanel } from "./explanation-panel.js";
import { ChanceGraph } from "./graph.js";
import { Moments } from "./moments.js";

/**
 * @typedef {{number: number, colour: Colour, move: string, kind: "mistake" | "blunder" | "missed_win", better: string[], reason: import("./moments.js").Reason}} Fault
 * @typedef {{status: string, progress: number, chances: number[], faults: Fault[], deciding_move: number | null, summary: string, moments: import("./moments.js").Moment[], ending: import("./moments.js").Reason | null}} Report
 */

const POLL_MS = 700;

/** The review panel: it asks for a review, shows its progress, and explains the move in view. */
export class Review {
  /** @type {Report | null} */
  #report = null;
  /** @type {ChanceGraph | null} */
  #graph = null;
  #following = false;
  #url = byId("review").dataset.url ?? "";

  /** The position that the explanation is about, and a move that was played there. @type {{count: number, tried?: string} | null} */
  #about = null;

  /**
   * @param {import("../board/move-list.js").MoveList} list
   * @param {string[]} moves
   * @param {() => void} onChange
   */
  constructor(list, moves, onChange) {
    this.list = list;
    this.panel = new ExplanationPanel(onChange);
    this.moments = new Moments(
      moves,
      (explanation, count, tried) => this.#explain(explanation, count, tried),
      (count) => list.goTo(count),
      () => this.#sumUp(),
    );
    byId("start-review").onclick = () => this.#follow(true);
    this.#follow(location.hash === "#ask");
  }

  /** What was wrong with the move in view, if anything. */
  get fault() {
    const { faults = [], moments = [] } = this.#report ?? {};
    const inView = [...faults, ...moments].find(({ number }) => number === this.list.shown);
    return this.moments.current ?? inView ?? null;
  }

  /** How many moves to draw, and what to draw over them. */
  get picture() {
    const { count = this.list.shown, tried = undefined } = this.#about ?? {};
    return { count, marks: { ...this.panel.shown.marks, tried } };
  }

  /** The user has stepped to another move. */
  onStep() {
    this.moments.leave();
    const { fault } = this;
    const { shown } = this.list;
    const [chance, ending] = [this.#report?.chances[shown], this.#report?.ending];
    this.#graph?.pointAt(shown);
    if (fault) {
      const count = fault.reason.after_moves;
      this.#explain(fault.reason, count, count < shown ? fault.move : undefined);
    } else if (ending?.after_moves === shown) this.#explain(ending, shown);
    else if (chance === undefined) this.#explain("", shown);
    else {
      const shares = { black: percent(chance), white: percent(1 - chance) };
      this.#explain(fill(gettext("Winning chances: Black {black}, White {white}"), shares), shown);
    }
  }

  /**
   * @param {Explanation | string} explanation
   * @param {number} count
   * @param {string} [tried]
   */
  #explain(explanation, count, tried) {
    this.#about = { count, tried };
    this.panel.show(explanation);
  }

  /** The summary names the better move, so it waits until the moments have been asked. */
  #sumUp() {
    byId("review-summary").hidden = false;
    this.list.goTo(this.#report?.ending?.after_moves ?? Infinity);
  }

  /** @param {boolean} ask Asking for a review that exists already only reads it. */
  async #follow(ask) {
    if (this.#following) return;
    this.#following = true;
    this.#showProblem("");
    try {
      /** @type {Report} */
      let report = await send(this.#url, ask ? { fields: {} } : {});
      if (this.#showProgress(report)) {
        report = await poll(this.#url, {
          everyMs: POLL_MS,
          done: (latest) => !this.#showProgress(latest),
          onTrouble: () => byId("review-status").replaceChildren(stillTrying()),
        });
      }
      if (report.status === "done") this.#show(report);
      else this.#showPart("offer");
      if (report.status === "failed")
        this.#showProblem(gettext("The review stopped, because the computer kept failing on one position."));
    } catch (error) {
      const { kind, message } = asFailure(error);
      this.#showPart(kind === "gone" ? "" : "offer");
      this.#showProblem(kind === "gone" ? gettext("This game has been deleted.") : message);
    } finally {
      this.#following = false;
    }
  }

  /**
   * Gives whether the review is still being made.
   * @param {Report} report
   */
  #showProgress({ status, progress }) {
    if (status !== "queued" && status !== "running") return false;
    this.#showPart("wait");
    byId("review-status").textContent =
      status === "queued" ? gettext("Waiting for the engine…") : gettext("Reviewing…");
    byId("review-progress", HTMLProgressElement).value = progress;
    return true;
  }

  /** @param {string} text */
  #showProblem(text) {
    byId("review-problem").textContent = text;
    byId("review-problem").hidden = !text;
  }

  /** @param {Report} report */
  #show(report) {
    const { list } = this;
    const deciding = report.deciding_move ?? Infinity;
    this.#report = report;
    this.#showPart("result");
    this.#graph = new ChanceGraph(byId("chances"), report, (count) => list.goTo(count));
    byId("review-summary").textContent = report.summary;
    byId("review-summary").onclick = () => list.goTo(deciding);
    const marks = {
      mistake: { sign: "?", name: gettext("Mistake") },
      blunder: { sign: "??", name: gettext("Blunder") },
      missed_win: { sign: "×", name: gettext("Missed win") },
    };
    list.setMarks(new Map(report.faults.map(({ number, kind }) => [number, { kind, ...marks[kind] }])));
    this.moments.list(report.moments);
    const own = byId("review").dataset.ownColour;
    const first = report.moments.find(({ colour }) => colour === own) ?? report.moments[0];
    // Someone who has begun to step through the game keeps their place.
    if (first && list.atEnd) return this.moments.ask(first);
    byId("review-summary").hidden = false;
    list.goTo(list.shown);
  }

  /** @param {string} shown */
  #showPart(shown) {
    for (const part of ["offer", "wait", "result"]) byId(`review-${part}`).hidden = part !== shown;
  }
}
