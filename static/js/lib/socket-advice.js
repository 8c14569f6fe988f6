import { byId, element } from "./dom.js";

/** @type {Set<string>} */
const blockedPaths = new Set();
const banner = element("p", { id: "socket-advice", className: "banner error", role: "alert" });

/**
 * Tells the user what to try, for as long as pages load but one of their sockets does not open.
 * @param {string} path
 * @param {boolean} blocked
 */
export function adviseOnSocket(path, blocked) {
  if (blocked) blockedPaths.add(path);
  else blockedPaths.delete(path);
  if (!blockedPaths.size) return banner.remove();
  if (banner.isConnected) return;
  const advice = [
    gettext("Pages load, but the live connection that games need does not open."),
    location.protocol === "https:" &&
      gettext(
        "If your browser warned about the certificate, as an iPhone does, ask the host to start the site without --tls.",
      ),
    gettext("A proxy or VPN may be blocking WebSockets: turn it off, or try another network or browser."),
  ];
  banner.textContent = advice.filter(Boolean).join(" ");
  byId("content").before(banner);
}
