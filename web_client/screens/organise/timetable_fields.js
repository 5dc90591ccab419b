/** The settings for when an event is, and for how it repeats. */
import { field } from '../../lib/components.js';
import { h, setText } from '../../lib/dom.js';
import { numberInput, select } from '../../lib/forms.js';
import { REPEATS, SEASONS, describeDates } from '../../session/tournament/series.js';

/** @import { Rules } from '../../session/tournament/series.js' */

const USUAL_SEASONS = {
  daily: 'month',
  weekly: 'quarter',
  monthly: 'year',
  monthly_weekday: 'year',
};
const USUAL_KEPT = 24;

export const ownTimeZone = () => new Intl.DateTimeFormat().resolvedOptions().timeZone;

/** @param {number} at As a datetime-local input has it. */
const inputValue = (at) =>
  new Date(at - new Date(at).getTimezoneOffset() * 60000).toISOString().slice(0, 16);

/**
 * @param {number | null} startsAt
 * @param {boolean} started
 */
export function createStartField(startsAt, started) {
  const shown = startsAt ? inputValue(startsAt) : '';
  const input = h('input', { type: 'datetime-local', value: shown, disabled: started });
  // The input has no seconds, so one that is untouched gives the time that it came with.
  const read = () =>
    input.value === shown ? startsAt : input.value ? new Date(input.value).getTime() : null;
  return { input, read, element: field(`Starts (${ownTimeZone()} time)`, input) };
}

/**
 * @param {ReturnType<typeof createStartField>} start
 * @param {import('../../session/tournament/series.js').Listed} [series] One that exists.
 * @param {Rules | null} [chosen] What the fields begin with.
 */
export function createRepeatFields(start, series, chosen = series ?? null) {
  const repeat = select(series ? REPEATS : { '': 'Just once', ...REPEATS }, chosen?.repeat ?? '');
  const season = select(SEASONS, chosen?.season ?? 'year');
  const best = numberInput(chosen?.best ?? 0, 0, 366);
  const keep = numberInput(chosen?.keep ?? USUAL_KEPT, 1, 100);
  const note = h('p', { class: 'muted' });
  const more = h(
    'div',
    { class: 'cards' },
    field('A season lasts', season),
    field('Best results that count (0 is all)', best),
    field('Past events kept in full', keep),
  );

  /** @returns {Rules | null} */
  function read() {
    if (!repeat.value) return null;
    const isMoved = !series || start.read() !== series.first_at;
    return /** @type {Rules} */ ({
      repeat: repeat.value,
      season: season.value,
      best: best.valueAsNumber,
      keep: keep.valueAsNumber,
      time_zone: isMoved ? ownTimeZone() : series.time_zone,
    });
  }

  function show() {
    const [rules, startsAt] = [read(), start.read()];
    more.hidden = !rules;
    start.input.required = Boolean(rules);
    const once = startsAt ? 'It starts by itself.' : 'Without a time, you start it by hand.';
    const dates = rules && startsAt && `${describeDates({ ...rules, first_at: startsAt })}.`;
    setText(note, rules ? dates || 'Choose its first date.' : once);
  }
  repeat.addEventListener('change', () => {
    season.value = USUAL_SEASONS[/** @type {Rules['repeat']} */ (repeat.value)] ?? 'year';
    show();
  });
  start.input.addEventListener('input', show);
  show();
  return { field: field('Repeats', repeat), details: [note, more], read };
}
