import { avatar, byId, element, profileLink } from "../lib/dom.js";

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
  byId("online").replaceChildren(
    ...players.map((player) =>
      element(
        "li",
        {},
        avatar(player),
        profileLink(player.username),
        element("span", { className: `hint ${player.status}` }, statuses[player.status]),
      ),
    ),
  );
}
