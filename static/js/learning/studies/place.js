// What a study's page and its embed both show of the reader's place, apart from the board.

import { byId } from "../../lib/dom.js";

/** @typedef {import("./walk.js").Walk} Walk */

/**
 * Brings the list of moves up to the place. Returns false if the board cannot show it yet.
 * @param {Walk} walk
 * @param {import("../../board/move-list.js").MoveList} list
 * @param {number} boardSize
 */
export function showMoves(walk, list, boardSize) {
  if (!walk.latest) return false;
  // The board and its keyboard are made for one size.
  if (walk.latest.size !== boardSize) {
    location.reload();
    return false;
  }
  list.before = walk.latest.setup;
  list.setMoves(walk.trail.map(({ move }) => move));
  if (list.shown !== walk.depth) list.goTo(walk.depth);
  return true;
}

/**
 * @param {Walk} walk
 * @param {import("./exercise.js").Exercise} exercise
 */
export function showTaskAndComment({ view, blind }, exercise) {
  byId("exercise").hidden = !blind;
  byId("task").textContent = blind ? exercise.text : "";
  const said = [blind && exercise.outcome?.comment, view?.comment || view?.title].filter(Boolean).join("\n");
  byId("comment").textContent = said;
  byId("comment").hidden = !said;
}
