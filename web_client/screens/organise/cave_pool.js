/** Choosing the caves of a tournament. */
import { button, dialog, iconButton, toast } from '../../lib/components.js';
import { fill, h } from '../../lib/dom.js';
import { caveName } from '../../session/documents.js';
import { chooseCave } from '../../widgets/picker/choose.js';
import { setName } from '../../widgets/picker/listing.js';
import { setList } from '../../widgets/picker/set_list.js';

/** @typedef {import('../../session/tournament/state.js').Settings['caves']} Pool */

const FRESH = { set: 'fresh', name: 'A fresh cave' };

/** @param {(item: Pool[number]) => void} onChoose */
function chooseSet(onChoose) {
  const sets = setList({
    chosen: () => '',
    onChoose(chosen) {
      if (!chosen.playable) return toast('That set has no playable cave.', 'error');
      onChoose({ set: chosen.id, name: `All of ${setName(chosen)}` });
      opened.close();
    },
  });
  const opened = dialog('Add a whole set', sets.element);
}

/**
 * @param {Pool} start
 * @param {HTMLSelectElement} level The tournament's, which the cave picker can change too.
 * @param {AbortSignal} signal
 */
export function createPool(start, level, signal) {
  let caves = start;
  const list = h('ol', { class: 'row tight organise-pool', 'aria-label': 'Caves' });

  /** @param {Pool} next */
  function set(next) {
    caves = next;
    const chips = caves.map(({ name, cave }, index) => {
      const label = name || `Cave ${cave}`;
      const remove = () => set(caves.filter((_, other) => other !== index));
      return h('li', {}, label, !level.disabled && iconButton('close', `Remove ${label}`, remove));
    });
    fill(list, chips);
  }

  /** @param {Pool[number]} item */
  const add = (item) => set([...caves, item]);
  const addCave = () =>
    chooseCave({ set: 'races', level: Number(level.value) }, signal, (cave, chosenLevel) => {
      level.value = String(chosenLevel);
      add({ set: cave.set, cave: cave.number, name: caveName(cave) });
    });
  const tools = h(
    'div',
    { class: 'row tight' },
    button('Add a cave', addCave, 'small'),
    button('Add a whole set', () => chooseSet(add), 'small'),
    button('Add a fresh cave', () => add(FRESH), 'small'),
  );
  const note =
    'Rounds take the caves in turn. A fresh cave is generated, and nobody sees it before the countdown.';
  set(start);
  return {
    element: h(
      'div',
      { class: 'stack tight' },
      list,
      !level.disabled && [tools, h('p', { class: 'muted' }, note)],
    ),
    caves: () => caves,
    set,
  };
}
