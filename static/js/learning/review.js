import { byId } from "../lib/dom.js";
import { asFailure, poll, send } from "../lib/requests.js";
import { fill } from "../lib/words.js";
import { ChanceGraph } from "./graph.js";
import { percent, stillTrying } from "./position.js";

/**
 * @typedef {{number: number, colour: Colour, move: string, kind: "mistake" | "blunder" | "missed_win", better: string[], win_in: number | null}} Fault
 * @typedef {{status: string, progress: number, chances: number[], faults: Fault[], deciding_move: number | null, summary: string}} Report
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

  /** @param {import("../board/move-list.js").MoveList} list */
  constructor(list) {
    this.list = list;
    byId("start-review").onclick = () => this.#follow(true);
    this.#follow(location.hash === "#ask");
  }

  /** What was wrong with the move in view, if anything. */
  get fault() {
    return this.#report?.faults.find(({ number }) => number === this.list.shown) ?? null;
  }

  render() {
    const { fault } = this;
    const chance = this.#report?.chances[this.list.shown];
    this.#graph?.pointAt(this.list.shown);
    const note = byId("review-note");
    note.className = fault?.kind ?? "";
    if (fault) note.textContent = explain(fault);
    else if (chance === undefined) note.textContent = "";
    else {
      const shares = { black: percent(chance), white: percent(1 - chance) };
      note.textContent = fill(gettext("Winning chances: Black {black}, White {white}"), shares);
    }
  }

  /** @param {boolean} ask Asking for a review that exists already only reads it. */
  async #follow(ask) {
    if (this.#following) return;
    this.#following = true;
    this.#showProblem("");
    try {
      /** @type {Report} */
      let report = await send(this.#url, ask ? { fields: {} } : {});
      const waited = this.#showProgress(report);
      if (waited) {
        report = await poll(this.#url, {
          everyMs: POLL_MS,
          done: (latest) => !this.#showProgress(latest),
          onTrouble: () => byId("review-status").replaceChildren(stillTrying()),
        });
      }
      if (report.status === "done") this.#show(report, waited);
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

  /**
   * @param {Report} report
   * @param {boolean} fresh
   */
  #show(report, fresh) {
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
    // Someone who has begun to step through the game keeps their place.
    list.goTo(fresh && list.atEnd ? deciding : list.shown);
  }

  /** @param {string} shown */
  #showPart(shown) {
    for (const part of ["offer", "wait", "result"]) byId(`review-${part}`).hidden = part !== shown;
  }
}

/** @param {Fault} fault */
function explain({ kind, move, better, win_in: count }) {
  const sentence = {
    mistake: gettext("{move} is a mistake. {better} was better."),
    blunder: gettext("{move} is a blunder. {better} was better."),
    missed_win: gettext("{move} misses a forced win: {better} wins in {count}."),
  }[kind];
  return fill(sentence, { move, better: better[0], count: count ?? 0 });
}
