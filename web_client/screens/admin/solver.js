/** How far `--solve-archive` has got. */
import { badge, panel } from '../../lib/components.js';
import { h } from '../../lib/dom.js';
import { formatNumber, plural } from '../../lib/format.js';

/** @type {Record<string, string>} */
const PHASES = {
  waiting: 'Waiting for the caves or the disk',
  counting: 'Counting the caves',
  quick: 'A quick try at each cave',
  full: 'A full try at the hard ones',
  done: 'Up to date',
};

const STANDINGS = {
  solved: 'Solved',
  unsolved: 'Not solved',
  tried_quickly: 'To try harder',
  untried: 'Not tried yet',
};

/** @param {any} solver The `solver` of the server's status. */
export function solverPanel(solver) {
  const standings = Object.entries(STANDINGS);
  const shares = standings.map(([key]) =>
    h('i', { class: key, style: { flexGrow: String(solver[key]) } }),
  );
  const figures = standings.map(([key, label]) =>
    h(
      'div',
      {},
      h('dt', { class: 'label' }, h('i', { class: key }), label),
      h('dd', {}, formatNumber(solver[key])),
    ),
  );
  return panel(
    `The solver, on ${plural(solver.caves, 'cave')}`,
    h('div', { class: 'admin-solver admin-solver-bar' }, shares),
    h('dl', { class: 'admin-solver admin-figures' }, figures),
    h(
      'div',
      { class: 'row' },
      badge(PHASES[solver.phase], solver.phase === 'done' ? 'good' : 'amber'),
      solver.set_name !== null &&
        h('span', { class: 'muted' }, [solver.set_name, solver.cave].filter(Boolean).join(': ')),
    ),
  );
}
