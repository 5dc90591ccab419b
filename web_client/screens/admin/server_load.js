/** The server's load, and how late its ticks have been. */
import { badge, panel } from '../../lib/components.js';
import { h, renderer } from '../../lib/dom.js';
import { formatNumber, plural } from '../../lib/format.js';
import { adminApi } from '../../session/admin.js';
import { solverPanel } from './solver.js';

/** @typedef {{up_to_ms: number | null, ticks: number}} Bucket */

/** Later than this, a player can feel it. */
const NOTICEABLE_MS = 10;

const FIGURES = {
  rooms: 'Rooms',
  games: 'Games running',
  players: 'Players online',
  bots: 'Bots',
  viewers: 'Viewers of rooms',
};

/** @type {(buckets: Bucket[], index: number) => string} */
const boundOf = (buckets, index) =>
  buckets[index].up_to_ms === null
    ? `>${buckets[index - 1].up_to_ms}`
    : `${index ? '≤' : ''}${buckets[index].up_to_ms}`;

/** @param {{worst_ms: number, buckets: Bucket[]}} lateness */
function latenessPanel({ worst_ms, buckets }) {
  const total = buckets.reduce((sum, { ticks }) => sum + ticks, 0);
  const most = Math.max(1, ...buckets.map(({ ticks }) => ticks));
  let counted = 0;
  const p99 = buckets.findIndex(({ ticks }) => (counted += ticks) >= total * 0.99);
  const bars = buckets.map(({ up_to_ms, ticks }, index) =>
    h(
      'li',
      { class: (up_to_ms ?? Infinity) > NOTICEABLE_MS && 'late', title: plural(ticks, 'tick') },
      h('span', { class: 'visually-hidden' }, `${plural(ticks, 'tick')} at `),
      h('i', { style: { height: ticks ? `max(2px, ${(80 * ticks) / most}px)` : '0' } }),
      h('span', {}, boundOf(buckets, index)),
    ),
  );
  const summary = `${plural(total, 'tick')} since the start. 99th percentile ${boundOf(buckets, p99)} ms, worst ${formatNumber(worst_ms)} ms.`;
  return panel(
    'Tick lateness, in ms',
    h('ol', { class: 'admin-bars' }, bars),
    h('p', { class: 'muted' }, summary),
  );
}

/** @param {any} status */
function figuresPanel(status) {
  const figures = Object.entries(FIGURES).map(([key, label]) =>
    h('div', {}, h('dt', { class: 'label' }, label), h('dd', {}, formatNumber(status[key]))),
  );
  const states = [
    status.draining ? badge('Draining', 'amber') : badge('Open for games', 'good'),
    status.nats !== null &&
      (status.nats ? badge('NATS connected', 'good') : badge('NATS unreachable', 'bad')),
  ];
  return panel(
    'Now',
    h('dl', { class: 'admin-figures' }, figures),
    h('div', { class: 'row' }, states),
  );
}

export function serverLoad() {
  const element = h('div', { class: 'admin-columns admin-load' });
  const draw = renderer(element, (/** @type {any} */ status) => [
    figuresPanel(status),
    latenessPanel(status.lateness),
    status.solver && solverPanel(status.solver),
  ]);
  return { element, refresh: () => adminApi.get('api/admin/status').then(draw) };
}
