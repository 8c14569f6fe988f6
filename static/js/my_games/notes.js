import { byId } from "../lib/dom.js";
import { Draft, showDraft } from "../lib/draft.js";
import { send } from "../lib/requests.js";

/**
 * @typedef {{notes: string, notes_version: number}} Notes
 * @param {Notes} stored
 * @param {() => Promise<Notes>} readLatest
 */
export function keepNotes(stored, readLatest) {
  const field = byId("notes", HTMLTextAreaElement);
  /** @param {Notes} notes */
  const asStored = (notes) => ({ text: notes.notes, basis: notes.notes_version });
  const show = () => showDraft(draft, field, byId("notes-state"));
  /** @type {Draft<number>} */
  const draft = new Draft(location.pathname, asStored(stored), {
    async save(notes, version) {
      const fields = { notes, version: String(version) };
      return (await send(`${location.pathname}notes/`, { fields })).notes_version;
    },
    readLatest: () => readLatest().then(asStored),
    onChange: show,
  });
  field.addEventListener("input", () => draft.edit(field.value));
  show();
}
