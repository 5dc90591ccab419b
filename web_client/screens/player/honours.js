/** What a player has won and made. Each list is left out while it is empty. */
import { button, pager, panel } from '../../lib/components.js';
import { fill, h } from '../../lib/dom.js';
import { formatDuration, formatNumber, ordinal } from '../../lib/format.js';
import { icon, pixelIcon } from '../../lib/icons.js';
import { when } from '../../lib/when.js';
import { caveName } from '../../session/documents.js';
import { api } from '../../session/player.js';
import { route } from '../../session/router.js';
import { caveLink } from '../../widgets/cave_link.js';
import { medalIcon } from '../../widgets/medals/medals.js';
import { caveThumbnail } from '../../widgets/picker/thumbnail.js';
import { monthOf } from './profile.js';

/** @import { Child } from '../../lib/dom.js' */
/** @import { List, Profile, Published, Run, Trophy } from './profile.js' */

/** As many as a profile comes with. */
const PAGE_SIZE = 6;
const CUP =
  '######### #.#####.# #.#####.# .#######. ..#####.. ...###... ....#.... ...###... ..#####..';

/**
 * @template Item
 * @param {List<Item>} first
 * @param {(offset: number) => List<Item> | Promise<List<Item>>} load
 * @param {string} classes
 * @param {(item: Item) => Child} render
 */
function paged(first, load, classes, render) {
  const element = h('div', { class: 'stack' });
  /** @type {(page: List<Item>, offset: number) => void} */
  const show = ({ items, total }, offset) =>
    fill(
      element,
      h('ul', { class: classes }, items.slice(0, PAGE_SIZE).map(render)),
      pager({ offset, limit: PAGE_SIZE, total }, async (to) => show(await load(to), to)),
    );
  show(first, 0);
  return element;
}

/** @type {(profile: Profile, list: string) => (offset: number) => Promise<any>} */
const pageOf =
  ({ player }, list) =>
  (offset) =>
    api.get(`api/players/${player}/${list}`, { offset, limit: PAGE_SIZE });

/** @type {(run: Run, mark: Child, note: Child, figure?: string) => HTMLElement} */
function runRow({ cave, level, match, time_ms: timeMs }, mark, note, figure) {
  const shown = figure ?? formatDuration(timeMs);
  const watch = { 'aria-label': `Watch ${shown} in ${caveName(cave)}` };
  return h(
    'li',
    {},
    mark,
    h(
      'div',
      {},
      h('b', { class: 'clip' }, cave ? caveLink(cave, { level }) : 'A withdrawn cave'),
      h('span', { class: 'muted clip' }, note, ` · difficulty ${level}`),
    ),
    cave ? button([icon('play'), shown], route(['replay', match]), 'small', watch) : shown,
  );
}

/** @param {Profile} profile */
export function records(profile) {
  const list = paged(profile.records, pageOf(profile, 'records'), 'player-runs', (run) => {
    const field = run.players > 1 ? ` of ${formatNumber(run.players)}` : '';
    return run.by === 'time'
      ? runRow(run, icon('clock'), `Fastest${field}`)
      : runRow(run, icon('gem'), `Top score${field}`, formatNumber(run.score));
  });
  return profile.records.total > 0 && panel('Records', list);
}

/** @param {Profile} profile */
export function medals(profile) {
  const list = paged(profile.medals, pageOf(profile, 'medals'), 'player-runs', (run) =>
    runRow(run, medalIcon(run.medal), when(run.finished_at)),
  );
  return profile.medals.total > 0 && panel('Medals', list);
}

/** @param {Profile} profile */
export function firstClears(profile) {
  const list = paged(profile.first_clears, pageOf(profile, 'first-clears'), 'player-runs', (run) =>
    runRow(run, icon('flag'), when(run.finished_at)),
  );
  return profile.first_clears.total > 0 && panel('First clears', list);
}

/** @param {Trophy} trophy */
function trophyCard({ kind, title, rank, field, won_at: wonAt, tournament, series, season }) {
  const href = tournament ? route(['tournament', tournament]) : series && route(['series', series]);
  return h(
    'li',
    { class: 'player-trophy', 'data-rank': rank },
    pixelIcon(CUP),
    h('span', { class: 'label' }, `${ordinal(rank)} of ${formatNumber(field)}`),
    h(href ? 'a' : 'b', { href: href || null, dir: 'auto' }, title),
    h('span', { class: 'muted' }, kind === 'season' ? `Season ${season}` : monthOf(wonAt)),
  );
}

/** @param {Profile} profile */
export function trophies(profile) {
  if (profile.trophies.total === 0) return null;
  const shelf = paged(profile.trophies, pageOf(profile, 'trophies'), 'player-shelf', trophyCard);
  return panel('Trophies', shelf);
}

/** @param {Published} cave */
function publishedCard({ set, number, name, version, published_at: publishedAt }) {
  const pictured = { set, number, key: String(version), playable: true };
  return h(
    'li',
    {},
    h(
      'a',
      { class: 'card cave-card', href: route(['cave', set, number]) },
      caveThumbnail(pictured, 1),
      h('b', { class: 'clip', dir: 'auto' }, name),
      h('span', { class: 'muted' }, when(publishedAt)),
    ),
  );
}

/** @param {Profile} profile */
export function publishedCaves({ published }) {
  const { total, items } = published;
  if (total === 0) return null;
  /** @param {number} offset */
  const load = (offset) => ({ total, items: items.slice(offset) });
  const cards = paged(published, load, 'cards player-caves', publishedCard);
  return h('section', { class: 'stack' }, h('h2', {}, 'Published caves'), cards);
}
