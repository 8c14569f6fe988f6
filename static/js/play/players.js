import { avatar, byId, disc, element, redraw } from "../lib/dom.js";
import { spendClick } from "../lib/double-click.js";
import { isMember, loginUrl } from "../lib/site.js";
import { clockFace, fill, profileLink, slowClockFace, words } from "../lib/words.js";
import { mayGiveUpSeat, seatKnown } from "../lobby/other-seat.js";
import { wantSeat } from "../lobby/wanted-seat.js";
import { COLOURS, policy } from "./state.js";

const LOW_SECONDS = 20;
const FACES = new URL("../../faces/", import.meta.url);

/**
 * @param {import("./state.js").TableState} state
 * @param {Send} send
 */
export function renderPlayers(state, send) {
  const { table, liveGame } = state;
  if (!table) return;
  // A slow game carries no time over, so a finished one has none to show.
  const timed = table.clock && !(table.clock.days && state.game?.result);
  for (const colour of COLOURS) {
    const card = byId(`seat-${colour}`);
    const seat = table.seats[colour];
    const note = seat ? noteOn(seat, liveGame, colour) : "";
    const rating = seat ? ratingOf(seat, state, colour) : "";
    card.classList.toggle("computer", seat?.kind === "computer");
    card.classList.toggle("to-act", liveGame?.colour_to_act === colour);
    card.classList.toggle("timed", Boolean(seat && timed));
    card.classList.toggle("free", !seat);
    const level = seat?.kind === "computer" ? table.computer_level : null;
    const alias = table.one_screen
      ? sharerName(state.shownGame, colour)
      : (words.opponents[level ?? ""] ?? "");
    redraw(card, [seat, note, rating, alias, timed], () => [
      seat
        ? avatar(level === null ? seat : { ...seat, avatar: `${FACES}${level}.svg` })
        : element("span", { className: "avatar vacant" }),
      element(
        "div",
        { className: "who" },
        seat && !alias
          ? profileLink(seat.username)
          : element("span", {}, seat ? alias : gettext("Free seat")),
        element(
          "span",
          { className: "hint" },
          disc(colour),
          [seat?.bot && gettext("Bot"), rating || words.colours[colour], note].filter(Boolean).join(" · "),
        ),
      ),
      ...(seat ? [] : [sitButton(state, colour, send)]),
      ...(seat && timed ? [element("div", { className: "clock", role: "timer" })] : []),
    ]);
    const clock = card.querySelector(".clock");
    if (clock) renderClock(clock, state, colour);
  }
}

/**
 * Two people on one screen have one account, and a swap may change their colours.
 * @param {GameMessage | null} game
 * @param {Colour} colour
 */
function sharerName(game, colour) {
  return colour === (game?.opener ?? "black") ? gettext("First player") : gettext("Second player");
}

/**
 * @param {Seat} seat
 * @param {import("./state.js").TableState} state
 * @param {Colour} colour
 */
function ratingOf({ username, rating, kind }, { table, shownGame: game }, colour) {
  if (kind === "computer") return fill(gettext("Level {level}"), { level: table?.computer_level ?? 1 });
  if (!rating) return table?.rated ? gettext("New player") : "";
  const change = game?.[colour] === username ? game.rating_changes?.[colour].change : undefined;
  const shown = `${rating.rating}${rating.provisional ? "?" : ""}`;
  return change === undefined ? shown : `${shown} (${change < 0 ? "−" : "+"}${Math.abs(change)})`;
}

/**
 * @param {Seat} seat
 * @param {GameMessage | null} game The one in progress.
 * @param {Colour} colour
 */
function noteOn(seat, game, colour) {
  if (!policy.needs_presence) return game?.vacations?.[colour] ? gettext("On vacation") : "";
  if (!seat.connected) return gettext("Away");
  return seat.ready && !game ? gettext("Ready") : "";
}

/**
 * @param {Colour} seat
 * @param {Send} send
 * @param {boolean} keepsOrAgreed The user keeps any other seat, or has agreed to give it up.
 */
export async function sit(seat, send, keepsOrAgreed) {
  const request = () => send({ type: "sit", seat });
  if (keepsOrAgreed) return request();
  await seatKnown;
  mayGiveUpSeat(request);
}

/**
 * @param {import("./state.js").TableState} state
 * @param {Colour} colour
 * @param {Send} send
 */
function sitButton(state, colour, send) {
  const ariaLabel = colour === "black" ? gettext("Sit as black") : gettext("Sit as white");
  const onclick = () => {
    const { table, me } = state;
    if (!table) return;
    spendClick();
    if (isMember || (me && policy.guests_may_sit)) return sit(colour, send, !policy.exclusive_seat);
    wantSeat(table.id, colour);
    const asGuest = document.forms.namedItem("guest-form");
    const why = table.rated ? "rated" : table.private ? "invite" : "table";
    return asGuest ? asGuest.submit() : location.assign(`${loginUrl()}&why=${why}`);
  };
  return element("button", { className: "button primary small", ariaLabel, onclick }, gettext("Sit"));
}

/**
 * @param {Element} node
 * @param {import("./state.js").TableState} state
 * @param {Colour} colour
 */
function renderClock(node, state, colour) {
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
