/** One match: two names and the score. It takes its size from the font. */
import { h } from '../../lib/dom.js';
import { ordinal } from '../../lib/format.js';
import { asHeat } from '../../session/tournament/heats.js';
import { entrantOf } from '../../session/tournament/state.js';
import { ENDINGS, groupName } from '../../session/tournament/words.js';
import { heatCard } from './heats.js';

/** @import { Match, Tournament } from '../../session/tournament/state.js' */

/**
 * @typedef {object} CardOptions
 * @property {number | null} [own] An entrant to pick out.
 * @property {(match: Match) => unknown} [onSelect] Makes cards into buttons.
 */

/** @type {(tournament: Tournament, match: Match, slot: number) => string} For an empty slot. */
function placeholder({ matches }, { id, players, how, side, round, from }, slot) {
  if (how === 'unneeded') return slot === 0 ? 'Not needed' : '';
  if (side === 'final' && round > 1) return slot === 0 ? 'If needed' : '';
  if (players[slot] === 0) return 'Bye';
  if (from?.[slot].group) return `${ordinal(from[slot].place)} in ${groupName(from[slot].group)}`;
  /** @param {number[] | null} to */
  const leadsHere = (to) => to?.[0] === id && to[1] === slot;
  const won = matches.find((match) => leadsHere(match.winner_to));
  const lost = matches.find((match) => leadsHere(match.loser_to));
  if (won) return `Winner of ${won.id}`;
  return lost ? `Loser of ${lost.id}` : 'Not paired yet';
}

/** @type {(match: Match, entrant: number, slot: number) => string | number} */
function score({ state, how, winner, wins }, entrant, slot) {
  if (state === 'done' && how !== 'played' && winner !== null) {
    return winner === entrant ? 'W' : 'L';
  }
  return state === 'playing' || state === 'done' || wins.some(Boolean) ? wins[slot] : '';
}

/** @type {(tournament: Tournament, match: Match, slot: number, own?: number | null) => HTMLElement} */
function slotRow(tournament, match, slot, own) {
  const entrant = entrantOf(tournament, match.players[slot]);
  if (!entrant || match.how === 'unneeded') {
    const text = h('span', { class: 'clip' }, placeholder(tournament, match, slot));
    return h('span', { class: 'match-slot empty' }, h('small'), text);
  }
  const result = match.winner === null ? '' : match.winner === entrant.id ? 'won' : 'lost';
  return h(
    'span',
    { class: `match-slot ${result} ${entrant.id === own ? 'own' : ''}` },
    h('small', { 'aria-hidden': 'true' }, entrant.seed),
    h('span', { class: 'clip', dir: 'auto' }, entrant.name),
    h('b', {}, ' ', score(match, entrant.id, slot), ' '),
  );
}

/** @type {(tournament: Tournament, match: Match, options?: CardOptions) => HTMLElement} */
export function matchCard(tournament, match, { own, onSelect } = {}) {
  const heat = asHeat(match);
  if (heat) return heatCard(tournament, heat, { own, onSelect });
  const note = match.state === 'playing' ? 'Live' : ENDINGS[match.how ?? ''];
  const action = onSelect && { type: 'button', onclick: () => onSelect(match) };
  return h(
    onSelect ? 'button' : 'div',
    { class: `match-card ${match.state}`, 'data-key': `match ${match.id}`, title: note, ...action },
    h('span', { class: 'match-number' }, match.id, ' '),
    [0, 1].map((slot) => slotRow(tournament, match, slot, own)),
    note && h('span', { class: 'visually-hidden' }, note),
  );
}
