import { placeOf, pointAt } from "./points.js";

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** Turns the mouse, touches and keys into points, and shows the ghost stone. */
export class BoardInput {
  /** @type {string | null} */
  #point = null;
  /** Whether the point was picked by a touch or a key, and so stays until it is confirmed. */
  #held = false;
  #touching = false;
  /** @type {Colour | null} */
  #colour = null;
  /** @type {string[]} */
  #taken = [];

  /**
   * @param {import("./view.js").BoardView} view
   * @param {(point: string) => void} onPlay
   */
  constructor(view, onPlay) {
    this.view = view;
    this.onPlay = onPlay;
    const { svg } = view;
    svg.setAttribute("tabindex", "0");
    svg.setAttribute("role", "application");
    svg.addEventListener("pointerdown", (event) => {
      this.#touching = event.pointerType === "touch";
    });
    svg.addEventListener("pointermove", (event) => {
      if (event.pointerType !== "touch") this.#aim(view.pointUnder(event), false);
    });
    svg.addEventListener("pointerleave", () => this.#held || this.#aim(null, false));
    // Focus is for keyboard play; after a click, the arrow keys should still step through moves.
    svg.addEventListener("mousedown", (event) => event.preventDefault());
    svg.addEventListener("blur", () => this.#aim(null, false));
    svg.addEventListener("click", (event) => this.#click(view.pointUnder(event)));
    svg.addEventListener("keydown", (event) => this.#key(event));
  }

  /**
   * @param {Colour | null} colour The stone to be placed, or null while the user may not play.
   * @param {string[]} taken
   */
  allow(colour, taken) {
    this.#colour = colour;
    this.#taken = taken;
    this.view.svg.classList.toggle("playable", colour !== null);
    this.#aim(this.#point, this.#held);
  }

  /**
   * @param {string | null} point
   * @param {boolean} held
   */
  #aim(point, held) {
    this.#point = point;
    this.#held = held;
    this.view.drawPointer(point, point && !this.#taken.includes(point) ? this.#colour : null, held);
  }

  /** @param {string | null} point */
  #click(point) {
    if (!point || !this.#colour || this.#taken.includes(point)) {
      if (this.#touching) this.#aim(null, false);
    } else if (this.#touching && point !== this.#point) {
      this.#aim(point, true);
    } else {
      this.#aim(null, false);
      this.onPlay(point);
    }
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const { size } = this.view;
    const arrow = ARROWS[event.key];
    if (arrow) {
      const middle = Math.floor(size / 2);
      const from = this.#point ? placeOf(this.#point, size) : { x: middle - arrow[0], y: middle - arrow[1] };
      const [x, y] = [from.x + arrow[0], from.y + arrow[1]].map((at) => Math.max(0, Math.min(size - 1, at)));
      this.#aim(pointAt({ x, y }, size), true);
    } else if (event.key === "Enter" || event.key === " ") {
      if (this.#point && this.#colour) this.onPlay(this.#point);
    } else {
      return;
    }
    event.preventDefault();
  }
}
