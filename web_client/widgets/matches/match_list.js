/** Stored matches, a page at a time, each a link to its replay. */
import { finishOf, modeOf } from '../../games/modes.js';
import { badge, button, notice } from '../../lib/components.js';
import { fill, h } from '../../lib/dom.js';
import { formatDuration, formatNumber } from '../../lib/format.js';
import { icon } from '../../lib/icons.js';
import { when } from '../../lib/when.js';
import { markedName } from '../../session/documents.js';
import { api } from '../../session/player.js';
import { route } from '../../session/router.js';
import { caveRoute, hasPage } from '../cave_link.js';
import { playedCaveThumbnail } from '../picker/thumbnail.js';
import { playerNames } from '../player_name.js';
import { matchPlace, matchTitle, rankedSeats } from './match.js';

/** @import { Child } from '../../lib/dom.js' */
/** @import { Standing } from '../../session/documents.js' */
/** @import { Match } from './match.js' */

/** @typedef {{mode?: string, player?: string, cave?: string, before?: string}} Filter */

/** @param {Standing} standing */
const points = ({ score }) => `${formatNumber(score)} points`;

/** @param {Standing} standing A game given up for a retry is stored just as one that was left. */
function soloFinish(standing) {
  if (standing.status === 'retired') return 'Unfinished';
  return standing.status === 'exited' ? `Cleared in ${finishOf(standing)}` : finishOf(standing);
}

/** @param {Match} match */
function outcome(match) {
  const [best, second] = rankedSeats(match);
  const escaped = match.seats.some(({ status }) => status === 'exited');
  if (!second) {
    const { tally = points } = modeOf(match);
    return `${soloFinish(best)} · ${tally(best)}`;
  }
  const length = formatDuration(match.duration_ms, 0);
  if (modeOf(match).team) return `${escaped ? 'Cleared' : 'Lost'} together · ${length}`;
  return `${second.rank === best.rank ? 'A tie' : `${markedName(best)} won`} · ${length}`;
}

/** @type {(main: Child, detail: Child) => HTMLElement} */
const twoLines = (main, detail) =>
  h(
    'span',
    { class: 'match-lines' },
    h('b', { class: 'clip' }, main),
    h('span', { class: 'muted clip' }, detail),
  );

/** @param {Match} match */
function placeLink(match) {
  const { cave, level } = match;
  if (!cave || !hasPage(cave)) return matchPlace(match);
  return h('a', { class: 'cave-link', href: caveRoute(cave, level) }, matchPlace(match));
}

/** @param {Match} match */
const picture = ({ cave, level }) => cave && hasPage(cave) && playedCaveThumbnail(cave, level);

/** @param {Match} match */
function matchRow(match) {
  const mode = modeOf(match);
  const hasBots = match.seats.some(({ bot }) => bot && bot !== 'replay');
  const link = h(
    'a',
    {
      class: 'match-link',
      'aria-label': `${matchTitle(match)}: ${outcome(match)}`,
      href: route(['replay', match.id]),
    },
    matchTitle(match),
  );
  return h(
    'li',
    { class: 'card glowing match-row', 'data-mode': match.mode },
    h('span', { class: 'match-mode' }, icon(mode.icon), mode.label),
    h('span', { class: 'match-picture' }, picture(match)),
    twoLines(link, placeLink(match)),
    twoLines(playerNames(rankedSeats(match)), outcome(match)),
    h(
      'span',
      { class: 'match-when muted' },
      when(match.finished_at),
      !match.ranked && badge(hasBots ? 'Bots' : 'Unranked'),
    ),
  );
}

/**
 * @param {object} options
 * @param {number} options.limit
 * @param {() => Child} options.empty
 * @param {(before: string | undefined) => void} [options.onPage] Without it there is one page.
 */
export function matchList({ limit, empty, onPage }) {
  const element = h('div', { class: 'stack match-list' });
  /** @type {(string | undefined)[]} Where the newer pages began: the API pages one way only. */
  let trail = [];
  let latest = 0;

  /** @type {(before: string | undefined, next: string | null) => Child} */
  function pager(before, next) {
    if (!onPage || (!before && !next)) return null;
    function older() {
      trail.push(before);
      onPage?.(next ?? undefined);
    }
    return h(
      'div',
      { class: 'pager' },
      button('Newer', () => onPage(trail.pop()), 'small', { disabled: !before, 'data-key': 'new' }),
      button('Older', older, 'small', { disabled: !next, 'data-key': 'old' }),
    );
  }

  /** @type {(filter: Filter) => Promise<Child>} */
  async function content(filter) {
    try {
      const { items, next } = await api.get('api/matches', { ...filter, limit });
      const rows = items.length ? h('ul', { class: 'stack tight' }, items.map(matchRow)) : empty();
      return [rows, pager(filter.before, next)];
    } catch (error) {
      const retry = button('Try again', () => load(filter));
      return notice('Could not load', /** @type {Error} */ (error).message, retry);
    }
  }

  /** @param {Filter} filter */
  async function load(filter) {
    const request = ++latest;
    if (!filter.before) trail = [];
    const children = await content(filter);
    if (request === latest) fill(element, children);
  }

  return { element, load };
}
