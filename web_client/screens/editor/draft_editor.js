/** A draft being edited: its history, the tool in hand and the stroke under way. No DOM. */
import { Element as E } from '../../games/caves/numbers.js';
import { holds } from './draft.js';
import { TOOLS, erase } from './tools.js';

/** @import { Draft, Point } from './draft.js' */
/** @import { Box } from './shapes.js' */
/** @import { Brush, Stroke } from './tools.js' */

/** @typedef {keyof typeof TOOLS | 'pan'} ToolName */

export const MAX_UNDO = 200;

/** Fires `edit` when `draft` has changed, and `change` when anything has. */
export class DraftEditor extends EventTarget {
  /** @type {ToolName} */
  tool = 'pencil';
  /** @type {Brush} */
  brush = { element: E.DIAMOND, solid: false, density: 0.15, copy: false };
  /** @type {Box | null} */
  selection = null;
  /** @type {Point} */
  cursor = { x: 1, y: 1 };
  /** @type {Draft[]} */
  past = [];
  /** @type {Draft[]} */
  future = [];
  /** @type {Stroke | null} */
  #stroke = null;
  #topic = '';

  /** @param {Draft} draft */
  constructor(draft) {
    super();
    this.draft = draft;
    /** The draft with the stroke under way. */
    this.shown = draft;
  }

  get drawing() {
    return this.#stroke !== null;
  }

  /**
   * @param {Draft} draft
   * @param {string} [topic] Edits in a row on one topic, such as typing a name, undo as one.
   */
  commit(draft, topic = '') {
    if (JSON.stringify(draft) === JSON.stringify(this.draft)) return this.#changed();
    if (!topic || topic !== this.#topic) this.past = [...this.past, this.draft].slice(-MAX_UNDO);
    this.future = [];
    this.#adopt(draft, topic);
  }

  undo = () => this.#travel(this.past, this.future);
  redo = () => this.#travel(this.future, this.past);

  /** @param {ToolName} tool */
  take(tool) {
    this.tool = tool;
    this.cancel();
  }

  /** @param {Partial<Brush>} changes */
  setBrush(changes) {
    this.brush = { ...this.brush, ...changes };
    this.#changed();
  }

  /** @param {Point} at Kept within the draft. */
  moveTo(at) {
    this.cursor = this.#clamp(at);
    const { draft, selection, element } = this.#stroke?.(this.cursor) ?? {};
    this.shown = draft ?? this.shown;
    this.selection = selection ?? this.selection;
    this.setBrush({ element: element ?? this.brush.element });
  }

  /** @type {(start: Point, changes?: Partial<Brush>) => void} `changes` last for this stroke. */
  press(start, changes = {}) {
    const { draft, selection, tool } = this;
    if (tool === 'pan' || !holds(draft, start)) return;
    this.#stroke = TOOLS[tool]({ draft, start, selection, brush: { ...this.brush, ...changes } });
    this.moveTo(start);
  }

  release() {
    if (!this.#stroke) return;
    this.#stroke = null;
    if (this.tool === 'pick') this.tool = 'pencil';
    this.commit(this.shown);
  }

  /** Drops the stroke under way, and the selection. */
  cancel() {
    this.#stroke = this.selection = null;
    this.shown = this.draft;
    this.#changed();
  }

  eraseSelection() {
    if (this.selection) this.commit(erase(this.draft, this.selection));
  }

  /** @type {(from: Draft[], to: Draft[]) => void} */
  #travel(from, to) {
    const draft = from.pop();
    if (!draft) return;
    to.push(this.draft);
    this.selection = null;
    this.#adopt(draft, '');
  }

  /** @type {(draft: Draft, topic: string) => void} */
  #adopt(draft, topic) {
    const { width, height } = this.draft;
    if (draft.width !== width || draft.height !== height) this.selection = null;
    this.draft = this.shown = draft;
    this.#stroke = null;
    this.#topic = topic;
    this.cursor = this.#clamp(this.cursor);
    this.dispatchEvent(new Event('edit'));
    this.#changed();
  }

  /** @type {(at: Point) => Point} */
  #clamp({ x, y }) {
    const { width, height } = this.draft;
    return { x: Math.max(0, Math.min(x, width - 1)), y: Math.max(0, Math.min(y, height - 1)) };
  }

  #changed() {
    this.dispatchEvent(new Event('change'));
  }
}
