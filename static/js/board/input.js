import { preference, recall, remember } from "../lib/storage.js";
import { toast } from "../lib/toast.js";
import { BoardKeyboard } from "./keyboard.js";

/** Turns the mouse, touches and keys into points, and shows the ghost stone. */
export class BoardInput {
  /** Where the ghost stone or the cursor is. @type {string | null} */
  point = null;
  /** Whether the point was picked by a tap or a key, and so stays until it is confirmed. */
  #held = false;
  /** @type {Colour | null} */
  #colour = null;
  /** @type {string[]} */
  #taken = [];
  #confirmChosen = recall("confirm") !== null;
  /** A page whose points are large has no such choice, and one tap plays. */
  #confirm = document.getElementById("prefer-confirm")
    ? preference("confirm", matchMedia("(pointer: coarse)").matches, () => {
        this.#confirmChosen = true;
        this.aim(null, false);
      })
    : null;

  /**
   * @param {import("./view.js").BoardView} view
   * @param {(point: string) => void} onPlay
   */
  constructor(view, onPlay) {
    this.view = view;
    this.onPlay = onPlay;
    this.keyboard = new BoardKeyboard(this);
    const { svg } = view;
    svg.addEventListener("pointerdown", (event) => {
      // A laptop may have both a mouse and a touch screen, so the default follows the one in use.
      if (this.#confirm && !this.#confirmChosen) this.#confirm.checked = event.pointerType !== "mouse";
    });
    svg.addEventListener("pointermove", (event) => {
      if (event.pointerType !== "touch" && !this.#held) this.aim(view.pointUnder(event), false);
    });
    svg.addEventListener("pointerleave", () => this.#held || this.aim(null, false));
    // Focus is for keyboard play; after a click, the arrow keys should still step through moves.
    svg.addEventListener("mousedown", (event) => event.preventDefault());
    svg.addEventListener("click", (event) => this.#click(view.pointUnder(event)));
  }

  get playable() {
    return this.#colour !== null;
  }

  /**
   * @param {Colour | null} colour The stone to be placed, or null while the user may not play.
   * @param {string[]} taken
   */
  allow(colour, taken) {
    this.#colour = colour;
    this.#taken = taken;
    this.view.svg.classList.toggle("playable", this.playable);
    this.aim(this.point, this.#held);
  }

  /**
   * @param {string | null} point
   * @param {boolean} held
   */
  aim(point, held) {
    this.point = point;
    this.#held = held;
    this.view.drawPointer(point, point && !this.#taken.includes(point) ? this.#colour : null, held);
  }

  /** @param {string | null} point */
  #click(point) {
    const confirmed = !this.#confirm?.checked || (this.#held && point === this.point);
    this.keyboard.forgetTyping();
    this.aim(null, false);
    if (!point || !this.playable || this.#taken.includes(point)) return;
    if (confirmed) {
      if (this.#confirm?.checked) remember("knows-to-tap-twice", "true");
      return this.onPlay(point);
    }
    this.aim(point, true);
    if (!recall("knows-to-tap-twice")) toast(gettext("Tap the same point again to play there."));
  }
}
