import { byId, element, guardedButton, redraw } from "../lib/dom.js";
import { narratePrompt } from "./narration.js";

/**
 * @param {import("./prompt.js").Prompt} prompt
 * @param {Send} send
 */
export function renderPrompt(prompt, send) {
  const { text, detail = "", choices = [], urgent = false } = prompt;
  narratePrompt(prompt);
  const buttons = byId("prompt-buttons");
  redraw(byId("prompt-text"), text, () => [text]);
  redraw(byId("prompt-detail"), detail, () => [detail]);
  buttons.parentElement?.classList.toggle("urgent", urgent);
  redraw(buttons, choices, () =>
    choices.map(({ label, primary, message, href, run, nextStep = false }) => {
      if (href) return element("a", { className: "button", href }, label);
      const button = guardedButton(label, () => (message ? send(message) : run?.()), primary);
      button.classList.toggle("next-step", nextStep);
      return button;
    }),
  );
}

/**
 * @param {string} question
 * @param {string} yes
 * @param {() => void} onYes
 */
function confirmThen(question, yes, onYes) {
  const dialog = byId("confirm-dialog", HTMLDialogElement);
  byId("confirm-question").textContent = question;
  byId("confirm-yes").textContent = yes;
  dialog.returnValue = "";
  dialog.onclose = () => dialog.returnValue === "yes" && onYes();
  dialog.showModal();
}

/**
 * @param {import("./state.js").TableState} state
 * @param {Send} send
 * @param {(point: string) => void} play
 */
export function bindActions(state, send, play) {
  for (const kind of ["undo", "draw", "restart"]) {
    const button = byId(`ask-${kind}`);
    const ask = () => send({ type: "offer", kind });
    // On one screen or against the computer nobody is asked, so a slip of the finger would end the game.
    button.onclick = () =>
      (state.table?.one_screen && kind !== "undo") || (state.table?.computer_level && kind === "restart")
        ? confirmThen(gettext("End this game?"), button.textContent ?? "", ask)
        : ask();
  }
  byId("hint").onclick = () => send({ type: "hint", turn_id: state.liveGame?.turn_id });
  byId("pass").onclick = () => play("pass");
  byId("resign").onclick = () => {
    if (!state.liveGame?.underway) send({ type: "abort" });
    else confirmThen(gettext("Resign this game?"), gettext("Resign"), () => send({ type: "resign" }));
  };
  byId("leave").onclick = () => {
    if (!state.liveGame) send({ type: "leave" });
    else
      confirmThen(gettext("Leave the table? You will lose this game."), gettext("Leave"), () =>
        send({ type: "leave" }),
      );
  };
}

/** @param {import("./state.js").TableState} state */
export function renderActions(state) {
  const game = state.connected && state.myColour ? state.liveGame : null;
  const mayOffer = game !== null && game.offer === null;
  const casual = !state.table?.rated;
  const enabled = {
    "ask-undo": mayOffer && game.can_undo.some((colour) => colour === state.myColour),
    "ask-draw": mayOffer,
    "ask-restart": mayOffer && casual,
    hint: game !== null && state.myTurn && state.hint === null,
    pass: state.myTurn && game?.can_pass,
    resign: game !== null,
    leave: state.connected,
  };
  for (const [id, isEnabled] of Object.entries(enabled)) byId(id, HTMLButtonElement).disabled = !isEnabled;
  const giveUp = game && !game.underway ? gettext("Abort") : gettext("Resign");
  redraw(byId("resign"), giveUp, () => [giveUp]);
  byId("actions").hidden = state.mySeat === null;
  // A question about a game that has ended must not be answered in the next one.
  if (!state.liveGame) byId("confirm-dialog", HTMLDialogElement).close("");
}
