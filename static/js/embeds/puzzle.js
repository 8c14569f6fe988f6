import { BoardView } from "../board/view.js";
import { adviceFor, Solving, showButtons } from "../learning/solving.js";
import { byId, embedded } from "../lib/dom.js";
import { request } from "../lib/requests.js";

const host = byId("board");
const puzzle = embedded("task");
const task = { ...puzzle, url: `/embed/puzzles/${puzzle.id}/`, say: adviceFor(puzzle.goal) };
let over = false;

const solving = new Solving(new BoardView(host, Number(host.dataset.size)), (verdict) => {
  over = verdict === "solved" || verdict === "shown";
  const failed = !over && verdict !== "open" && verdict !== "right";
  showButtons({ again: failed || over, hint: !over && !failed, "give-up": !over });
});

/** A frame has no cookie to tell its time zone by, so on another date it asks again with that. */
function keepToReadersDate() {
  const address = new URL(location.href);
  if (address.searchParams.has("timezone") || Number(host.dataset.day) === new Date().getDate()) return;
  address.searchParams.set("timezone", Intl.DateTimeFormat().resolvedOptions().timeZone);
  location.replace(address);
}

byId("again").onclick = () => (over ? solving.set(task) : solving.retry());
byId("hint").onclick = () => solving.hint();
byId("give-up").onclick = async () => {
  const solution = await request(`${task.url}solution/`, {});
  if (solution) solving.tell(gettext("The answer"), solution.explanation);
};
keepToReadersDate();
solving.set(task);
