/** A draft's size, and the part of it that players see. */
import { Element as E } from '../../games/caves/numbers.js';
import { button, field } from '../../lib/components.js';
import { h, renderer } from '../../lib/dom.js';
import { plural } from '../../lib/format.js';
import { MAX_SIDE, cutByResize, resize } from './draft.js';
import { askFirst } from './question.js';

/** @import { Draft } from './draft.js' */
/** @import { DraftEditor } from './draft_editor.js' */

/** @type {number[]} What a blank cave is made of. */
const FILLING = [E.SPACE, E.DIRT, E.STEEL];

/** @param {number[]} cut Names what matters among these elements, or gives ''. */
function describeLoss(cut) {
  const entrances = cut.filter((element) => element === E.INBOX).length;
  const exits = cut.filter((element) => element >= E.EXIT && element <= E.HIDDEN_EXIT_OPEN).length;
  const others = cut.filter((element) => !FILLING.includes(element)).length - entrances - exits;
  const parts = [
    entrances > 0 && plural(entrances, 'entrance'),
    exits > 0 && plural(exits, 'exit'),
    others > 0 && plural(others, entrances + exits > 0 ? 'other thing' : 'thing'),
  ];
  return new Intl.ListFormat('en-GB').format(parts.filter((part) => part !== false));
}

/** @type {(editor: DraftEditor, width: number, height: number) => void} */
function applySize(editor, width, height) {
  const apply = () => editor.commit(resize(editor.draft, width, height));
  const loss = describeLoss(cutByResize(editor.draft, width, height));
  if (loss) askFirst('Shrink', `The cells that go hold ${loss}.`, apply);
  else apply();
}

/** @type {(editor: DraftEditor, window: Draft['window']) => import('../../lib/dom.js').Child} */
function windowNote(editor, window) {
  if (!window) return null;
  const [across, down] = [window.right - window.left + 1, window.bottom - window.top + 1];
  const showAll = () => editor.commit({ ...editor.draft, window: undefined });
  return [
    h('small', {}, `Players see only ${across}×${down} cells of it. The rest is dimmed here.`),
    button('Show them all of it', showAll, 'small'),
  ];
}

/** @type {(editor: DraftEditor, signal: AbortSignal) => HTMLElement[]} */
export function sizeForm(editor, signal) {
  const limits = { type: 'number', min: 1, max: MAX_SIDE, required: true };
  const [width, height] = [h('input', limits), h('input', limits)];
  const resizeNow = () =>
    width.reportValidity() &&
    height.reportValidity() &&
    applySize(editor, width.valueAsNumber, height.valueAsNumber);
  for (const input of [width, height]) {
    input.addEventListener('keydown', (event) => {
      if (event.key !== 'Enter') return;
      event.preventDefault(); // or the same press would answer the question that it raises
      resizeNow();
    });
  }
  const seen = h('div', { class: 'stack tight' });
  const showWindow = renderer(seen, (/** @type {Draft['window']} */ part) =>
    windowNote(editor, part),
  );

  /** @type {Draft | undefined} */
  let shown;
  function show() {
    const { draft } = editor;
    // A size that has been typed but not applied outlasts other edits.
    if (draft.width !== shown?.width) width.valueAsNumber = draft.width;
    if (draft.height !== shown?.height) height.valueAsNumber = draft.height;
    shown = draft;
    showWindow(draft.window);
    seen.hidden = !draft.window;
  }
  show();
  editor.addEventListener('edit', show, { signal });
  const sides = [field('Width', width), field('Height', height), button('Resize', resizeNow)];
  return [h('div', { class: 'editor-inputs' }, sides), seen];
}
