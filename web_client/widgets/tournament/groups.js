/** The groups that feed a bracket: each one's table, and its matches. */
import { nameCell } from '../../lib/components.js';
import { h } from '../../lib/dom.js';
import { groupName } from '../../session/tournament/words.js';
import { matchCard } from './match_card.js';

/** @import { Group, Tournament } from '../../session/tournament/state.js' */
/** @import { CardOptions } from './match_card.js' */

/** @type {(group: Group, own?: number | null) => HTMLElement} */
export function groupTable({ group, advance, standings }, own) {
  const number = { class: 'number' };
  const rows = standings.map(({ rank, entrant, name, wins, draws, losses, points }) =>
    h(
      'tr',
      { class: `${entrant === own ? 'mine' : ''} ${rank === advance ? 'qualifying-cut' : ''}` },
      h('td', {}, rank),
      h('th', { scope: 'row' }, nameCell(name)),
      h('td', number, `${wins}–${draws}–${losses}`),
      h('td', number, h('b', {}, points)),
    ),
  );
  const head = h(
    'tr',
    {},
    h('th', { colspan: 2 }, groupName(group)),
    h('th', number, 'W–D–L'),
    h('th', number, 'Pts'),
  );
  return h(
    'table',
    { class: 'table standings', 'aria-label': groupName(group) },
    h('thead', {}, head),
    h('tbody', {}, rows),
  );
}

/** @type {(tournament: Tournament, options: CardOptions, unfolded: Set<number>) => HTMLElement} */
export function groupBoard(tournament, options, unfolded) {
  const count = Math.max(...tournament.matches.map(({ group }) => group ?? 0));
  const parts = Array.from({ length: count }, (_, index) => {
    const group = index + 1;
    const own = tournament.matches.filter((match) => match.group === group);
    const table = tournament.groups[group - 1];
    const ontoggle = () => (details.open ? unfolded.add(group) : unfolded.delete(group));
    const details = h(
      'details',
      { open: unfolded.has(group), ontoggle },
      h('summary', { 'data-key': `group ${group}` }, `Matches of ${groupName(group)}`),
      h(
        'div',
        { class: 'stack tight' },
        own.map((match) => matchCard(tournament, match, options)),
      ),
    );
    return h('div', { class: 'stack tight' }, table && groupTable(table, options.own), details);
  });
  return h('div', { class: 'cards event-groups' }, parts);
}
