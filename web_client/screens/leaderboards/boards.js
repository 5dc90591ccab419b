/** Every board but a cave's: what it ranks, and how to get on to it. */
import { MODES } from '../../games/modes.js';
import { button, dialog, notice } from '../../lib/components.js';
import { h } from '../../lib/dom.js';
import { formatDuration, formatNumber, plural } from '../../lib/format.js';
import { icon } from '../../lib/icons.js';
import { when } from '../../lib/when.js';
import { openRoom, quickMatch } from '../../session/rooms.js';
import { navigate, route } from '../../session/router.js';
import { ratingFigure } from '../../widgets/rating.js';

/** @import { IconName } from '../../lib/icons.js' */
/** @import { Board, Column } from '../../widgets/leaderboard/board.js' */

/**
 * @typedef {Board & {id: string, title: string, lead: string, icon: IconName, href?: string}} Titled
 *   `href` is its own page.
 * @typedef {{set: string, set_name: string, level: number}} Selection
 */

/** @param {{name: string, matches: string[]}} run */
function watchRun({ name, matches }) {
  if (matches.length === 1) return navigate(route(['replay', matches[0]]));
  const links = matches.map((id, at) => button(String(at + 1), route(['replay', id]), 'small'));
  dialog(
    `A run by ${name}`,
    h('p', { class: 'muted' }, 'Each game of the run has its own replay, in order.'),
    h('div', { class: 'row' }, links),
  );
}

/** @type {Column} */
const TIME = { label: 'Time', value: ({ time_ms }) => formatDuration(time_ms), role: 'main' };

/** @type {(main: Column) => Column[]} */
const runColumns = (main) => [
  main,
  { label: 'When', value: ({ finished_at }) => when(finished_at), role: 'minor' },
  {
    label: 'Replay',
    value: (run) =>
      button(icon('eye'), () => watchRun(run), 'small', { 'aria-label': `Watch ${run.name}` }),
    role: 'actions',
  },
];

/** @type {(selection: Selection) => Titled} */
export const totals = ({ set, set_name, level }) => ({
  id: 'totals',
  title: `High scores of ${set_name}`,
  lead: `The points of every cave won in one run, first to last, at difficulty ${level}.`,
  icon: 'gem',
  href: route(['leaderboards', 'totals', set], { level }),
  path: `api/leaderboards/sets/${encodeURIComponent(set)}/totals`,
  query: { level: String(level) },
  columns: runColumns({ label: 'Total', value: ({ score }) => formatNumber(score), role: 'main' }),
  empty: () =>
    notice(
      'No high scores yet',
      `Play ${set_name} from its first cave to its last.`,
      button('Play it through', () => openRoom({ set, level }), 'small'),
    ),
});

/** @type {(selection: Selection) => Titled} */
export const speedruns = ({ set, set_name, level }) => ({
  id: 'speedruns',
  title: `Speedruns of ${set_name}`,
  lead: `The fastest runs through the whole set at difficulty ${level}.`,
  icon: 'clock',
  href: route(['leaderboards', 'speedruns', set], { level }),
  path: `api/leaderboards/sets/${encodeURIComponent(set)}`,
  query: { level: String(level) },
  columns: runColumns(TIME),
  empty: () =>
    notice(
      'No speedruns yet',
      `Clear every cave of ${set_name} against the clock.`,
      button('Start a speedrun', () => openRoom({ set, level, speedrun: true }), 'small'),
    ),
});

/** @type {Titled} */
export const EXPEDITIONS = {
  id: 'expedition',
  title: 'Expedition speedruns',
  lead: 'The fastest descents from the speedrun portal.',
  icon: 'boomerang',
  href: route(['leaderboards', 'expedition']),
  path: 'api/leaderboards/expedition',
  query: {},
  columns: runColumns(TIME),
  empty: () =>
    notice(
      'No expeditions timed yet',
      'Beat Magpie once, and a speedrun portal opens in the camp.',
      button('Set out', () => openRoom({ mode: 'expedition' }), 'small'),
    ),
};

/** @type {(mode: string, game: string) => Titled} */
const ratings = (mode, game) => ({
  id: mode,
  title: `${MODES[mode].label} ratings`,
  lead: `Won and lost in every ${game} between people.`,
  icon: MODES[mode].icon,
  href: route(['leaderboards', mode]),
  path: 'api/leaderboards/ratings',
  query: { mode },
  columns: [
    { label: 'Rating', value: ratingFigure, role: 'main' },
    { label: 'Games', value: ({ games }) => formatNumber(games), role: 'minor' },
  ],
  empty: () =>
    notice(
      `No ${mode} ratings yet`,
      `A ${game} with no bots in it gives everyone a rating.`,
      button(`Find a ${game}`, () => quickMatch(mode), 'small'),
    ),
});

export const RATINGS = [ratings('race', 'race'), ratings('versus', 'versus match')];

/** @type {Titled} */
export const PROGRAMS = {
  id: 'programs',
  title: 'Programs',
  lead: 'By caves cleared. Every cave has a board for programs too.',
  icon: 'bot',
  href: route(['leaderboards', 'programs']),
  path: 'api/leaderboards/programs',
  query: {},
  columns: [{ label: 'Cleared', value: ({ caves }) => plural(caves, 'cave'), role: 'main' }],
  empty: () =>
    notice(
      'No programs yet',
      'Write one! It joins with "bot": true, and is ranked with its own kind.',
    ),
};
