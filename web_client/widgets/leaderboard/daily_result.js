/** A player's streak of daily caves, and their result as text to paste into a chat. */
import { button, dialog } from '../../lib/components.js';
import { h } from '../../lib/dom.js';
import { formatDuration, formatNumber, ordinal, plural } from '../../lib/format.js';
import { pixelIcon } from '../../lib/icons.js';
import { route, shareUrl } from '../../session/router.js';
import { siteName } from '../../session/site.js';
import { copyText } from '../share.js';

/**
 * @typedef {{days: number, best: number, today: boolean}} Streak
 *
 * @typedef {object} DailyResult
 * @property {string} date
 * @property {string} name The cave's.
 * @property {number} level
 * @property {{rank: number, time_ms: number, score: number}} me On the board by time.
 * @property {number} total
 * @property {number} streak In days; 0 leaves it out.
 */

const FLAME =
  '....#.... ...##.... ...###.#. ..######. .#######. .###.#### .##...### .##...##. ..#...#..';
const MEDALS = ['🥇', '🥈', '🥉'];

/** @param {Streak} streak */
export function streakLine({ days, best, today }) {
  const urge = days > 0 ? 'Clear today’s cave to keep it.' : 'Clear today’s cave to start one.';
  return h(
    'div',
    { class: `daily-streak ${today ? 'lit' : ''}` },
    pixelIcon(FLAME),
    h('b', {}, days > 0 ? `${days}-day streak` : 'No streak'),
    h('span', { class: 'muted' }, today ? `Your best is ${plural(best, 'day')}.` : urge),
  );
}

/** @param {DailyResult} result */
function resultText({ date, name, level, me, total, streak }) {
  const facts = [
    `⏱️ ${formatDuration(me.time_ms)}`,
    `💎 ${formatNumber(me.score)}`,
    `${MEDALS[me.rank - 1] ?? '🏁'} ${ordinal(me.rank)} of ${formatNumber(total)}`,
    streak > 0 && `🔥 ${plural(streak, 'day')}`,
  ];
  return [
    `${siteName()} daily ${date}: ${name}${level > 1 ? `, difficulty ${level}` : ''}`,
    facts.filter(Boolean).join('  '),
    shareUrl(route(['daily'], { date, level: level > 1 && level })),
  ].join('\n');
}

/** @param {DailyResult} result */
export function resultBox(result) {
  const text = h(
    'textarea',
    { readonly: true, rows: 3, 'aria-label': 'Your result' },
    resultText(result),
  );
  const copy = button('Copy result', () => copyText(text, 'Result copied'), 'small', {
    'data-key': 'Copy result',
  });
  return h('div', { class: 'daily-result' }, text, copy);
}

/** For where the text has no room. @param {DailyResult} result */
export const shareResultButton = (result) =>
  button('Share result', () => dialog('Paste it into a chat', resultBox(result)), 'small');
