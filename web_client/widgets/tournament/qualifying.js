/** The table of a qualifier or a premiere, and how its window stands. */
import { nameCell } from '../../lib/components.js';
import { countdown } from '../../lib/countdown.js';
import { h } from '../../lib/dom.js';
import { formatDuration, plural } from '../../lib/format.js';
import { route } from '../../session/router.js';
import { entrantOf, isPremiere } from '../../session/tournament/state.js';
import { linkToPlayer } from '../player_name.js';

/** @import { Child } from '../../lib/dom.js' */
/** @import { QualifyingRow, Run, Summary, Tournament } from '../../session/tournament/state.js' */

const HOUR_MS = 3600 * 1000;

/** @param {number} at "in 4:59" if it is near, and otherwise the time in the reader's zone. */
export function when(at) {
  const leftMs = at - Date.now();
  if (leftMs < HOUR_MS) return ['in ', countdown(leftMs)];
  const text = new Date(at).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' });
  return ['on ', h('b', {}, text)];
}

/** @type {(tournament: Summary) => Child} */
export function windowStatus(tournament) {
  const { qualifier, entrant_count: count } = tournament;
  if (!qualifier || qualifier.phase === 'dealing') return 'The caves are being dug…';
  const { phase, played, ends_at: endsAt, airs_at: airsAt, caves, cave_count: total } = qualifier;
  const hour = airsAt && airsAt > endsAt ? [' The premiere is ', when(airsAt), '.'] : '';
  if (phase === 'open')
    return [`${played} of ${count} have played. The window closes `, when(endsAt), '.', hour];
  if (phase === 'sealed') return [`The runs of ${plural(played, 'player')} are sealed.`, hour];
  if (phase === 'airing') return `Cave ${Math.min(caves.length + 1, total)} of ${total} is on air.`;
  return isPremiere(tournament) ? 'Choose a time to watch that run.' : 'This table gave the seeds.';
}

/** @param {Run} run */
export const runResult = ({ time_ms: timeMs, diamonds = 0 }) =>
  timeMs === undefined ? `${diamonds} ◆` : formatDuration(timeMs);

/**
 * @param {Tournament} tournament
 * @param {{own?: number | null, rows?: QualifyingRow[]}} [options]
 */
export function qualifyingTable(tournament, { own, rows = tournament.qualifying } = {}) {
  const { id, qualifier, qualifying, settings } = tournament;
  const caves = qualifier?.caves ?? [];
  const several = caves.length > 1;
  const cut =
    !isPremiere(tournament) && settings.qualifier_cut < qualifying.length && settings.qualifier_cut;
  const perCave = { class: several ? 'number minor' : 'number' };

  /** @type {(row: QualifyingRow, run: Run | null) => Child} Replays open with the close. */
  function runCell(row, run) {
    if (!run) return '–';
    if (qualifier?.phase !== 'closed' || row.disqualified) return runResult(run);
    return h('a', { href: route(['tournament-watch', id, run.game]) }, runResult(run));
  }

  /** @param {QualifyingRow} row */
  const total = ({ cleared, time_ms: timeMs }) =>
    cleared > 0
      ? [
          cleared < caves.length && h('small', {}, `${cleared}/${caves.length} `),
          formatDuration(timeMs),
        ]
      : '–';

  /** @param {QualifyingRow} row */
  const line = (row) =>
    h(
      'tr',
      {
        class: [
          row.entrant === own && 'mine',
          !row.through && 'out',
          row.rank === cut && 'qualifying-cut',
        ]
          .filter(Boolean)
          .join(' '),
      },
      h('td', {}, row.runs.some(Boolean) ? row.rank : '–'),
      h(
        'th',
        { scope: 'row' },
        linkToPlayer(
          entrantOf(tournament, row.entrant),
          nameCell(row.name, row.disqualified && h('small', {}, ' disqualified')),
        ),
      ),
      row.runs.map((run) => h('td', perCave, runCell(row, run))),
      several && h('td', { class: 'number' }, h('b', {}, total(row))),
    );
  const head = h(
    'tr',
    {},
    h('th', {}, 'Rank'),
    h('th', {}, 'Player'),
    caves.map(({ name }, index) =>
      h('th', { ...perCave, title: name }, several ? `Cave ${index + 1}` : 'Best'),
    ),
    several && h('th', { class: 'number' }, 'Total'),
  );
  return h(
    'table',
    { class: 'table standings', 'aria-label': 'Times' },
    h('thead', {}, head),
    h('tbody', {}, rows.map(line)),
  );
}

/** @type {(tournament: Tournament, own?: number, ...controls: Child[]) => Child} */
export function qualifyingPanel(tournament, own, ...controls) {
  const { qualifier, qualifying, settings } = tournament;
  if (!qualifier) return null;
  const premiere = isPremiere(tournament);
  const open = qualifier.phase === 'open';
  const cut =
    open && !premiere && settings.qualifier_cut > 0 && ` The best ${settings.qualifier_cut} go on.`;
  return h(
    'section',
    { class: `panel stack qualifying ${premiere && qualifying.length === 0 ? 'sealed' : ''}` },
    h('h2', {}, premiere ? 'The premiere' : 'Qualifier'),
    h('p', {}, windowStatus(tournament), cut),
    premiere && open && h('p', { class: 'muted' }, 'Nobody sees a run or a time before the hour.'),
    controls,
    qualifying.length > 0 &&
      h(
        'div',
        { class: 'qualifying-table', tabindex: 0, role: 'group', 'aria-label': 'Table' },
        qualifyingTable(tournament, { own }),
      ),
  );
}
