import { colourOfPly } from "../../board/points.js";
import { request } from "../../lib/requests.js";
import { fill } from "../../lib/words.js";

/** Finding a chapter's moves. The server judges each one, and plays the reply. */
export class Exercise {
  /** What came of the last try, while the reader is still there. @type {{chapter: string, node: number, move: string, right: boolean, solved: boolean, comment: string} | null} */
  #last = null;
  #walk;

  /** @param {import("./walk.js").Walk} walk */
  constructor(walk) {
    this.#walk = walk;
  }

  get outcome() {
    const { chapter, node } = this.#walk;
    return this.#last?.chapter === chapter && this.#last.node === node ? this.#last : null;
  }

  get takesMove() {
    return this.#walk.depth % 2 === 0 && !this.outcome?.solved;
  }

  get text() {
    const { outcome } = this;
    if (outcome?.solved) return gettext("Solved!");
    if (outcome?.right) return gettext("Right. Find the next move.");
    if (outcome) return fill(gettext("{move} is not the move. Try another."), { move: outcome.move });
    return colourOfPly(this.#walk.latest?.setup.length ?? 0) === "black"
      ? gettext("Find the best move for black.")
      : gettext("Find the best move for white.");
  }

  /** @param {string} move */
  async attempt(move) {
    const { chapter, moves } = this.#walk;
    const answer = await request(`${location.pathname}chapters/${chapter}/try/`, {
      line: moves.join(" "),
      move,
    });
    if (!answer || chapter !== this.#walk.chapter) return;
    this.#last = { ...answer, chapter, node: answer.view.node, move };
    this.#walk.show(answer.view);
  }

  restart() {
    this.#last = null;
  }
}
