/** Choosing the caves of a tournament. */
import { button, dialog, iconButton } from '../../lib/components.js';
import { fill, h } from '../../lib/dom.js';
import { plural } from '../../lib/format.js';
import { caveName } from '../../session/documents.js';
import { api } from '../../session/player.js';
import { chooseCave } from '../../widgets/picker/choose.js';

/** @typedef {import('../../session/tournament/state.js').Settings['caves']} Pool */

const FRESH = { set: 'fresh', name: 'A fresh cave' };

/** @param {(item: Pool[number]) => void} onChoose */
async function chooseSet(onChoose) {
  /** @type {{items: import('../../widgets/picker/browser.js').CaveSet[]}} */
  const { items } = await api.get('api/sets', { limit: 200 });
  const choices = items.map(({ id, name, playable }) => {
    const choose = () => {
      onChoose({ set: id, name: `All of ${name || id}` });
      opened.close();
    };
    const label = h('span', { class: 'clip' }, `${name || id} · ${plural(playable, 'cave')}`);
    return playable > 0 && button(label, choose);
  });
  const opened = dialog('Add a whole set', h('div', { class: 'stack tight' }, choices));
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
