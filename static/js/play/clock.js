import { element, redraw } from "../lib/dom.js";
import { clockFace, fill, slowClockFace } from "../lib/words.js";

const LOW_SECONDS = 20;

/**
 * @param {Element} node
 * @param {import("./state.js").TableState} state
 * @param {Colour} colour
 */
export function renderClock(node, state, colour) {
  const { table, shownGame: game } = state;
  const clocks = game?.[colour] === table?.seats[colour]?.username ? game?.clocks : null;
  const running = clocks?.running === colour;
  const seconds = running ? state.onClock(clocks[colour]) : (clocks?.[colour] ?? table?.clock?.initial ?? 0);
  const forMove = running && clocks.move !== null ? Math.ceil(state.onClock(clocks.move)) : null;
  const face = (table?.clock?.days ? slowClockFace : clockFace)(seconds);
  node.classList.toggle("unknown", !state.connected);
  node.parentElement?.classList.toggle("move-limit", forMove !== null);
  node.classList.toggle("low", seconds < LOW_SECONDS || (forMove !== null && forMove <= 5));
  redraw(node, [face, forMove], () => [
    face,
    ...(forMove === null
      ? []
      : [
          element(
            "small",
            { className: "in-full" },
            fill(gettext("{seconds} s to move"), { seconds: forMove }),
          ),
          element("small", { className: "in-brief" }, fill(gettext("{seconds} s"), { seconds: forMove })),
        ]),
  ]);
}
