import { h } from './dom.js';

/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const UNITS = [
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
];
const RECENT_MS = 7 * UNITS[0][1];
const relative = new Intl.RelativeTimeFormat('en', { numeric: 'auto', style: 'short' });

/** @param {Date} date */
function describe(date) {
  const ageMs = Date.now() - date.getTime();
  if (ageMs >= RECENT_MS) return date.toLocaleDateString('en', { dateStyle: 'medium' });
  const unit = UNITS.find(([, ms]) => ageMs >= ms);
  return unit ? relative.format(-Math.floor(ageMs / unit[1]), unit[0]) : 'just now';
}

/** @param {string} datetime As "5 min. ago", or as a date after a week. */
export function when(datetime) {
  const date = new Date(datetime);
  return h('time', { datetime, title: date.toLocaleString() }, describe(date));
}
