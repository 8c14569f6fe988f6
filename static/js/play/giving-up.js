// What Resign and Leave ask, which says what they would cost at this moment.

/**
 * @typedef {import("./state.js").TableState} TableState
 * @typedef {Omit<Parameters<typeof import("../lib/question.js").ask>[0], "cancel">} Question
 */

/**
 * @param {TableState} state
 * @param {Send} send
 * @returns {Question}
 */
export function resignQuestion({ table }, send) {
  if (table?.one_screen) return { text: gettext("Who resigns?"), answers: eitherColour("resign", send) };
  const run = () => send({ type: "resign" });
  return { text: gettext("Resign this game?"), answers: [{ label: gettext("Resign"), run, primary: true }] };
}

/**
 * @param {TableState} state
 * @param {Send} send
 * @returns {Question}
 */
export function leaveQuestion({ table, mayAbort }, send) {
  const leave = () => send({ type: "leave" });
  if (mayAbort) {
    // If a move gets there first the abort is refused, where a leave would lose the game.
    const run = () => send({ type: "abort" }, leave);
    return {
      text: gettext("Leave the table? The game is aborted, and nobody loses."),
      answers: [{ label: gettext("Leave"), run, primary: true }],
    };
  }
  if (table?.one_screen) {
    return {
      text: gettext("Leave the table? Say how the game ends."),
      answers: [...eitherColour("leave", send), { label: gettext("Nobody wins"), run: leave }],
    };
  }
  return {
    text: gettext("Leave the table? You will lose this game."),
    answers: [{ label: gettext("Leave"), run: leave, primary: true }],
  };
}

/**
 * @param {"resign" | "leave"} type
 * @param {Send} send
 */
function eitherColour(type, send) {
  return [
    { label: gettext("Black resigns"), run: () => send({ type, colour: "black" }) },
    { label: gettext("White resigns"), run: () => send({ type, colour: "white" }) },
  ];
}
