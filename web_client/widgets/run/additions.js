/** Rows of the results panel that only some wins have. */
import { h } from '../../lib/dom.js';
import { formatNumber, ordinal } from '../../lib/format.js';
import { caveName, isDaily } from '../../session/documents.js';
import { api } from '../../session/player.js';
import { route } from '../../session/router.js';
import { shareResultButton, streakLine } from '../leaderboard/daily_result.js';

/** @import { Win } from './result_panel.js' */

/** @param {Win} win */
export async function dailyRow({ now: { room, seat }, targets: { best, players } }) {
  const { cave, level } = room;
  if (seat === null || !cave || !best || !isDaily(cave)) return null;
  const { today: date, streak } = await api.get('api/daily/calendar');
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
