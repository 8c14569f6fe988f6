import { BoardView } from "../board/view.js";
import { avatar, byId, disc, element, redraw } from "../lib/dom.js";
import { me } from "../lib/site.js";
import { describe, shownName } from "../lib/words.js";
import { wantSeat } from "./wanted-seat.js";

/** One table in the lobby: a small live board between two seats. */
class Tile {
  /** @param {TableSummary} table */
  constructor(table) {
    this.href = `/tables/${table.id}/`;
    this.seats = { black: element("div"), white: element("div") };
    this.link = element("a", { href: this.href });
    const frame = element("a", { href: this.href, tabIndex: -1, ariaHidden: "true" });
    this.board = new BoardView(frame, table.size, { small: true });
    const terms = element(
      "p",
      { className: "tile-terms hint" },
      element("span", {}, describe(table)),
      this.link,
    );
    this.node = element("li", { className: "tile card" }, this.seats.black, frame, this.seats.white, terms);
  }

  /** @param {TableSummary} table */
  show(table) {
    this.board.draw({ moves: table.moves });
    this.node.classList.toggle("unused", !table.seats.black && !table.seats.white);
    const own = Object.values(table.seats).some((seat) => seat?.username === me);
    this.link.textContent = table.playing && !own ? gettext("Watch") : gettext("Open");
    for (const colour of /** @type {Colour[]} */ (["black", "white"])) {
      const seat = table.seats[colour];
      redraw(this.seats[colour], seat, () => [
        seat ? taken(seat, colour, table) : this.#vacant(table.id, colour),
      ]);
    }
  }

  /**
   * @param {string} id
   * @param {Colour} colour
   */
  #vacant(id, colour) {
    const ariaLabel = colour === "black" ? gettext("Sit as black") : gettext("Sit as white");
    const onclick = () => {
      if (me) wantSeat(id, colour);
    };
    return element(
      "a",
      { className: "tile-seat", href: this.href, ariaLabel, onclick },
      element("span", { className: "avatar vacant" }, "+"),
      element("span", {}, disc(colour), gettext("Sit")),
    );
  }
}

/**
 * @param {Seat} seat
 * @param {Colour} colour
 * @param {TableSummary} table
 */
function taken(seat, colour, { clock }) {
  return element(
    "div",
    { className: seat.connected || clock?.days ? "tile-seat" : "tile-seat away" },
    avatar(seat),
    element("span", {}, disc(colour), shownName(seat.username)),
  );
}

/** @type {Map<string, Tile>} */
const tiles = new Map();
const list = byId("tables");
let pointedAt = false;

list.addEventListener("pointerenter", () => {
  pointedAt = true;
});
list.addEventListener("pointerleave", ({ pointerType }) => {
  pointedAt = false;
  // A finger leaves before its click, which must not land on a table that has just moved there.
  if (pointerType === "mouse") putEmptyTablesLast();
});

function putEmptyTablesLast() {
  for (const used of list.querySelectorAll(".unused ~ :not(.unused)"))
    list.querySelector(".unused")?.before(used);
}

/**
 * @param {string[]} order
 * @param {TableSummary[]} changed
 */
export function showTables(order, changed) {
  for (const table of changed) {
    const tile = tiles.get(table.id) ?? new Tile(table);
    tiles.set(table.id, tile);
    tile.show(table);
  }
  for (const [id, tile] of tiles) {
    if (order.includes(id)) continue;
    tile.node.remove();
    tiles.delete(id);
  }
  // New tables go last and the others stay put, so that no seat slides under a pointer.
  for (const id of order) {
    const node = tiles.get(id)?.node;
    if (node && !node.isConnected) list.append(node);
  }
  if (!pointedAt) putEmptyTablesLast();
  byId("no-tables").hidden = order.length > 0;
}
