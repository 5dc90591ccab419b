/** Rows of the results panel that only some wins have. */
import { h } from '../../lib/dom.js';
import { formatNumber, ordinal } from '../../lib/format.js';
import { patiently } from '../../net/patiently.js';
import { caveName, isDaily } from '../../session/documents.js';
import { api } from '../../session/player.js';
import { route } from '../../session/router.js';
import { shareResultButton, streakLine } from '../leaderboard/daily_result.js';

/** @import { Win } from './result_panel.js' */

/** @param {import('../../session/documents.js').Room} room Nothing but on a past day's cave. */
export async function pastDayRow({ cave, level }) {
  if (!cave || !isDaily(cave)) return null;
  const { key } = await patiently(() => api.get('api/daily'));
  if (key === cave.key) return null;
  const link = h('a', { href: route(['daily'], { level }) }, 'Play today’s cave');
  return h('p', {}, 'This cave’s board closed at midnight UTC.', h('br'), link);
}

/** @param {Win} win */
export async function dailyRow({ now: { room, seat }, targets: { best, players } }) {
  const { cave, level } = room;
  if (seat === null || !cave || !best || !isDaily(cave)) return null;
  const { today: date, streak, items } = await api.get('api/daily/calendar');
  const today = items.at(-1);
  if (today?.date !== date || today.key !== cave.key) return pastDayRow(room);
  const result = {
    date,
    name: caveName(cave),
    level,
    me: best,
    total: players,
    streak: streak.days,
  };
  return h('div', { class: 'row spread' }, streakLine(streak), shareResultButton(result));
}

/** @param {Win} win Nothing unless this game is the cave's first clear by anyone. */
export async function firstClearRow({ now: { room }, verdict }) {
  const { cave, match } = room;
  if (!cave || typeof verdict.changeMs === 'number') return null;
  const { first_clear: first } = await api.get(`api/caves/${cave.key}/stats`);
  if (!first || first.match !== match?.id) return null;
  const link = h('a', { href: route(['cave', cave.key]) }, 'the first ever to clear it');
  return h('p', {}, 'You are ', link, ' here');
}

/** @param {Win} win */
export async function totalRow({ now: { room }, targets: { best } }) {
  const { cave, level, run } = room;
  if (!cave || !best || !run?.ends || cave.count < 2) return null;
  const path = `api/leaderboards/sets/${encodeURIComponent(cave.set)}/totals`;
  const { me, total } = await api.get(path, { level, player: best.player, limit: 1 });
  if (!me) return null;
  const label = me.matches.includes(room.match?.id) ? 'A new high score' : 'High score';
  return h(
    'p',
    {},
    h(
      'a',
      { href: route(['leaderboards', 'totals', cave.set], { level }) },
      `${label} for the set`,
    ),
    ': ',
    h('b', {}, formatNumber(me.score)),
    ` from the caves won, ${ordinal(me.rank)} of ${formatNumber(total)}`,
  );
}
