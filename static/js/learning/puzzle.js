import { offerEmbedCode } from "../embeds/code.js";
import { byId, embedded } from "../lib/dom.js";
import { request } from "../lib/requests.js";
import { share } from "../lib/share.js";
import { board, linkTo } from "./position.js";
import { adviceFor, Solving, showButtons } from "./solving.js";

/** @typedef {{rating: number, streak: number}} Standing */

const puzzle = embedded("task");
const task = {
  ...puzzle,
  url: `/puzzles/${puzzle.id}/`,
  say: adviceFor(puzzle.goal),
};
let over = false;

const solving = new Solving(board, (verdict, reply) => {
  over = verdict === "solved" || verdict === "shown";
  const failed = !over && verdict !== "open" && verdict !== "right";
  showButtons({ again: failed || verdict === "shown", hint: !over && !failed, "give-up": !over, next: true });
  byId("again").classList.toggle("primary", failed);
  byId("next").classList.toggle("primary", over);
  if (over) byId("afterwards").hidden = false;
  if (reply?.standing) showStanding(reply.standing);
});

/** @param {Standing} standing */
function showStanding({ rating, streak }) {
  const change = rating - Number.parseInt(byId("own-rating").textContent ?? "", 10);
  const moved = change ? ` (${change < 0 ? "−" : "+"}${Math.abs(change)})` : "";
  byId("own-rating").textContent = `${rating}${moved}`;
  document.getElementById("streak")?.replaceChildren(String(streak));
}

byId("again").onclick = () => (over ? solving.set(task) : solving.retry());
byId("hint").onclick = () => solving.hint();
byId("give-up").onclick = async () => {
  const solution = await request(`${task.url}solution/`, {});
  if (!solution) return;
  solving.tell(gettext("The answer"), solution.explanation);
  showStanding(solution.standing);
};
byId("share").onclick = () => share(board.size, task.start.moves, task.url);
offerEmbedCode();
linkTo(task.start.moves);
solving.set(task);
