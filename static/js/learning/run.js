import { byId, disc, element, embedded, redraw } from "../lib/dom.js";
import { pause, request } from "../lib/requests.js";
import { fill, minutesAndSeconds } from "../lib/words.js";
import { board } from "./position.js";
import { Solving, showButtons } from "./solving.js";

/** @typedef {{best: number, lives: number, seconds: number, task: any, played: {id: string, solved: boolean}[]}} Run */

const STATE = "/puzzles/run/state/";
// Long enough to see what the move did.
const SOLVED_MS = 450;
const WRONG_MS = 1300;

/** @type {Run} */
let run = embedded("run");
let endsAt = 0;

const solving = new Solving(
  board,
  async (verdict, reply) => {
    if (!reply || (verdict !== "solved" && verdict !== "wrong")) return;
    take(reply.run);
    solving.freeze();
    await pause(verdict === "solved" ? SOLVED_MS : WRONG_MS);
    if (run === reply.run) showTask();
  },
  catchUp,
);

/** After a lost answer, a move in another tab, or the end of the time. */
async function catchUp() {
  take((await request(STATE)) ?? run);
  showTask();
}

/** @param {Run} latest */
function take(latest) {
  if (latest !== run || !endsAt) endsAt = performance.now() + 1000 * latest.seconds;
  run = latest;
  const solved = run.played.filter((puzzle) => puzzle.solved).length;
  byId("run-solved").textContent = fill(gettext("Solved: {count}"), { count: solved });
  byId("run-lives").textContent = fill(gettext("Lives: {count}"), { count: run.lives });
}

function showTask() {
  const { task, played, best } = run;
  showButtons({ "start-run": !task });
  byId("run-puzzles").replaceChildren(...(task ? [] : played.map(linkTo)));
  if (task) {
    byId("task-title").replaceChildren(disc(task.colour), task.title);
    return solving.set({ ...task, url: `/puzzles/${task.id}/run/`, say: task.rule });
  }
  byId("task-title").replaceChildren(gettext("Timed run"));
  const count = played.filter((puzzle) => puzzle.solved).length;
  const rules = gettext("Solve as many as you can in three minutes. Three wrong moves end the run.");
  if (!played.length) return solving.tell(gettext("Ready?"), rules);
  byId("start-run").textContent = gettext("Another run");
  const score = fill(gettext("You solved {count}. Your best is {best}."), { count, best });
  solving.tell(gettext("The run is over"), score);
}

/**
 * @param {{id: string, solved: boolean}} puzzle
 * @param {number} index
 */
function linkTo({ id, solved }, index) {
  const sentence = solved ? gettext("Puzzle {number}, solved") : gettext("Puzzle {number}, failed");
  const ariaLabel = fill(sentence, { number: index + 1 });
  const link = { href: `/puzzles/${id}/`, className: solved ? "solved" : "failed", ariaLabel };
  return element("li", {}, element("a", link, solved ? "✓" : "✗"));
}

function tick() {
  const left = run.task ? Math.max(0, Math.ceil((endsAt - performance.now()) / 1000)) : null;
  const face = left === null ? "" : minutesAndSeconds(left);
  redraw(byId("run-clock"), face, () => [face]);
  if (left !== 0) return;
  run = { ...run, task: null };
  catchUp();
}

byId("start-run").onclick = async () => {
  take((await request(STATE, {})) ?? run);
  showTask();
};
take(run);
showTask();
tick();
setInterval(tick, 200);
