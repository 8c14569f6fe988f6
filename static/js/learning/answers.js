import { poll, RequestFailure } from "../lib/requests.js";
import { startingUp } from "../lib/words.js";

/**
 * Waits for the engine, through any outage, of which `say` is told. Gives null once the answer is
 * not wanted, and rejects with a RequestFailure if none will come.
 * @param {string} question
 * @param {() => boolean} wanted
 * @param {(status: string) => void} say
 * @returns {Promise<any>}
 */
export async function answerTo(question, wanted, say) {
  const reply = await poll(`/analysis/answers/${question}/`, {
    wanted,
    firstMs: 120,
    onTrouble: () => say(stillTrying()),
    everyMs: 500,
    done: ({ answer, replaced, failed, starting }) => {
      say(starting ? startingUp() : thinking());
      return answer || replaced || failed;
    },
  });
  if (reply?.failed)
    throw new RequestFailure("broken", gettext("The computer failed on this position. Try again."));
  if (reply?.replaced)
    throw new RequestFailure(
      "gone",
      gettext("The computer was asked something else in another tab. Try again."),
    );
  return reply?.answer ?? null;
}

export const thinking = () => gettext("The computer is thinking…");

export const stillTrying = () => gettext("No answer from the server. Still trying…");

/** @param {number} chance */
export const percent = (chance) => `${Math.round(chance * 100)}%`;
