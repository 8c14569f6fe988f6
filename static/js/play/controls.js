import { byId, element, guardedButton, redraw } from "../lib/dom.js";
import { spendClick } from "../lib/double-click.js";
import { ask } from "../lib/question.js";
import { leaveQuestion, resignQuestion } from "./giving-up.js";
import { narratePrompt } from "./narration.js";
import { pick } from "./slow.js";
import { policy } from "./state.js";

const HINT_PATIENCE_MS = 30_000;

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
  buttons.classList.toggle("several", choices.length >= (policy.needs_presence ? 3 : 2));
  buttons.classList.toggle("many", choices.length >= 8);
  buttons.classList.toggle("two-rows", choices.length > 8);
  redraw(buttons, choices, () =>
    choices.map(({ label, primary, message, href, run, repeats, nextStep = false }) => {
      if (href) return element("a", { className: primary ? "button primary" : "button", href }, label);
      const onclick = () => {
        if (!repeats) spendClick();
        if (message) send(message);
        else run?.();
      };
      const button = guardedButton(label, onclick, primary);
      button.classList.toggle("next-step", nextStep);
      return button;
    }),
  );
}

/** The open question, with the facts that its words rest on. @type {{holds: () => boolean, close: () => void} | null} */
let asking = null;

/**
 * @param {import("./state.js").TableState} state
 * @param {import("./outbox.js").TableOutbox} outbox
 * @param {Send} send
 */
export function bindActions(state, outbox, send) {
  /**
   * @param {import("./giving-up.js").Question} question
   * @param {() => unknown} [premise] The question is taken away when this changes, or the game ends.
   */
  function confirm(question, premise = () => state.mayAbort) {
    const [game, before] = [state.liveGame?.id, premise()];
    const close = ask({ ...question, cancel: gettext("Keep playing") });
    asking = { holds: () => state.liveGame?.id === game && premise() === before, close };
  }

  for (const kind of /** @type {const} */ (["undo", "draw", "restart"])) {
    const button = byId(`ask-${kind}`);
    const run = () => outbox.makeOffer(kind);
    const answers = [{ label: button.textContent ?? "", run, primary: true }];
    // On one screen or against the computer nobody is asked, so a slip of the finger would end the game.
    button.onclick = () =>
      (state.table?.one_screen && kind !== "undo") || (policy.hints && kind === "restart")
        ? confirm({ text: gettext("End this game?"), answers }, () => null)
        : run();
  }
  byId("hint").onclick = () => {
    if (!state.liveGame || !send({ type: "hint", turn_id: state.liveGame.turn_id })) return;
    const awaited = { action: null };
    state.hint = awaited;
    // An engine that has failed says nothing, so the button comes back by itself.
    setTimeout(() => {
      if (state.hint === awaited) state.hint = null;
    }, HINT_PATIENCE_MS);
  };
  byId("pass").onclick = () => {
    const run = () => outbox.play("pass");
    if (!policy.needs_presence) return pick(state, "pass", run);
    if (!byId("prefer-confirm", HTMLInputElement).checked) return run();
    const answers = [{ label: byId("pass").textContent ?? "", run, primary: true }];
    confirm({ text: gettext("Pass, and play no stone this turn?"), answers }, () => state.game?.turn_id);
  };
  const resign = byId("resign");
  // What the button says counts, even if the right to abort has just come or gone.
  resign.onclick = () =>
    resign.hasAttribute("data-aborts") ? send({ type: "abort" }) : confirm(resignQuestion(state, send));
  byId("leave").onclick = () =>
    state.liveGame ? confirm(leaveQuestion(state, send)) : send({ type: "leave" });
}

/**
 * @param {import("./state.js").TableState} state
 * @param {import("./outbox.js").TableOutbox} outbox
 */
export function renderActions(state, outbox) {
  const game = state.connected && state.myColour ? state.liveGame : null;
  const mayOffer = game !== null && game.offer === null && outbox.offer === null;
  const enabled = {
    "ask-undo": mayOffer && game.can_undo.some((colour) => colour === state.myColour),
    "ask-draw": mayOffer && policy.offers.includes("draw"),
    "ask-restart": mayOffer && policy.offers.includes("restart"),
    hint: game !== null && state.myTurn && state.hint === null,
    coach: game !== null,
    pass: state.myTurn && game?.can_pass && outbox.move === null,
    resign: game !== null,
    leave: state.connected,
  };
  for (const [id, isEnabled] of Object.entries(enabled)) byId(id).toggleAttribute("disabled", !isEnabled);
  if (!policy.needs_presence) {
    // Being away costs nothing here, so a button that loses the game must not say "Leave".
    byId("leave").hidden = policy.paired || state.game !== null;
    byId("to-plan").hidden = state.game === null;
  }
  const giveUp = state.mayAbort ? gettext("Abort") : gettext("Resign");
  redraw(byId("resign"), giveUp, () => [giveUp]);
  byId("resign").toggleAttribute("data-aborts", state.mayAbort);
  byId("actions").classList.toggle("idle", !state.liveGame);
  byId("actions").toggleAttribute("hidden", state.mySeat === null);
  if (asking && !asking.holds()) {
    asking.close();
    asking = null;
  }
}
