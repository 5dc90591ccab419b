/** One season: its points table, and its events. */
import { badge, button, pager, panel } from '../../lib/components.js';
import { fill, h } from '../../lib/dom.js';
import { ordinal, plural } from '../../lib/format.js';
import { icon } from '../../lib/icons.js';
import { localTime } from '../../lib/start_time.js';
import { api } from '../../session/player.js';
import { route } from '../../session/router.js';
import { seasonName, seriesPath } from '../../session/tournament/series.js';
import { apiPath } from '../../session/tournament/state.js';
import { playerName } from '../../widgets/player_name.js';
import { stateBadge } from '../../widgets/tournament/parts.js';
import { podium } from '../../widgets/tournament/standings.js';

/** @import { Season, SeasonEvent, SeasonRow } from '../../session/tournament/series.js' */

export const PAGE_SIZE = 50;
const RESULTS_SHOWN = 6;

/** @param {SeasonRow['results'][number]} result */
const resultChip = ({ event, rank, points, counted }) =>
  h(
    counted ? 'span' : 's',
    {
      'data-rank': rank,
      title: `#${event}: ${plural(points, 'point')}${counted ? '' : ', not counted'}`,
    },
    ordinal(rank),
  );

/** @param {SeasonRow} row */
const line = (row) =>
  h(
    'tr',
    {},
    h('td', {}, row.rank),
    h('th', { scope: 'row' }, playerName(row)),
    h('td', { class: 'minor series-results' }, row.results.slice(0, RESULTS_SHOWN).map(resultChip)),
    h('td', { class: 'number' }, row.played),
    h('td', { class: 'number' }, h('b', {}, row.points)),
  );

/** @param {Season} season */
const table = ({ items }) =>
  h(
    'table',
    { class: 'table standings', 'aria-label': 'Season table' },
    h(
      'thead',
      {},
      h(
        'tr',
        {},
        h('th', {}, 'Rank'),
        h('th', {}, 'Player'),
        h('th', { class: 'minor' }, 'Best results'),
        h('th', { class: 'number' }, 'Played'),
        h('th', { class: 'number' }, 'Points'),
      ),
    ),
    h('tbody', {}, items.map(line)),
  );

/** @type {(id: string, season: Season, offset: number, onTurn: (offset: number) => unknown) => HTMLElement} */
export function tablePanel(id, season, offset, onTurn) {
  const { best, closed, total, items } = season;
  const counting = best
    ? `Your best ${best === 1 ? 'result counts' : `${best} results count`}`
    : 'Every result counts';
  const csv = `${seriesPath(id, 'standings.csv')}?season=${season.season}`;
  return panel(
    `${seasonName(season.season)}: ${closed ? 'final table' : 'the table so far'}`,
    closed && offset === 0 && total > 0 && podium({ podium: items }),
    total > 0 ? table(season) : h('p', {}, 'Nobody has any points yet.'),
    pager({ offset, limit: PAGE_SIZE, total }, onTurn),
    h(
      'p',
      { class: 'muted' },
      `${counting}: 100 points for a win, then 80, 65, 55 and so on, and at least 1 for taking part.`,
    ),
    total > 0 &&
      h(
        'div',
        { class: 'row' },
        button([icon('download'), 'Table CSV'], csv, 'small', { download: true }),
      ),
  );
}

/** @param {string} id Only the tournament knows whether it is open to play, sealed or live. */
function presentState(id) {
  const place = h('span', {}, badge('Under way'));
  api.get(apiPath(id, 'summary'), { explain: true }).then(
    (summary) => fill(place, stateBadge(summary)),
    () => {}, // The vaguer word is still true.
  );
  return place;
}

/** @param {SeasonEvent} event */
function outcome({ state, winner, tournament, starts_at: startsAt }) {
  if (state === 'called_off') return badge('Called off');
  if (state === 'open')
    return startsAt > Date.now() ? badge('Next', 'good') : tournament && presentState(tournament);
  return winner
    ? h('span', { class: 'row tight' }, icon('crown'), h('bdi', {}, winner))
    : 'Finished';
}

/** @param {SeasonEvent} event */
function dateRow(event) {
  const label = [h('b', {}, `#${event.number} `), localTime(event.starts_at)];
  const href = event.tournament && route(['tournament', event.tournament]);
  return h('li', { class: 'row spread' }, h(href ? 'a' : 'span', { href }, label), outcome(event));
}

/** @param {Season} season */
export const datesPanel = ({ events }) =>
  panel('Dates', h('ol', { class: 'series-dates' }, events.map(dateRow).reverse()));
