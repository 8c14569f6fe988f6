import { Explained } from "../board/explained.js";
import { byId } from "../lib/dom.js";
import { ask } from "../lib/question.js";
import { asFailure, request, send } from "../lib/requests.js";

const ADDRESS = `/tables/${byId("board").dataset.table}/coach/`;

/** Against the computer: asks on each turn whether there is a threat to point out. */
export class Coach {
  #muted = false;
  /** The turn last asked about. */
  #asked = -1;

  /**
   * @param {import("./state.js").TableState} state
   * @param {() => void} onChange
   */
  constructor(state, onChange) {
    this.state = state;
    this.onChange = onChange;
    byId("coach").onclick = () => {
      const game = state.liveGame;
      if (!game) return;
      this.#muted = game.coached && !this.#muted;
      this.#asked = -1;
      state.warning = null;
      if (game.coached) return;
      const run = () => request(ADDRESS, { game: game.id });
      ask({
        text: gettext("Turn the coach on?"),
        detail: gettext(
          "It points out threats before you move. This game will not count in your results or on the ladder.",
        ),
        cancel: gettext("Not now"),
        answers: [{ label: gettext("Turn it on"), run, primary: true }],
      });
    };
  }

  update() {
    const { state } = this;
    const game = state.liveGame;
    const on = Boolean(game?.coached) && !this.#muted;
    byId("coach").setAttribute("aria-pressed", String(on));
    if (!game || !on || !state.myTurn || !state.connected || this.#asked === game.turn_id) return;
    this.#asked = game.turn_id;
    this.#fetch(game.turn_id);
  }

  /** @param {number} turn */
  async #fetch(turn) {
    let warning;
    try {
      const { turn_id: told, explanation } = await send(`${ADDRESS}?turn=${turn}`);
      if (told !== turn) return;
      warning = explanation ? new Explained(explanation) : Explained.saying(gettext("No direct threat."));
    } catch (error) {
      // Silence would pass for "no threat".
      warning = Explained.saying(asFailure(error).message);
    }
    if (this.#muted || this.state.liveGame?.turn_id !== turn) return;
    this.state.warning = warning;
    this.onChange();
  }
}
