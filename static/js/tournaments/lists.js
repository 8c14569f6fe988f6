// The standings, pairings, boards and podium, for the event's page and the projector alike.

import { BoardView } from "../board/view.js";
import { element, embedded, redraw } from "../lib/dom.js";
import { me } from "../lib/site.js";
import { fill, shownName } from "../lib/words.js";

/**
 * @type {{
 *   id: string,
 *   size: number,
 *   tiebreaks: string[],
 *   words: Record<"tiebreaks" | "results" | "announcements" | "statuses", Record<string, string>>,
 *   messages: [ProgressMessage, TournamentMessage],
 * }}
 */
export const event = embedded("tournament");

/** @param {string | null} username */
const name = (username) => element("bdi", {}, username ? shownName(username) : "");

/**
 * @param {HTMLElement} body
 * @param {StandingRow[]} rows
 * @param {boolean} ranked Before the first round there is only a list of names.
 * @param {string[]} missing
 */
export function drawStandings(body, rows, ranked, missing) {
  body.parentElement?.querySelector("thead")?.toggleAttribute("hidden", !ranked);
  redraw(body, [rows, ranked, missing], () =>
    rows.map(({ rank, username, points, tiebreaks, status, streak }, index) => {
      const href = `/tournaments/${event.id}/players/${encodeURIComponent(username)}/`;
      const mark = missing.includes(username) ? gettext("Not here") : streak ? "×2" : "";
      const note = status === "active" ? mark : event.words.statuses[status];
      return element(
        "tr",
        { className: username === me ? "mine" : "" },
        element("td", {}, String(ranked ? rank : index + 1)),
        element(
          "th",
          { scope: "row" },
          element("a", { href }, name(username)),
          element("span", { className: "hint" }, note),
        ),
        ranked && element("td", {}, String(points)),
        ...(ranked ? event.tiebreaks.map((key) => element("td", {}, String(tiebreaks[key]))) : []),
      );
    }),
  );
}

/**
 * @param {HTMLElement} list
 * @param {PairingRow[]} rows
 * @param {boolean} numbered An arena's boards have no lasting numbers.
 * @param {string[]} missing
 */
export function drawPairings(list, rows, numbered, missing) {
  redraw(list, [rows, missing], () =>
    rows.map(({ board, opener, second, table, result, corrected }) => {
      const bothCame = table && !missing.includes(opener) && !missing.includes(second ?? "");
      const score = result ? event.words.results[result] : bothCame ? gettext("Playing") : gettext("Waiting");
      const cells = [
        element("span", { className: "hint" }, numbered ? String(board) : ""),
        name(opener),
        element("span", { className: result ? "score" : "score live" }, corrected ? `${score}*` : score),
        name(second),
      ];
      return element(
        "li",
        { className: opener === me || second === me ? "mine" : "" },
        table ? element("a", { href: `/tables/${table}/` }, ...cells) : element("div", {}, ...cells),
      );
    }),
  );
}

/** @type {Map<string, BoardView>} */
const views = new Map();

/**
 * @param {HTMLElement} list
 * @param {PairingRow[]} rows
 * @param {BoardsMessage["moves"]} moves
 * @param {number} most
 */
export function drawBoards(list, rows, moves, most) {
  const known = rows.filter(({ game }) => game && game in moves);
  const liveFirst = [...known.filter(({ result }) => !result), ...known.filter(({ result }) => result)];
  const shown = known.filter((row) => liveFirst.indexOf(row) < most);
  redraw(
    list,
    shown.map(({ game }) => game),
    () => {
      views.clear();
      return shown.map(({ game, table, opener, second }) => {
        const host = element("span", { className: "thumbnail" });
        views.set(game ?? "", new BoardView(host, event.size, { small: true }));
        const players = element("bdi", {}, `${shownName(opener)} – ${shownName(second ?? "")}`);
        return element("li", {}, element("a", { href: `/tables/${table}/` }, host, players));
      });
    },
  );
  for (const [game, view] of views) view.draw({ moves: moves[game] ?? [] });
}

/**
 * @param {HTMLElement} list
 * @param {StandingRow[]} rows Empty until the end.
 */
export function drawPodium(list, rows) {
  // Those who share third place all stand on it, as far as there is room.
  const top = rows.filter(({ rank }) => rank <= 3).slice(0, 5);
  redraw(list, top, () =>
    top.map(({ rank, username, points }) =>
      element(
        "li",
        {},
        element("strong", {}, name(username)),
        element("span", {}, fill(gettext("{points} pt"), { points })),
        element("span", { className: `step rank-${rank}` }, String(rank)),
      ),
    ),
  );
}

/** @param {AnnouncementRow} row */
export function asSentence({ kind, by, about, opener, second, round, value }) {
  const names = Object.entries({ by, about, opener, second }).map(([key, who]) => [
    key,
    shownName(who ?? ""),
  ]);
  const values = { ...Object.fromEntries(names), round, value: event.words.results[value] ?? value };
  return fill(event.words.announcements[kind], values);
}
