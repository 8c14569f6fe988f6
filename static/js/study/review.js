import { byId } from "../lib/dom.js";
import { pause, request } from "../lib/requests.js";
import { fill } from "../lib/words.js";
import { ChanceGraph } from "./graph.js";
import { percent } from "./position.js";

/**
 * @typedef {{number: number, move: string, kind: "mistake" | "blunder" | "missed_win", better: string[], win_in: number | null}} Fault
 * @typedef {{status: string, progress: number, chances: number[], faults: Fault[], deciding_move: number | null, summary: string}} Report
 */

const POLL_MS = 700;

/** The review panel: it asks for a review, shows its progress, and explains the move in view. */
export class Review {
  /** @type {Report | null} */
  #report = null;
  /** @type {ChanceGraph | null} */
  #graph = null;
  #url = byId("review").dataset.url ?? "";

  /** @param {import("../board/move-list.js").MoveList} list */
  constructor(list) {
    this.list = list;
    byId("start-review").onclick = () => this.#follow(true);
    const wanted = location.hash === "#ask";
    this.#follow(false).then(() => {
      if (wanted && !this.#report) this.#follow(true);
    });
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

  /** @param {boolean} ask */
  async #follow(ask) {
    /** @type {Report} */
    let report = (await request(this.#url, ask ? {} : undefined)) ?? { status: "none" };
    let waited = false;
    while (report.status === "queued" || report.status === "running") {
      waited = true;
      this.#showPart("wait");
      byId("review-status").textContent =
        report.status === "queued" ? gettext("Waiting for the engine…") : gettext("Reviewing…");
      byId("review-progress", HTMLProgressElement).value = report.progress;
      await pause(POLL_MS);
      report = (await request(this.#url)) ?? report;
    }
    if (report.status === "done") this.#show(report, waited);
    else this.#showPart("offer");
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
