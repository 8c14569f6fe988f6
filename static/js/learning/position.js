import { colourOfPly } from "../board/points.js";
import { BoardView } from "../board/view.js";
import { byId } from "../lib/dom.js";
import { send } from "../lib/requests.js";
import { decorate } from "../lib/site.js";
import { joinLobby } from "../lobby/connection.js";

/** @typedef {{moves: string[], over: boolean, winner: Colour | null, winning_line: string[], forbidden: string[]}} Rulings */

const { rule = "", size = "" } = byId("board").dataset;

/** The board of the replay, the analysis page, a puzzle and a lesson. */
export const board = new BoardView(byId("board"), Number(size));

decorate();
joinLobby();

/** @param {string[]} moves */
export const fieldsOf = (moves) => ({ rule, size, moves: moves.join("") });

/** @param {string[]} moves */
export const queryOf = (moves) => `?${new URLSearchParams(fieldsOf(moves))}`;

/**
 * @param {string[]} moves
 * @returns {Promise<Rulings>}
 */
export const rulingsOn = (moves) => send(`/analysis/rulings/${queryOf(moves)}`);

/**
 * Points the link to the analysis board, if the page has one, at a position.
 * @param {string[]} moves
 * @param {string[]} rest The moves that followed.
 */
export function linkTo(moves, rest = []) {
  document
    .getElementById("to-analysis")
    ?.setAttribute("href", `/analysis/${queryOf(moves)}#${rest.join("")}`);
}

/**
 * @param {string[] | null} moves Null if the game is over there.
 * @param {Colour} colour The user's. By default, the side to move.
 */
export function offerToPlayFrom(moves, colour = colourOfPly(moves?.length ?? 0)) {
  const form = byId("play-from", HTMLFormElement);
  const said = colour === "black" ? gettext("You play Black") : gettext("You play White");
  for (const button of form.querySelectorAll("button")) button.disabled = !moves?.length;
  byId("play-from-colour").textContent = said;
  for (const [name, value] of Object.entries({ ...fieldsOf(moves ?? []), colour })) {
    form.querySelector(`[name=${name}]`)?.setAttribute("value", value);
  }
}
