import { byId, redraw } from "../../lib/dom.js";
import { spendClick } from "../../lib/double-click.js";
import { Draft, showDraft } from "../../lib/draft.js";
import { asFailure, send } from "../../lib/requests.js";
import { recallInTab, rememberInTab } from "../../lib/storage.js";
import { toast } from "../../lib/toast.js";
import { addressOf } from "./walk.js";

/** @typedef {{chapter: string, node: number, fields: Record<string, string>}} Change */

const UNDO_KEY = `undo ${location.pathname}`;
const UNDO_STEPS = 100;

/** An editor's tools. Each change is sent at once, and leaves a change that would undo it. */
export class Editing {
  /** @type {Change[]} */
  #undoes = JSON.parse(recallInTab(UNDO_KEY) ?? "[]");
  /** @type {Map<string, Draft<string>>} */
  #comments = new Map();
  #field = byId("comment-field", HTMLTextAreaElement);
  /** @type {Draft<string> | null} */
  #shown = null;
  #shownAt = "";
  #walk;

  /**
   * @param {import("./walk.js").Walk} walk
   * @param {(step: () => unknown) => void} inTurn Runs it after the changes asked for before it.
   * @param {() => void} render
   */
  constructor(walk, inTurn, render) {
    this.#walk = walk;
    this.render = render;
    const buttons = { undo: this.#undo, promote: this.#promote, remove: this.#remove };
    for (const [id, step] of Object.entries(buttons)) {
      byId(id).onclick = () => {
        if (id === "remove") spendClick();
        inTurn(() => step.call(this));
      };
    }
    byId("accepted").onchange = () => {
      const value = byId("accepted", HTMLInputElement).checked ? "on" : "";
      inTurn(() => this.#send(this.#here({ action: "accept", value })));
    };
    byId("tools").onchange = render;
    // After a click, the arrow keys should step through the moves and not through the tools.
    byId("tools").onclick = ({ target, detail }) =>
      detail &&
      setTimeout(() => /** @type {HTMLElement} */ (byId("tools").querySelector(":focus") ?? target).blur());
    // To the comment that the field shows, even if the board has just been taken elsewhere.
    this.#field.oninput = () => this.#shown?.edit(this.#field.value);
    document.addEventListener("keydown", (event) => {
      const inText = event.target instanceof Element && event.target.closest("textarea, input:not([type])");
      if (event.key === "z" && (event.ctrlKey || event.metaKey) && !inText) byId("undo").click();
    });
  }

  get tool() {
    return byId("tools").querySelector(":checked")?.getAttribute("value") ?? "move";
  }

  /** @param {string} point */
  async add(point) {
    const answer = await this.#send(this.#here({ action: "add", point }));
    if (answer?.is_new) this.#keep(this.#here({ action: "take_back" }));
  }

  /** @param {string} point The same mark again takes it off. */
  async mark(point) {
    const { view } = this.#walk;
    if (!view) return;
    const action = this.tool === "label" ? "label" : "mark";
    const before = (action === "label" ? view.labels : view.marks)[point] ?? "";
    const typed = byId("label-text", HTMLInputElement).value.trim();
    const free = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].find((text) => !Object.values(view.labels).includes(text));
    const wanted = action === "mark" ? this.tool : typed || before || (free ?? "?");
    const value = wanted === before ? "" : wanted;
    const answer = await this.#send(this.#here({ action, point, value, before }));
    const stored = answer?.view[`${action}s`][point] ?? "";
    if (answer) this.#keep(this.#here({ action, point, value: before, before: stored }));
  }

  /** After a change by anyone, which may have brought their moves back. */
  retryLostComments() {
    for (const draft of this.#lost) draft.retry();
  }

  get #lost() {
    return [...this.#comments.values()].filter(({ refusal }) => refusal === "node_gone");
  }

  /** @param {boolean} isExercise */
  show(isExercise) {
    const { view, depth } = this.#walk;
    this.#showComment();
    byId("label-text").hidden = this.tool !== "label";
    byId("undo").toggleAttribute("disabled", this.#undoes.length === 0);
    for (const id of ["promote", "remove"]) byId(id).toggleAttribute("disabled", depth === 0);
    byId("accepted-choice").hidden = !isExercise || depth % 2 === 0;
    byId("accepted", HTMLInputElement).checked = view?.accepted ?? false;
  }

  #showComment() {
    const here = addressOf(this.#walk.chapter, this.#walk.node);
    if (here !== this.#shownAt) {
      // Someone else may have moved the board, and further typing must not land on another move.
      this.#field.blur();
      [this.#shown, this.#shownAt, this.#field.value] = [null, here, ""];
    }
    const comment = this.#comment;
    if (comment && !this.#shown) comment.retry();
    this.#shown = comment ?? this.#shown;
    this.#field.readOnly = !this.#shown;
    if (this.#shown) showDraft(this.#shown, this.#field, byId("comment-state"));
    const lost = this.#lost;
    byId("lost-comment").hidden = lost.length === 0;
    redraw(
      byId("lost-text"),
      lost.map(({ text }) => text),
      () => [lost.map(({ text }) => text).join("\n\n")],
    );
  }

  /**
   * All that is typed at one move, with nothing else in between, is undone together.
   * @param {NodeView} view
   * @param {string} from
   * @param {string} to
   */
  #keepComment({ chapter, node }, from, to) {
    const last = this.#undoes.at(-1);
    const goesOn = last?.chapter === chapter && last.node === node && last.fields.action === "comment";
    const value = goesOn && last.fields.before === from ? this.#undoes.pop()?.fields.value : from;
    if (value !== to)
      this.#keep({ chapter, node, fields: { action: "comment", value: value ?? "", before: to } });
  }

  get #comment() {
    const { view } = this.#walk;
    if (!view) return null;
    const address = addressOf(view.chapter, view.node);
    /** @param {NodeView} read */
    const stored = (read) => ({ text: read.comment, basis: read.comment });
    const draft =
      this.#comments.get(address) ??
      new Draft(address, stored(view), {
        save: async (value, before) => {
          this.#walk.note((await send(address, { fields: { action: "comment", value, before } })).view);
          this.#keepComment(view, before, value);
          return value;
        },
        readLatest: () => send(address).then(stored),
        onChange: this.render,
      });
    this.#comments.set(address, draft);
    draft.update(stored(view));
    return draft;
  }

  async #promote() {
    const answer = await this.#send(this.#here({ action: "promote" }));
    const ranks = JSON.stringify(answer?.ranks ?? {});
    if (answer) toast(gettext("This is now the main line."));
    if (ranks !== "{}") this.#keep(this.#here({ action: "demote", ranks }));
  }

  async #remove() {
    const restore = this.#here({ action: "restore" });
    const version = String(this.#walk.latest?.version);
    if (!(await this.#send(this.#here({ action: "remove", version })))) return;
    this.#keep(restore);
    toast(gettext("The move is deleted, with all that follows it. Undo brings it back."));
  }

  async #undo() {
    const change = this.#undoes.at(-1);
    // One that could not be sent stays, and one that was refused would be refused again.
    if (!change || (await this.#send(change)) === undefined) return;
    this.#undoes.pop();
    this.#keep();
  }

  /** @param {Record<string, string>} fields */
  #here(fields) {
    return { chapter: this.#walk.chapter, node: this.#walk.node, fields };
  }

  /** @param {Change[]} changes */
  #keep(...changes) {
    this.#undoes = [...this.#undoes, ...changes].slice(-UNDO_STEPS);
    rememberInTab(UNDO_KEY, JSON.stringify(this.#undoes));
    this.render();
  }

  /**
   * Gives null if it was refused, and undefined if the server could not be asked.
   * @param {Change} change
   */
  async #send({ chapter, node, fields }) {
    try {
      const answer = await send(addressOf(chapter, node), { fields });
      this.#walk.show(answer.view);
      return answer;
    } catch (error) {
      const { message, temporary } = asFailure(error);
      toast(message);
      if (temporary) return undefined;
      await this.#walk.reread();
      return null;
    }
  }
}
