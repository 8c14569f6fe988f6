import { shape } from "../lib/dom.js";

const [WIDTH, HEIGHT] = [300, 76];

/** Black's winning chances through a game: the dark part is black's share. */
export class ChanceGraph {
  #cursor = shape("path", { class: "cursor" });

  /**
   * @param {Element} host
   * @param {import("./review.js").Report} report
   * @param {(count: number) => void} onPick
   */
  constructor(host, { chances, faults }, onPick) {
    this.step = WIDTH / (chances.length - 1);
    /** @param {number} count */
    const place = (count) => ({ cx: count * this.step, cy: HEIGHT * (1 - chances[count]) });
    const line = chances.map((_, count) => Object.values(place(count)).join(" ")).join("L");
    const svg = shape("svg", {
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": gettext("Black's winning chances, move by move"),
    });
    svg.append(
      shape("rect", { class: "white", width: WIDTH, height: HEIGHT }),
      shape("path", { class: "black", d: `M0 ${HEIGHT}L${line}V${HEIGHT}z` }),
      shape("path", { class: "level", d: `M0 ${HEIGHT / 2}H${WIDTH}` }),
      this.#cursor,
      ...faults.map(({ number, kind }) => shape("circle", { class: kind, r: 3.5, ...place(number) })),
    );
    svg.addEventListener("click", ({ clientX }) => {
      const box = svg.getBoundingClientRect();
      onPick(Math.round(((clientX - box.left) / box.width) * (chances.length - 1)));
    });
    host.replaceChildren(svg);
  }

  /** @param {number} count */
  pointAt(count) {
    this.#cursor.setAttribute("d", `M${Math.min(WIDTH, count * this.step)} 0V${HEIGHT}`);
  }
}
