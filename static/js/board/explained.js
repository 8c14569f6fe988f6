/** An explanation, and how far along its line the reader has stepped. It touches no DOM. */
export class Explained {
  /** How many moves of the line are shown. */
  steps = 0;

  /** @param {Explanation} explanation */
  constructor(explanation) {
    this.explanation = explanation;
  }

  /** @param {string} text */
  static saying(text) {
    return new Explained({ text, stones: [], points: [], line: [] });
  }

  get length() {
    return this.explanation.line.length;
  }

  get text() {
    return (this.explanation.line[this.steps - 1] ?? this.explanation).text;
  }

  /** Its part of the board's picture. */
  get marks() {
    const { line, points, stones } = this.explanation;
    return {
      variation: line.slice(0, this.steps).map(({ move }) => move),
      ringed: line[this.steps - 1]?.stones ?? stones,
      hints: this.steps ? [] : points,
    };
  }
}
