import { fill } from "../lib/words.js";
import { colourOfPly } from "./points.js";

/**
 * A move in words.
 * @param {string[]} moves
 * @param {number} ply
 */
export function spokenMove(moves, ply) {
  const black = colourOfPly(ply) === "black";
  if (moves[ply] === "pass") return black ? gettext("Black passes") : gettext("White passes");
  return fill(black ? gettext("Black plays {point}") : gettext("White plays {point}"), { point: moves[ply] });
}

/**
 * A point and what stands on it.
 * @param {string} point
 * @param {import("./view.js").Picture} picture
 */
export const spokenPoint = (point, picture) =>
  [fill(sentenceFor(point, picture), { point }), picture.labels?.[point]].filter(Boolean).join(", ");

/**
 * @param {string} point
 * @param {import("./view.js").Picture} picture
 */
function sentenceFor(point, { moves, forbidden, proposals, area }) {
  const ply = moves.indexOf(point);
  if (ply >= 0) {
    return colourOfPly(ply) === "black" ? gettext("{point}, black stone") : gettext("{point}, white stone");
  }
  if (forbidden?.includes(point)) return gettext("{point}, forbidden for black");
  if (proposals?.includes(point)) return gettext("{point}, offered as the fifth move");
  if (area && !area.includes(point)) return gettext("{point}, outside the allowed area");
  return gettext("{point}, empty");
}
