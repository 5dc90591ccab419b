/** The standings table and the podium. Both take their size from the font around them. */
import { nameCell } from '../../lib/components.js';
import { h } from '../../lib/dom.js';
import { ordinal } from '../../lib/format.js';
import { icon } from '../../lib/icons.js';
import { isCup } from '../../session/tournament/heats.js';
import { entrantOf, isElimination } from '../../session/tournament/state.js';
import { linkToPlayer } from '../player_name.js';

/** @import { Place, Summary, Tournament } from '../../session/tournament/state.js' */

/** @type {{label: string, value: (row: Place) => string | number, tableOnly?: boolean, minor?: boolean}[]} */
const COLUMNS = [
  { label: 'Won', value: (row) => row.wins },
  { label: 'Drawn', value: (row) => row.draws, tableOnly: true, minor: true },
  { label: 'Lost', value: (row) => row.losses },
  { label: 'Games', value: (row) => `${row.games_won}–${row.games_lost}`, minor: true },
  { label: 'Tie-break', value: (row) => row.tie_break, tableOnly: true, minor: true },
  { label: 'Points', value: (row) => row.points, tableOnly: true },
];

/** @type {typeof COLUMNS} */
const CUP_COLUMNS = [
  { label: 'Round', value: (row) => row.round || '–' },
  { label: 'Games', value: (row) => row.games_won + row.games_lost, minor: true },
  { label: 'Won', value: (row) => row.games_won },
  { label: 'Points', value: (row) => row.points },
];

/**
 * @param {Tournament} tournament
 * @param {{own?: number | null, limit?: number}} [options] `own` is an entrant to pick out.
 */
export function standingsTable(tournament, { own, limit } = {}) {
  const columns = isCup(tournament)
    ? CUP_COLUMNS
    : COLUMNS.filter(({ tableOnly }) => !tableOnly || !isElimination(tournament));
  const undecided =
    (isElimination(tournament) || isCup(tournament)) && tournament.state === 'running';
  /** @param {{minor?: boolean}} column */
  const kind = ({ minor }) => ({ class: minor ? 'number minor' : 'number' });
  /** @param {Place} row */
  const line = (row) =>
    h(
      'tr',
      { class: `${row.entrant === own ? 'mine' : ''} ${row.out ? 'out' : ''}` },
      h('td', {}, undecided && !row.out ? 'In' : row.rank),
      h(
        'th',
        { scope: 'row' },
        linkToPlayer(
          entrantOf(tournament, row.entrant),
          nameCell(row.name, row.disqualified && h('small', {}, ' disqualified')),
        ),
      ),
      columns.map((column) => h('td', kind(column), column.value(row))),
    );
  const head = h(
    'tr',
    {},
    h('th', {}, 'Rank'),
    h('th', {}, 'Player'),
    columns.map((column) => h('th', kind(column), column.label)),
  );
  return h(
    'table',
    { class: 'table standings', 'aria-label': 'Standings' },
    h('thead', {}, head),
    h('tbody', {}, tournament.standings.slice(0, limit).map(line)),
  );
}

/** @param {{podium: {rank: number, name: string, entrant?: number}[]} & Partial<Pick<Tournament, 'entrants'>>} tournament One that has finished. */
export function podium(tournament) {
  const { entrants = [] } = tournament;
  const steps = [1, 2, 3].map((rank) => {
    const rows = tournament.podium.filter((row) => row.rank === rank);
    if (rows.length === 0) return null;
    return h(
      'li',
      { 'data-rank': rank },
      icon(rank === 1 ? 'crown' : 'miner'),
      rows.map(({ entrant, name }) =>
        h(
          'b',
          {},
          linkToPlayer(
            entrants.find(({ id }) => id === entrant),
            h('bdi', {}, name),
          ),
        ),
      ),
      h('span', { class: 'podium-step' }, ordinal(rank)),
    );
  });
  return h('ol', { class: 'podium', 'aria-label': 'Podium' }, steps);
}
