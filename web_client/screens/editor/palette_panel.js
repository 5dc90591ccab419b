/** The elements to draw with: the classic ones in sight, and the later ones folded away below. */
import { h, renderer } from '../../lib/dom.js';
import { paint } from './draft.js';
import { LATER_PALETTE, PALETTE, swatchOf } from './elements.js';
import { createPicture } from './picture.js';
import { section } from './section.js';
import { follow } from './toolbox.js';

/** @import { DraftEditor } from './draft_editor.js' */
/** @import { Swatch } from './elements.js' */

/** @type {(editor: DraftEditor, signal: AbortSignal) => HTMLElement} */
export function palettePanel(editor, signal) {
  /** @param {Swatch} swatch */
  function swatchButton({ element, name, text }) {
    const canvas = h('canvas');
    const draw = createPicture(canvas);
    const cell = paint(
      { width: 1, height: 1, grid: '0', keys: {} },
      [{ x: 0, y: 0 }],
      () => element,
    );
    const onclick = () => {
      if (['select', 'pick', 'pan'].includes(editor.tool)) editor.take('pencil');
      editor.setBrush({ element });
    };
    const labels = { 'aria-label': name, title: `${name}. ${text}` };
    const choice = h('button', { type: 'button', ...labels, onclick }, canvas);
    const recolor = () => draw({ ...cell, keys: editor.draft.keys });
    recolor();
    editor.addEventListener('edit', recolor, { signal });
    follow(editor, signal, () =>
      choice.setAttribute('aria-pressed', String(editor.brush.element === element)),
    );
    return choice;
  }

  const about = h('p', { class: 'editor-about', 'aria-live': 'polite' });
  const showAbout = renderer(about, (/** @type {Swatch} */ { name, text }) => [
    h('b', {}, name),
    ` ${text}`,
  ]);
  follow(editor, signal, () => showAbout(swatchOf(editor.brush.element)));
  /** @param {Swatch[]} swatches */
  const row = (swatches) => h('div', { class: 'editor-swatches' }, swatches.map(swatchButton));
  const classic = Object.entries(PALETTE).map(([title, swatches]) =>
    h(
      'div',
      { class: 'field', role: 'group', 'aria-label': title },
      h('span', { class: 'label' }, title),
      row(swatches),
    ),
  );
  const later = Object.entries(LATER_PALETTE).map(([title, swatches]) =>
    section(title, false, () => row(swatches)),
  );
  return h(
    'div',
    { class: 'editor-palette' },
    about,
    classic,
    h('div', {}, h('h2', { class: 'editor-later' }, 'Later elements'), later),
  );
}
