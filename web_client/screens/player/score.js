/** The score between the visitor and this player, in rated games. */
import { MODES } from '../../games/modes.js';
import { h } from '../../lib/dom.js';
import { formatNumber, plural } from '../../lib/format.js';

/** @import { Profile, Score } from './profile.js' */

/** @type {(mode: string, score: Score, name: string) => HTMLElement} */
function scoreLine(mode, { wins, draws, losses }, name) {
  const parts = Object.entries({ wins, draws, losses }).filter(([, count]) => count > 0);
  return h(
    'div',
    { class: 'player-score' },
    h('span', { class: 'label' }, MODES[mode].label, draws > 0 && ` · ${plural(draws, 'draw')}`),
    h(
      'p',
      {},
      h('span', {}, 'You '),
      h('b', {}, `${formatNumber(wins)} – ${formatNumber(losses)}`),
      h('bdi', { class: 'clip' }, ` ${name}`),
    ),
    h(
      'div',
      { class: 'player-score-bar', 'aria-hidden': 'true' },
      parts.map(([kind, count]) => h('i', { class: kind, style: { 'flex-grow': count } })),
    ),
  );
}

/** @param {Profile} profile Nothing until they have met. */
export function scoreBetween({ you, name }) {
  const lines = Object.entries(you?.score ?? {}).flatMap(([mode, score]) =>
    score ? [scoreLine(mode, score, name)] : [],
  );
  if (lines.length === 0) return null;
  return h(
    'section',
    { class: 'panel stack' },
    h('h2', {}, 'Between you'),
    h('div', { class: 'player-panels' }, lines),
  );
}
