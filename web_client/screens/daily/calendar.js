/** A month of daily caves: who won each day, and which you cleared. */
import { button } from '../../lib/components.js';
import { h } from '../../lib/dom.js';
import { formatDuration } from '../../lib/format.js';
import { icon } from '../../lib/icons.js';

/**
 * @typedef {object} Day One on which the cave was played.
 * @property {string} date
 * @property {boolean} cleared By you, at any difficulty.
 * @property {{name: string, time_ms: number} | null} winner
 *
 * @typedef {object} Calendar
 * @property {string} today
 * @property {string} month
 * @property {number} next_in_ms
 * @property {import('../../widgets/leaderboard/daily_result.js').Streak} streak
 * @property {Day[]} items
 */

const WEEKDAYS = ['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'];

/** @param {string} date */
export const longDate = (date) =>
  new Date(date).toLocaleDateString('en', { dateStyle: 'long', timeZone: 'UTC' });

/** @type {(month: string, later: number, day: number) => Date} Day 0 is the one before the first. */
function dayIn(month, later, day) {
  const date = new Date(`${month}-01`);
  date.setUTCMonth(date.getUTCMonth() + later, day);
  return date;
}

/**
 * @param {Calendar} calendar
 * @param {string} shown The date whose cave is on the page.
 * @param {(date: string) => string} linkTo
 * @param {(month: string) => unknown} onMonth
 */
export function calendarView({ today, month, items }, shown, linkTo, onMonth) {
  /** @param {number} number */
  function cell(number) {
    const date = `${month}-${String(number).padStart(2, '0')}`;
    if (date > today) return h('span', { class: 'day to-come' }, h('b', {}, number));
    const { cleared, winner } = items.find((day) => day.date === date) ?? {};
    return h(
      'a',
      {
        class: `day ${cleared ? 'cleared' : ''} ${date === today ? 'today' : ''}`,
        href: linkTo(date),
        title: longDate(date),
        'aria-current': date === shown && 'date',
      },
      h('b', {}, number),
      cleared && h('i', { class: 'visually-hidden' }, 'You cleared it.'),
      (cleared || winner) && icon(cleared ? 'gem' : 'crown'),
      winner && [
        h('bdi', { class: 'clip' }, winner.name),
        h('span', {}, formatDuration(winner.time_ms)),
      ],
    );
  }
  /** @type {(name: 'back' | 'next', label: string, later: number) => HTMLElement} */
  function turn(name, label, later) {
    const to = dayIn(month, later, 1).toISOString().slice(0, 7);
    return button(icon(name), () => onMonth(to), 'small', {
      'aria-label': label,
      'data-key': name,
      disabled: to > today,
    });
  }

  const first = dayIn(month, 0, 1);
  const blanks = Array.from({ length: (first.getUTCDay() + 6) % 7 }, () => h('span'));
  const days = Array.from({ length: dayIn(month, 1, 0).getUTCDate() }, (_, at) => cell(at + 1));
  const name = first.toLocaleDateString('en', { month: 'long', year: 'numeric', timeZone: 'UTC' });
  return [
    h(
      'div',
      { class: 'row spread' },
      h('h2', {}, name),
      h(
        'div',
        { class: 'row tight' },
        turn('back', 'The month before', -1),
        turn('next', 'The month after', 1),
      ),
    ),
    h(
      'div',
      { class: 'daily-calendar' },
      WEEKDAYS.map((day) => h('span', { class: 'label' }, day)),
      blanks,
      days,
    ),
  ];
}
