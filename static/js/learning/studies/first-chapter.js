import { byId } from "../../lib/dom.js";
import { asFailure, send } from "../../lib/requests.js";
import { connect } from "../../lib/socket.js";

/** @param {string} [query] For the study's socket. */
export function reloadAtFirstChapter(query = "") {
  connect(`/ws/studies/${byId("no-chapters").dataset.study}/${query}`, {
    async onMessage(message) {
      if (message.type !== "study") return;
      const latest = await send(`${location.pathname}contents/`).catch(asFailure);
      if (latest.chapters?.length) location.reload();
    },
  });
}
