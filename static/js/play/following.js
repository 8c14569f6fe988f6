import { asFailure, request, send } from "../lib/requests.js";
import { isMember } from "../lib/site.js";
import { toast } from "../lib/toast.js";
import { naming } from "../lib/words.js";

/** By name. Until the server has said otherwise, nothing is offered. @type {Map<string, boolean>} */
const offered = new Map();

/**
 * After a game, a button to follow the opponent.
 * @param {import("./state.js").TableState} state
 * @returns {import("./prompt.js").Choice[]}
 */
export function followChoice({ lastOpponent }) {
  if (!isMember || lastOpponent?.kind !== "member") return [];
  const name = lastOpponent.username;
  const address = `/players/${encodeURIComponent(name)}/following/`;
  if (!offered.has(name)) {
    offered.set(name, false);
    send(address).then(({ followed }) => offered.set(name, !followed), asFailure);
  }
  const run = async () => {
    if (!(await request(address, {}))) return;
    offered.set(name, false);
    toast(naming(gettext("You now follow {name}."), name));
  };
  return offered.get(name) ? [{ label: gettext("Follow"), run }] : [];
}
