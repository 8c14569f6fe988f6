// What a slow game's table adds: confirming each move, deadlines, and the way to the next game.

import { DOUBLE_CLICK_MS } from "../lib/double-click.js";
import { isMember, loginUrl } from "../lib/site.js";
import { localTime } from "../lib/time-zone.js";
import { fill, naming } from "../lib/words.js";
import { tellOfSlowChallenge } from "../lobby/challenge-dialog.js";
import { tellLobby } from "../lobby/connection.js";
import { gamesWaiting } from "../notifications/header.js";

/**
 * @typedef {import("./state.js").TableState} TableState
 * @typedef {import("./prompt.js").Prompt} Prompt
 * @typedef {import("./prompt.js").Choice} Choice
 */

let askedForRematch = false;

/**
 * Shows the stone and asks. Picking the same point again confirms it too, but not a double tap.
 * @param {TableState} state
 * @param {string} point
 * @param {() => void} run
 */
export function pick(state, point, run) {
  const before = state.unconfirmed;
  if (before?.point === point) return Date.now() - before.at > DOUBLE_CLICK_MS && confirm(state);
  const text = fill(question(point, state.liveGame?.step), { move: point });
  state.unconfirmed = { text, point, at: Date.now(), run };
}

/**
 * @param {string} point
 * @param {Step | null} [step]
 */
function question(point, step) {
  if (point === "pass") return gettext("Pass, and play no stone this turn?");
  if (step?.propose) return gettext("Offer {move} as a fifth move?");
  return step?.name === "keep" ? gettext("Keep {move} as the fifth move?") : gettext("Play {move}?");
}

/** @param {TableState} state */
function confirm(state) {
  const picked = state.unconfirmed;
  state.unconfirmed = null;
  picked?.run();
}

/**
 * @param {TableState} state
 * @param {() => void} render
 * @returns {Prompt | null}
 */
export function confirmation(state, render) {
  if (!state.unconfirmed) return null;
  /** @param {boolean} confirmed */
  const answer = (confirmed) => () => {
    if (confirmed) confirm(state);
    state.unconfirmed = null;
    render();
  };
  const choices = [
    { label: gettext("Cancel"), run: answer(false) },
    { label: gettext("Confirm"), run: answer(true), primary: true },
  ];
  return { text: state.unconfirmed.text, choices, urgent: true };
}

/**
 * @param {Prompt} prompt For the turn, as a live game would have it.
 * @param {TableState} state
 * @param {GameMessage} game
 * @param {Send} send
 * @returns {Prompt}
 */
export function slowTurn(prompt, state, game, send) {
  /** @type {Choice[]} */
  const choices = (prompt.choices ?? []).map(({ message, ...choice }) => {
    if (!message) return choice;
    const text =
      message.type === "declare"
        ? fill(gettext("Declare {count} fifth moves?"), { count: message.count })
        : fill(gettext("Your choice: {choice}"), { choice: choice.label });
    const run = () => {
      state.unconfirmed = { text, at: Date.now(), run: () => send(message) };
    };
    // A button is kept while its description stays the same, so this one names its message.
    return { ...choice, run, repeats: message };
  });
  // Nobody need be at the table, so nobody "is placing a stone".
  if (!state.myTurn) prompt = { ...prompt, text: naming(gettext("{name} to move"), game.to_act ?? "") };
  // A link in a mail often opens in a browser of the mail program's own.
  if (!state.me) choices.push({ label: gettext("Your game? Log in to move"), href: loginUrl() });
  if (game.offer?.by === state.me) {
    const withdraw = { label: gettext("Withdraw the offer"), message: withdrawal(game.offer) };
    const detail = gettext("Your offer waits for an answer.");
    return { ...prompt, detail, choices: choices.length ? choices : [withdraw, ...onwards(state)] };
  }
  const detail = prompt.detail || deadline(game);
  if (choices.length || !state.myColour) return { ...prompt, detail, choices };
  const plan = { label: gettext("Plan ahead"), href: `${location.pathname}plan/` };
  return { ...prompt, detail, choices: [...onwards(state), ...(state.myTurn || game.step ? [] : [plan])] };
}

/** @param {OpenOffer} offer */
const withdrawal = ({ id }) => /** @type {const} */ ({ type: "withdraw", offer: id });

/** @param {GameMessage} game */
function deadline({ colour_to_act: colour, to_act: name, vacations, deadline: due }) {
  const back = colour && vacations?.[colour];
  if (!back) return due ? fill(gettext("Time is up on {time}."), { time: localTime(due) }) : "";
  return naming(
    gettext("{name} is on vacation until {time}.").replace("{time}", localTime(back)),
    name ?? "",
  );
}

/**
 * The page never leaves by itself: the user may want to plan, or an answer may come at once.
 * @param {TableState} state
 * @returns {Choice[]}
 */
export function onwards({ myTurn, table }) {
  const others = gamesWaiting() - Number(myTurn);
  if (others <= 0) return myTurn ? [] : [{ label: gettext("My games"), href: "/my-games/" }];
  const label = fill(gettext("Next game ({count})"), { count: others });
  return [{ label, href: `/my-games/next/?after=${table?.id}`, primary: !myTurn }];
}

/**
 * @param {TableState} state
 * @returns {Prompt}
 */
export function beforeSlowGame({ mySeat }) {
  if (!mySeat) {
    return { text: gettext("Take a seat to play"), detail: gettext("The game begins once two are seated.") };
  }
  return {
    text: gettext("Waiting for an opponent"),
    detail: gettext(
      "You can close this page. Your seat waits for 14 days, and your inbox will say when someone comes.",
    ),
  };
}

/**
 * A challenge on the same terms, in which the other player opens.
 * @param {TableState} state
 * @returns {Choice[]}
 */
export function rematch({ lastOpponent, table, game, me }) {
  if (!isMember || !lastOpponent || !table || !game || askedForRematch) return [];
  const { rule, size, opening, clock, rated } = table;
  const colour = game[game.opener] === me ? "white" : "black";
  const run = () =>
    tellLobby(
      { type: "challenge", to: lastOpponent.username, colour, rule, size, opening, clock, rated },
      () => {
        askedForRematch = true;
        tellOfSlowChallenge();
      },
    );
  return [{ label: gettext("Rematch"), run }];
}
