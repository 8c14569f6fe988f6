import { byId, disc, element, embedded } from "../lib/dom.js";
import { fill } from "../lib/words.js";
import { board } from "./position.js";
import { Solving, showButtons } from "./solving.js";

/** @type {(import("./solving.js").Task & {title: string, solved: boolean})[]} */
const tasks = embedded("tasks");
const buttons = tasks.map((_, index) => element("button", { onclick: () => open(index) }, `${index + 1}`));
const unsolved = () => tasks.flatMap(({ solved }, index) => (solved ? [] : [index]));
let current = 0;

const solving = new Solving(board, (verdict) => {
  const task = tasks[current];
  const solved = verdict === "solved";
  const failed = verdict === "wrong" || verdict === "slower" || verdict === "unknown";
  const choosing = !task.colour && !solved;
  task.solved ||= solved;
  showButtons({
    next: solved,
    again: failed && !choosing,
    "take-black": choosing,
    "take-white": choosing,
    hint: !solved && !choosing,
  });
  byId("again").classList.toggle("primary", failed);
  buttons.forEach((button, index) => {
    const name = tasks[index].solved ? gettext("Exercise {number}, solved") : gettext("Exercise {number}");
    button.className = tasks[index].solved ? "solved" : "";
    button.setAttribute("aria-label", fill(name, { number: index + 1 }));
    button.setAttribute("aria-current", String(index === current));
  });
});

/** @param {number} index */
function open(index) {
  current = index;
  const task = tasks[index];
  byId("task-title").replaceChildren(...(task.colour ? [disc(task.colour)] : []), task.title);
  solving.set({ ...task, url: `${location.pathname}${index + 1}/`, setUp: true });
}

byId("next").onclick = () => {
  const left = unsolved();
  const next = left.find((index) => index > current) ?? left[0];
  if (next !== undefined) open(next);
  else if (repeating && current + 1 < tasks.length) open(current + 1);
  else byId("lesson-done", HTMLDialogElement).showModal();
};
byId("again").onclick = () => solving.retry();
byId("hint").onclick = () => solving.hint();
for (const colour of ["black", "white"]) byId(`take-${colour}`).onclick = () => solving.play(colour);
byId("exercises").append(...buttons.map((button) => element("li", {}, button)));

const repeating = unsolved().length === 0;
open(unsolved()[0] ?? 0);
// On a phone the lesson's text is below the first screen, and would go unread.
const textIsHidden = byId("lesson-text").getBoundingClientRect().bottom > innerHeight;
if (textIsHidden && unsolved().length === tasks.length) byId("lesson-begins", HTMLDialogElement).showModal();
