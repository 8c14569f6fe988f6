import { BoardView } from "../board/view.js";
import { byId } from "../lib/dom.js";
import { joinLobby } from "../lib/lobby-link.js";
import { csrfToken, pause, request } from "../lib/requests.js";
import { decorate } from "../lib/site.js";

/** @typedef {{moves: string[], over: boolean, winner: Colour | null, winning_line: string[], forbidden: string[]}} Rulings */

const { rule = "", size = "" } = byId("board").dataset;

/** The board of the replay, the analysis page and a puzzle. */
export const board = new BoardView(byId("board"), Number(size));

decorate();
joinLobby();

/** @param {string[]} moves */
export const fieldsOf = (moves) => ({ rule, size, moves: moves.join("") });

/** @param {string[]} moves */
export const queryOf = (moves) => `?${new URLSearchParams(fieldsOf(moves))}`;

/**
 * @param {string[]} moves
 * @returns {Promise<Rulings | null>}
 */
export const rulingsOn = (moves) => request(`/analysis/rulings/${queryOf(moves)}`);

/**
 * Points whichever of these links the page has at a position.
 * @param {string[]} moves
 * @param {string[]} rest The moves that followed.
 */
export function linkTo(moves, rest = []) {
  document
    .getElementById("to-analysis")
    ?.setAttribute("href", `/analysis/${queryOf(moves)}#${rest.join("")}`);
  document.getElementById("to-diagram")?.setAttribute("href", `/diagram.svg${queryOf(moves)}`);
}

/** @param {string[] | null} moves Null if the game is over there. */
export function offerToPlayFrom(moves) {
  const form = byId("play-from", HTMLFormElement);
  for (const button of form.querySelectorAll("button")) button.disabled = !moves?.length;
  form.onsubmit = () => {
    for (const [name, value] of Object.entries({
      ...fieldsOf(moves ?? []),
      csrfmiddlewaretoken: csrfToken(),
    })) {
      form.querySelector(`[name=${name}]`)?.setAttribute("value", value);
    }
  };
}

/**
 * Waits for the engine, through any outage. Gives null if a later question has replaced this one.
 * @param {string} question
 * @param {() => boolean} stillWanted
 * @returns {Promise<any>}
 */
export async function answerTo(question, stillWanted) {
  for (let wait = 120; ; wait = Math.min(1000, wait * 1.2)) {
    await pause(wait);
    const reply = stillWanted() ? await request(`/analysis/answers/${question}/`) : null;
    if (!stillWanted() || reply?.replaced) return null;
    if (reply?.answer) return reply.answer;
  }
}

/** @param {number} chance */
export const percent = (chance) => `${Math.round(chance * 100)}%`;
