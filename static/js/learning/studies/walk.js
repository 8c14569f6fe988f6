import { asFailure, RequestFailure, send } from "../../lib/requests.js";
import { toast } from "../../lib/toast.js";

/**
 * @param {string} chapter
 * @param {number} node
 */
export const addressOf = (chapter, node) => `${location.pathname}chapters/${chapter}/${node}/`;

/** The reader's place in a chapter. The tree is read a node at a time. It touches no DOM. */
export class Walk {
  chapter = "";
  node = 0;
  /** The line that the reader is on, to its end, so that stepping back and on stays in it. @type {StudyStep[]} */
  trail = [];
  /** The latest that was read of this chapter, for what all its nodes share. @type {NodeView | null} */
  latest = null;
  /** Whether what follows the reader's place is kept from them. */
  blind = false;
  /** By node, all of `latest`'s version. @type {Map<number, NodeView>} */
  #views = new Map();
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** Null while it is being read. */
  get view() {
    return this.#views.get(this.node) ?? null;
  }

  get depth() {
    return this.trail.findIndex(({ node }) => node === this.node) + 1;
  }

  get moves() {
    return this.trail.slice(0, this.depth).map(({ move }) => move);
  }

  /**
   * @param {string} chapter
   * @param {number} node
   */
  async open(chapter, node) {
    this.#enter(chapter);
    this.node = node;
    if (this.view) return this.show(this.view);
    if (!node || this.depth) this.#onChange();
    if (!(this.blind && node)) await this.reread();
  }

  async reread() {
    const { chapter, node } = this;
    const answer = await send(addressOf(chapter, node)).catch(asFailure);
    if (chapter !== this.chapter || node !== this.node) return;
    if (!(answer instanceof RequestFailure)) return this.note(answer);
    if (!node || answer.kind !== "refused") return toast(answer.message);
    // Someone has deleted it, so the reader falls back along their line.
    this.node = this.trail[this.depth - 2]?.node ?? 0;
    await this.reread();
  }

  /** @param {NodeView} view Goes there. */
  show(view) {
    this.#enter(view.chapter);
    this.node = view.node;
    this.note(view);
  }

  /** @param {NodeView} view Of any node. It may have come late. */
  note(view) {
    if (view.chapter !== this.chapter) return;
    if (view.version < (this.latest?.version ?? 0)) return void (this.view ?? this.reread());
    const changed = view.version !== this.latest?.version;
    if (changed) this.#views.clear();
    this.latest = view;
    this.#views.set(view.node, view);
    if (view.node !== this.node) return void (changed && this.reread());
    if (changed || (view.node && !this.depth)) this.trail = [...view.path, ...(this.blind ? [] : view.line)];
    this.#onChange();
    if (!this.blind) this.#readAhead();
  }

  /** Begins the chapter afresh, as when it becomes an exercise or ceases to be one. */
  forget() {
    this.chapter = "";
  }

  /** @param {string} chapter */
  #enter(chapter) {
    if (chapter === this.chapter) return;
    [this.chapter, this.trail, this.latest] = [chapter, [], null];
    this.#views.clear();
  }

  async #readAhead() {
    const next = this.trail[this.depth];
    if (!next || this.#views.has(next.node)) return;
    const view = await send(addressOf(this.chapter, next.node)).catch(asFailure);
    if (view.chapter === this.chapter && view.version === this.latest?.version)
      this.#views.set(view.node, view);
  }
}
