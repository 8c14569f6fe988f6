import { redraw, shape } from "../lib/dom.js";
import { colourOfPly, columnName, placeOf, pointAt, starPlaces } from "./points.js";

const STONE_RADIUS = 0.46;
/** Paths from a point's centre. @type {Record<string, string>} */
const MARKS = {
  circle: "m-.27 0a.27 .27 0 1 0 .54 0a.27 .27 0 1 0 -.54 0",
  cross: "m-.23 -.23l.46 .46m0 -.46l-.46 .46",
  square: "m-.23 -.23h.46v.46h-.46z",
  triangle: "m0 -.3l.28 .48h-.56z",
};

/**
 * @typedef {object} Picture
 * @property {string[]} moves
 * @property {boolean} [numbers]
 * @property {string[]} [winningLine]
 * @property {string[]} [forbidden]
 * @property {string[] | null} [area] Where an opening rule allows the next stone.
 * @property {string[]} [proposals] Fifth moves on offer.
 * @property {string[]} [variation] Moves that might follow.
 * @property {string[]} [candidates] The engine's choices, best first.
 * @property {string[]} [hints] Empty points to look at.
 * @property {string[]} [ringed] The stones of a shape.
 * @property {string} [tried] A move that was played here, and is not wanted.
 * @property {number} [setUp] So many of the moves were set up, and none of them is marked as the last.
 * @property {{point: string, kind: string}[]} [next] A study's moves from here: `main`, `other` or `twin`.
 * @property {Partial<Record<string, string>>} [labels] A study's text on points.
 * @property {Partial<Record<string, string>>} [marks] A study's `circle`, `cross`, `square` or `triangle`.
 * @property {string | null} [sent] A move that the server has yet to confirm.
 */

/** Draws a position. It knows no rules and takes no input. */
export class BoardView {
  /** What was last drawn. @type {Picture} */
  picture = { moves: [] };

  /**
   * @param {Element} host
   * @param {number} size
   * @param {{small?: boolean}} options
   */
  constructor(host, size, { small = false } = {}) {
    this.size = size;
    this.small = small;
    this.margin = small ? 0.75 : 1.1;
    this.span = size - 1 + 2 * this.margin;
    this.svg = shape("svg", {
      class: small ? "board small" : "board",
      viewBox: `${-this.margin} ${-this.margin} ${this.span} ${this.span}`,
      ...(small ? { "aria-hidden": "true" } : { role: "img", "aria-label": gettext("Board") }),
    });
    this.stones = shape("g");
    this.pointer = shape("g");
    this.svg.append(...this.#grid(), ...(small ? [] : this.#coordinates()), this.stones, this.pointer);
    host.replaceChildren(this.svg);
  }

  /** @param {Picture} picture */
  draw(picture) {
    this.picture = picture;
    const {
      moves,
      numbers = false,
      winningLine = [],
      forbidden = [],
      sent = null,
      area,
      proposals = [],
    } = picture;
    const placed = moves.flatMap((point, ply) => (point === "pass" ? [] : [{ point, ply }]));
    const setUp = picture.setUp ?? 0;
    const played = placed.filter(({ ply }) => ply >= setUp);
    const last = played.at(-1);
    redraw(this.stones, picture, () => [
      ...(area ? [this.#shade(area)] : []),
      ...(this.small ? [] : placed.map(({ point }) => this.#circle(point, "shadow", 0.53, 0.05))),
      ...placed.map(({ point, ply }) => this.#circle(point, `stone ${colourOfPly(ply)}`)),
      ...(winningLine.length ? [this.#lineThrough(winningLine)] : []),
      ...(last ? [this.#circle(last.point, numbers ? "last ring" : "last", numbers ? 0.42 : 0.14)] : []),
      ...(numbers
        ? played.map(({ point, ply }) => this.#label(point, `number ${colourOfPly(ply)}`, ply + 1 - setUp))
        : []),
      ...proposals.flatMap((point, index) => [
        this.#circle(point, "proposal"),
        this.#label(point, "number black", index + 1),
      ]),
      ...(picture.variation ?? []).flatMap((point, index) => {
        const colour = colourOfPly(moves.length + index);
        return point === "pass"
          ? []
          : [this.#circle(point, `imagined ${colour}`), this.#label(point, `number ${colour}`, index + 1)];
      }),
      ...(picture.candidates ?? []).flatMap((point, index) => [
        this.#circle(point, "candidate", 0.36),
        this.#label(point, "number black", index + 1),
      ]),
      ...(picture.ringed ?? []).map((point) => this.#circle(point, "shape", 0.47)),
      ...(picture.hints ?? []).map((point) => this.#circle(point, "advice", 0.38)),
      ...(picture.tried && picture.tried !== "pass" ? [this.#cross(picture.tried, "tried")] : []),
      ...this.#annotations(picture),
      ...forbidden.map((point) => this.#cross(point)),
      ...(sent && sent !== "pass" ? [this.#circle(sent, `ghost sent ${colourOfPly(moves.length)}`)] : []),
    ]);
  }

  /**
   * @param {string | null} point
   * @param {Colour | null} ghost The colour of the stone that would go there, if one may.
   * @param {boolean} ringed
   */
  drawPointer(point, ghost, ringed) {
    this.pointer.replaceChildren(
      ...(point && ghost ? [this.#circle(point, `ghost ${ghost}`)] : []),
      ...(point && ringed ? [this.#circle(point, "cursor", 0.52)] : []),
    );
  }

  /**
   * The point nearest to a pointer, or null beyond the outer lines' reach.
   * @param {MouseEvent} event
   */
  pointUnder({ clientX, clientY }) {
    const box = this.svg.getBoundingClientRect();
    const [x, y] = [clientX - box.left, clientY - box.top].map((offset) =>
      Math.round((offset / box.width) * this.span - this.margin),
    );
    return Math.min(x, y) >= 0 && Math.max(x, y) < this.size ? pointAt({ x, y }, this.size) : null;
  }

  /** @param {Picture} picture */
  #annotations({ moves, next = [], labels = {}, marks = {} }) {
    /** @param {string} point */
    const ground = (point) => (moves.includes(point) ? `on-${colourOfPly(moves.indexOf(point))}` : "");
    const turn = colourOfPly(moves.length);
    return [
      ...Object.keys(labels).flatMap((point) => (ground(point) ? [] : this.#circle(point, "patch", 0.34))),
      ...next.map(({ point, kind }) =>
        labels[point]
          ? this.#circle(point, `next labelled ${kind}`, 0.42)
          : this.#circle(point, `next ${turn} ${kind}`, 0.2),
      ),
      ...Object.entries(marks).map(([point, mark = ""]) => {
        const { x, y } = placeOf(point, this.size);
        const d = `M${x} ${y}${MARKS[mark]}`;
        return shape("path", { class: `mark ${ground(point)}`, d, "data-point": point });
      }),
      ...Object.entries(labels).map(([point, text = ""]) => {
        const columns = [...text].reduce((sum, letter) => sum + (letter > "\u2e7f" ? 2 : 1), 0);
        const fitted = { "font-size": Math.max(0.22, Math.min(0.56, 1.45 / columns)) };
        return shape(
          "text",
          { class: `label ${ground(point)}`, ...placeOf(point, this.size), ...fitted },
          text,
        );
      }),
    ];
  }

  #grid() {
    const end = this.size - 1;
    const lines = Array.from({ length: this.size }, (_, at) => `M0 ${at}H${end}M${at} 0V${end}`);
    return [
      shape("path", { class: "lines", d: lines.join("") }),
      shape("rect", { class: "lines frame", width: end, height: end }),
      ...starPlaces(this.size).map(({ x, y }) => shape("circle", { class: "star", cx: x, cy: y, r: 0.09 })),
    ];
  }

  #coordinates() {
    return Array.from({ length: this.size }, (_, at) => [
      shape("text", { class: "coordinate", x: at, y: this.size - 0.27 }, columnName(at)),
      shape("text", { class: "coordinate", x: -0.75, y: at }, String(this.size - at)),
    ]).flat();
  }

  /**
   * @param {string} point
   * @param {string} classes
   */
  #circle(point, classes, radius = STONE_RADIUS, offset = 0) {
    const { x, y } = placeOf(point, this.size);
    return shape("circle", {
      class: classes,
      cx: x + offset / 2,
      cy: y + offset,
      r: radius,
      "data-point": point,
    });
  }

  /**
   * @param {string} point
   * @param {string} classes
   * @param {number} number
   */
  #label(point, classes, number) {
    return shape("text", { class: classes, ...placeOf(point, this.size) }, String(number));
  }

  /** @param {string[]} points */
  #shade(points) {
    const squares = points
      .map((point) => placeOf(point, this.size))
      .map(({ x, y }) => `M${x - 0.5} ${y - 0.5}h1v1h-1z`);
    return shape("path", { class: "area", d: squares.join("") });
  }

  /** @param {string} point */
  #cross(point, kind = "forbidden") {
    const { x, y } = placeOf(point, this.size);
    return shape("path", {
      class: kind,
      d: `M${x - 0.2} ${y - 0.2}l.4 .4m0 -.4l-.4 .4`,
      "data-point": point,
    });
  }

  /** @param {string[]} points */
  #lineThrough(points) {
    const [from, to] = [points[0], points[points.length - 1]].map((point) => placeOf(point, this.size));
    return shape("line", { class: "winning-line", x1: from.x, y1: from.y, x2: to.x, y2: to.y });
  }
}
