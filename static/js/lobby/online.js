import { avatar, byId, element } from "../lib/dom.js";
import { isMember, me } from "../lib/site.js";
import { fill, profileLink, shownName } from "../lib/words.js";

/** Rows are kept between updates, so that a click on one is not lost. @type {Map<string, HTMLElement>} */
const rows = new Map();

/**
 * @param {number} count
 * @param {OnlinePlayer[]} players
 */
export function showOnline(count, players) {
  const statuses = {
    idle: gettext("Idle"),
    ready: gettext("Ready"),
    playing: gettext("Playing"),
    watching: gettext("Watching"),
  };
  byId("online-count").textContent = String(count);
  for (const [name, row] of rows) {
    if (players.some((player) => player.username === name)) continue;
    row.remove();
    rows.delete(name);
  }
  for (const player of players) {
    const row = rows.get(player.username) ?? addRow(player);
    row.className = player.status;
    // Someone who is in a game can still be sent a slow challenge.
    row.querySelector("button")?.toggleAttribute("data-slow", player.status === "playing");
    row
      .querySelector(".hint")
      ?.replaceChildren([player.bot && gettext("Bot"), statuses[player.status]].filter(Boolean).join(" · "));
  }
}

/** @param {OnlinePlayer} player */
function addRow(player) {
  const name = player.username;
  const row = element(
    "li",
    {},
    avatar(player),
    element("div", {}, profileLink(name), element("span", { className: "hint" })),
  );
  if (isMember && name !== me) {
    const ariaLabel = fill(gettext("Challenge {name}"), { name: shownName(name) });
    const button = element("button", { className: "button small", ariaLabel }, gettext("Challenge"));
    button.dataset.challenge = name;
    row.append(button);
  }
  rows.set(name, row);
  byId("online").append(row);
  return row;
}
