import { element } from "../lib/dom.js";
import { isSpokenFor } from "../lib/focus.js";
import { toast } from "../lib/toast.js";
import { fill } from "../lib/words.js";
import { isPoint, placeOf, pointAt } from "./points.js";
import { spokenPoint } from "./speech.js";

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * Chinese input methods give full-width letters and digits.
 * @param {string} text
 */
const plain = (text) => text.normalize("NFKC").toLowerCase().replace(/\s/g, "");

/** Steers the board's cursor by arrows or by a typed point, and says where it is. */
export class BoardKeyboard {
  /** Shows what is typed at the board. Input methods and phones' screen readers type into it. */
  #field = Object.assign(document.createElement("input"), {
    className: "typed-point",
    ariaLabel: gettext("Type a point, such as h8, and press Enter"),
    placeholder: "h8",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: false,
  });
  #voice = element("p", { id: "cursor-voice", className: "unseen", ariaLive: "polite" });

  /** @param {import("./input.js").BoardInput} input */
  constructor(input) {
    this.input = input;
    const { svg } = input.view;
    const field = this.#field;
    svg.setAttribute("tabindex", "0");
    svg.setAttribute("role", "application");
    svg.setAttribute("aria-label", gettext("Board. Use the arrow keys or type a point, then press Enter."));
    svg.after(field, this.#voice);
    svg.addEventListener("keydown", (event) => this.#key(event));
    field.addEventListener("input", () => this.#type(field.value));
    field.addEventListener("keydown", (event) => {
      // Safari ends the composition before it reports the key, and marks it only by this code.
      if (event.key === "Enter" && !event.isComposing && event.keyCode !== 229) this.#enter();
    });
    svg.addEventListener("blur", () => this.#type(""));
    field.addEventListener("blur", () => this.#type(""));
    document.addEventListener("keydown", (event) => {
      if (!input.playable || isSpokenFor(event) || !/^[a-z]$/.test(plain(event.key))) return;
      svg.focus();
      this.#key(event);
    });
  }

  forgetTyping() {
    this.#field.value = "";
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (isSpokenFor(event)) return;
    const typed = this.#field.value;
    const character = plain(event.key);
    const arrow = ARROWS[event.key];
    if (arrow) this.#steer(arrow);
    else if (event.key === "Enter" || event.key === " ") this.#enter();
    else if (event.key === "Backspace") this.#type(typed.slice(0, -1));
    else if (event.key === "Escape") this.#type("");
    else if (/^[a-z]$/.test(character)) this.#type(character);
    else if (/^\d$/.test(character)) this.#type((typed + character).slice(0, 4));
    else return;
    event.preventDefault();
  }

  /** @param {[number, number]} arrow */
  #steer([right, down]) {
    const { size, picture } = this.input.view;
    const middle = Math.floor(size / 2);
    const from = this.input.point ?? picture.moves.findLast((move) => move !== "pass");
    const place = from ? placeOf(from, size) : { x: middle - right, y: middle - down };
    const [x, y] = [place.x + right, place.y + down].map((at) => Math.max(0, Math.min(size - 1, at)));
    this.forgetTyping();
    this.#goTo(pointAt({ x, y }, size));
  }

  /** @param {string} text */
  #type(text) {
    // Writing to the field, even the same text, would end an input method's composition.
    if (this.#field.value !== text) this.#field.value = text;
    this.#goTo(isPoint(plain(text), this.input.view.size) ? plain(text) : null);
  }

  /** @param {string | null} point */
  #goTo(point) {
    this.input.aim(point, point !== null);
    this.#voice.textContent = point ? spokenPoint(point, this.input.view.picture) : "";
  }

  #enter() {
    const { point, playable, onPlay } = this.input;
    const text = plain(this.#field.value);
    this.forgetTyping();
    if (point && playable) onPlay(point);
    else if (point) toast(gettext("You cannot place a stone now."));
    else if (text) toast(fill(gettext("{text} is not a point on this board."), { text }));
  }
}
