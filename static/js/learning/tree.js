/** A move with the replies that have been tried to it. */
export class Branch {
  /** The one last visited comes first. @type {Branch[]} */
  replies = [];

  /**
   * @param {Branch | null} parent
   * @param {string} move
   */
  constructor(parent = null, move = "") {
    this.parent = parent;
    this.move = move;
  }

  /** @returns {string[]} The moves from the empty board. */
  get moves() {
    return this.parent ? [...this.parent.moves, this.move] : [];
  }

  /** @returns {Branch} The end of the line last visited from here. */
  get tip() {
    return this.replies[0]?.tip ?? this;
  }

  /**
   * @param {string[]} moves
   * @returns {Branch}
   */
  follow([move, ...rest]) {
    if (move === undefined) return this;
    const next = this.replies.find((reply) => reply.move === move) ?? new Branch(this, move);
    this.replies = [next, ...this.replies.filter((reply) => reply !== next)];
    return next.follow(rest);
  }

  /** @returns {string[]} Every line from the empty board to an end below here, like `h8i9`. */
  lines() {
    return this.replies.length ? this.replies.flatMap((reply) => reply.lines()) : [this.moves.join("")];
  }

  remove() {
    if (this.parent) this.parent.replies = this.parent.replies.filter((reply) => reply !== this);
  }
}
