/** A series as the API gives it (docs/reference/api.md), and what its parts are called. */

/**
 * @typedef {object} Rules
 * @property {keyof typeof REPEATS} repeat
 * @property {keyof typeof SEASONS} season
 * @property {string} time_zone
 * @property {number} best
 * @property {number} keep
 *
 * @typedef {object} Facts
 * @property {string} id
 * @property {string} name
 * @property {number} first_at
 * @property {boolean} paused
 * @property {string | null} owner
 * @property {string | null} next A tournament.
 * @property {string | null} problem
 *
 * @typedef {Rules & Facts} Listed
 * @typedef {Listed & {settings: import('./state.js').Settings, seasons: string[]}} Series
 *
 * @typedef {object} SeasonEvent
 * @property {number} number
 * @property {number} starts_at
 * @property {'open' | 'finished' | 'called_off'} state
 * @property {number} field
 * @property {string | null} tournament
 * @property {string | null} winner
 *
 * @typedef {object} SeasonRow
 * @property {number} rank
 * @property {string} player
 * @property {string} name
 * @property {number} points
 * @property {number} played
 * @property {number} wins
 * @property {{event: number, rank: number, points: number, counted: boolean}[]} results
 *
 * @typedef {object} Season
 * @property {string} season
 * @property {boolean} closed
 * @property {number} best
 * @property {number} total
 * @property {SeasonEvent[]} events
 * @property {SeasonRow[]} items
 */

export const DAILY_CUP = 'daily-cup';

export const REPEATS = {
  daily: 'Every day',
  weekly: 'Every week',
  monthly: 'Every month, by date',
  monthly_weekday: 'Every month, by weekday',
};

export const SEASONS = { month: 'A month', quarter: 'A quarter', year: 'A year' };

const WEEKS = ['first', 'second', 'third', 'fourth', 'last'];

/** @type {(id: string, rest?: string) => string} */
export const seriesPath = (id, rest) =>
  `api/series/${encodeURIComponent(id)}${rest ? `/${rest}` : ''}`;

/** @param {Pick<Listed, 'repeat' | 'first_at' | 'time_zone'>} series "Every Friday at 20:00, Europe/Berlin time" */
export function describeDates({ repeat, first_at: firstAt, time_zone: timeZone }) {
  /** @param {Intl.DateTimeFormatOptions} parts */
  const format = (parts) => new Date(firstAt).toLocaleString('en', { ...parts, timeZone });
  const [weekday, day] = [format({ weekday: 'long' }), Number(format({ day: 'numeric' }))];
  const days = {
    daily: 'Every day',
    weekly: `Every ${weekday}`,
    monthly: `Day ${day} of every month${day > 28 ? ', or its last,' : ''}`,
    monthly_weekday: `The ${WEEKS[Math.floor((day - 1) / 7)]} ${weekday} of every month`,
  };
  const time = format({ timeStyle: 'short', hourCycle: 'h23' });
  return `${days[repeat]} at ${time}, ${timeZone.replaceAll('_', ' ')} time`;
}

/** @param {string} season "2027-03" is "March 2027", and "2027-Q1" is "Q1 2027". */
export function seasonName(season) {
  const [year, part] = season.split('-');
  if (!part) return year;
  if (part.startsWith('Q')) return `${part} ${year}`;
  const first = new Date(Number(year), Number(part) - 1);
  return first.toLocaleDateString('en', { month: 'long', year: 'numeric' });
}
