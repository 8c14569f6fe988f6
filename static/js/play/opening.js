import { colourOfPly } from "../board/points.js";
import { fill, naming } from "../lib/words.js";

/**
 * Guides the players through an opening rule, one step at a time.
 * @param {import("./state.js").TableState} state
 * @param {GameMessage} game
 * @param {() => void} render
 * @returns {import("./prompt.js").Prompt | null}
 */
export function openingPrompt(state, game, render) {
  const { step } = game;
  if (!step) return null;
  if (!state.myTurn) return { text: naming(othersTask(step), game.to_act ?? "") };
  if (step.declare) return declaration(step.declare, game.turn_id);
  /** @param {number | null} turn */
  const branch = (turn) => () => {
    state.branchedAt = turn;
    render();
  };
  if (state.mayUseBoard) {
    const back = step.choose ? [{ label: gettext("Back"), run: branch(null) }] : [];
    return { ...placing(step, game), choices: back };
  }
  /** @type {import("./prompt.js").Choice[]} */
  const choices = [
    { label: gettext("Take black"), message: { type: "choose", colour: "black", turn_id: game.turn_id } },
    { label: gettext("Take white"), message: { type: "choose", colour: "white", turn_id: game.turn_id } },
  ];
  if (step.place) choices.push({ label: gettext("Add two stones"), run: branch(game.turn_id) });
  if (step.propose) choices.push({ label: gettext("Offer ten moves"), run: branch(game.turn_id) });
  return { text: gettext("Choose your colour"), detail: whatFollows(step, game), choices, urgent: true };
}

/** @param {Step} step */
function othersTask(step) {
  if (step.choose) return gettext("{name} is choosing a colour");
  if (step.declare) return gettext("{name} is deciding the number of fifth moves");
  if (step.propose) return gettext("{name} is offering fifth moves");
  return step.name === "keep"
    ? gettext("{name} is picking one of the offers")
    : gettext("{name} is placing a stone");
}

/**
 * @param {Step} step
 * @param {GameMessage} game
 */
function whatFollows(step, game) {
  if (step.declared)
    return fill(gettext("Fifth moves that black must offer: {count}."), { count: step.declared });
  return game.moves.length % 2 ? gettext("White moves next.") : gettext("Black moves next.");
}

/**
 * @param {number} most
 * @param {number} turnId
 */
function declaration(most, turnId) {
  /** @type {import("./prompt.js").Choice[]} */
  const choices = Array.from({ length: most }, (_, index) => ({
    label: String(index + 1),
    message: { type: "declare", count: index + 1, turn_id: turnId },
  }));
  return {
    // Two rows of numbers leave room for one line.
    text: most > 8 ? gettext("How many fifth moves?") : gettext("How many fifth moves must black offer?"),
    detail: gettext("Your opponent may swap afterwards."),
    choices,
    urgent: true,
  };
}

/**
 * @param {Step} step
 * @param {GameMessage} game
 */
function placing(step, game) {
  if (step.propose) {
    const counts = { number: step.proposals.length + 1, count: step.propose };
    return {
      text: fill(gettext("Offer fifth move {number} of {count}"), counts),
      detail: gettext("Your opponent keeps one. No two may mirror each other."),
    };
  }
  if (step.name === "keep") {
    return {
      text: gettext("Pick the fifth move to keep"),
      detail: gettext("Choose the offer that is weakest for black. Then you play move 6."),
    };
  }
  const black = colourOfPly(game.moves.length) === "black";
  /** @type {Record<string, string | undefined>} */
  const where = {
    centre: gettext("It goes on the centre point."),
    within: fill(gettext("It goes within the shaded {side}×{side} square."), { side: step.square ?? 0 }),
    outside: fill(gettext("It goes outside the central {side}×{side} square."), { side: step.square ?? 0 }),
    anywhere: gettext("It may go anywhere."),
  };
  return {
    text: black ? gettext("Place a black stone") : gettext("Place a white stone"),
    detail: where[step.name] ?? gettext("Keep the position even: your opponent will choose a colour."),
  };
}
