// Saves a game's notes as they are typed. What is not saved yet survives a reload.

import { byId } from "../lib/dom.js";
import { asFailure, send } from "../lib/requests.js";
import { me } from "../lib/site.js";
import { recall, remember } from "../lib/storage.js";

const PAUSE_MS = 700;
const RETRY_MS = 4000;

/**
 * @param {string} saved
 * @param {number} version
 * @param {() => Promise<{notes: string, notes_version: number}>} readLatest
 */
export function keepNotes(saved, version, readLatest) {
  const [field, status] = [byId("notes", HTMLTextAreaElement), byId("notes-state")];
  const key = `notes ${location.pathname} ${me}`;
  /** @type {{notes: string, version: number} | null} */
  const draft = JSON.parse(recall(key) || "null");
  let basis = draft?.version ?? version;
  let saving = Promise.resolve();
  let timer = 0;

  /** @param {number} ms */
  function saveIn(ms) {
    remember(key, JSON.stringify({ notes: field.value, version: basis }));
    clearTimeout(timer);
    timer = setTimeout(() => {
      saving = saving.then(save).catch(report);
    }, ms);
  }

  async function save() {
    const notes = field.value;
    try {
      const fields = { notes, version: String(basis) };
      basis = (await send(`${location.pathname}notes/`, { fields })).notes_version;
    } catch (error) {
      if (asFailure(error).code !== "notes_changed") throw error;
      return keepBoth(await readLatest());
    }
    if (field.value !== notes) return saveIn(PAUSE_MS);
    remember(key, "");
    status.textContent = gettext("Saved");
  }

  /** @param {{notes: string, notes_version: number}} other What another tab has saved meanwhile. */
  function keepBoth(other) {
    if (!field.value.includes(other.notes)) field.value = `${other.notes}\n\n${field.value}`;
    basis = other.notes_version;
    saveIn(0);
  }

  /** @param {unknown} error */
  function report(error) {
    const { message, temporary } = asFailure(error);
    status.textContent = message;
    if (temporary) saveIn(RETRY_MS);
  }

  field.value = draft?.notes ?? saved;
  if (draft) saveIn(0);
  field.addEventListener("input", () => {
    status.textContent = "…";
    saveIn(PAUSE_MS);
  });
}
