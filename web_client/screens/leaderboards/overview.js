/** `#/leaderboards`: the boards that have entries, and then those that are still to be won. */
import { button, pageHeader } from '../../lib/components.js';
import { fill, h } from '../../lib/dom.js';
import { formatDuration } from '../../lib/format.js';
import { caveName } from '../../session/documents.js';
import { api } from '../../session/player.js';
import { route } from '../../session/router.js';
import { levelOf } from '../../widgets/leaderboard/board.js';
import { caveBoard } from '../../widgets/leaderboard/cave_board.js';
import { storageWarning } from '../../widgets/matches/storage_warning.js';
import { playedCaveThumbnail } from '../../widgets/picker/thumbnail.js';
import { EXPEDITIONS, PROGRAMS, RATINGS, speedruns, totals } from './boards.js';
import { boardPanel, caveRoute, findButton } from './parts.js';

/** @import { Child } from '../../lib/dom.js' */
/** @import { Cave } from '../../session/documents.js' */
/** @import { Selection, Titled } from './boards.js' */

/** @typedef {Cave & {level: number, top: {name: string, time_ms: number}[]}} ActiveCave */

const CAVES_SHOWN = 8;

/** @type {(cave: ActiveCave, programs: boolean) => HTMLElement} */
function recordCard(cave, programs) {
  const { level, top } = cave;
  const places = top.map(({ name, time_ms }, at) =>
    h(
      'li',
      { 'data-rank': at + 1 },
      h('bdi', { class: 'clip' }, name),
      h('b', {}, formatDuration(time_ms)),
    ),
  );
  return h(
    'a',
    { class: 'card record-card', href: caveRoute(cave, { level, by: 'time', programs }) },
    playedCaveThumbnail(cave, level),
    h('h3', { class: 'clip' }, caveName(cave)),
    h('p', { class: 'muted clip' }, `${cave.set_name} · difficulty ${level}`),
    h('ol', {}, places),
  );
}

/** @type {(title: string, classes: string, children: Child[]) => Child} Nothing without children. */
const section = (title, classes, children) =>
  children.length > 0 &&
  h('section', { class: 'stack' }, h('h2', {}, title), h('div', { class: classes }, children));

/** @type {(title: string, caves: ActiveCave[], programs: boolean) => Child} */
const records = (title, caves, programs) =>
  section(
    title,
    'cards record-cards',
    caves.slice(0, CAVES_SHOWN).map((cave) => recordCard(cave, programs)),
  );

/** Today's board, or else the latest of the month that has a winner.
 * @type {(calendar: {today: string, items: any[]}, level: number) => Titled[]} */
function dailyBoards({ today, items }, level) {
  const day = items.filter(({ winner }) => winner).at(-1);
  if (!day) return [];
  const isToday = day.date === today;
  return [
    {
      ...caveBoard(day.key, { level, by: 'time' }),
      id: 'daily',
      title: isToday ? 'Today’s cave' : 'The daily cave',
      lead: `${day.name}, ${isToday ? 'open until midnight UTC' : day.date}.`,
      icon: 'gem',
      href: route(['daily'], { level, date: !isToday && day.date }),
    },
  ];
}

/** @type {(selections: Selection[]) => Child[]} */
function setLinks(selections) {
  const distinct = new Map(selections.map((each) => [`${each.set} ${each.level}`, each]));
  return [...distinct.values()].map(({ set, set_name, level }) =>
    button(`${set_name} · ${level}`, route(['leaderboards'], { set, level }), 'small'),
  );
}

/** @param {import('../../session/router.js').ScreenContext} context */
export async function mountOverview({ root, query, signal }) {
  const level = levelOf(query);
  const { catalog } = await api.get('api/info');
  const from = { set: catalog.play_set, level };
  const header = pageHeader(
    'Leaderboards',
    'Every time has a replay to watch and a ghost to race.',
    findButton(from, signal),
  );
  fill(root, header, storageWarning());
  const [active, calendar, usualSet] = await Promise.all([
    api.get('api/leaderboards'),
    api.get('api/daily/calendar', { level }),
    api.get(`api/sets/${encodeURIComponent(from.set)}`),
  ]);
  if (signal.aborted) return;
  const fallback = { ...from, set_name: usualSet.name || usualSet.id };
  const boards = [
    ...dailyBoards(calendar, level),
    ...RATINGS,
    totals(active.totals[0] ?? fallback),
    speedruns(active.speedruns[0] ?? fallback),
    EXPEDITIONS,
    PROGRAMS,
  ];
  const panels = boards.map(boardPanel);
  const answers = await Promise.all(panels.map(({ loaded }) => loaded));
  /** @param {number} at */
  const isEmpty = (at) => answers[at]?.total === 0;
  const filled = panels.filter((_, at) => !isEmpty(at)).map(({ element }) => element);
  const unclaimed = boards.filter((_, at) => isEmpty(at)).map(({ empty }) => empty());
  const sets = setLinks([...active.totals, ...active.speedruns, ...active.caves, fallback]);
  root.append(
    h(
      'div',
      { class: 'board-sections' },
      filled.length > 0 && h('div', { class: 'board-pair' }, filled),
      records('Latest cave times', active.caves, false),
      records('Latest by programs', active.program_caves, true),
      section('First place is free', 'cards board-unclaimed', unclaimed),
      section('By set and difficulty', 'row', sets),
    ),
  );
}
