/** Numbers and names as people read them. */

/** @param {number} value */
export const formatNumber = (value) => value.toLocaleString('en');

/**
 * 83450 is "1:23.45", or "1:23" with no decimals.
 * @param {number} ms
 * @param {number} [decimals]
 */
export function formatDuration(ms, decimals = 2) {
  const whole = Math.max(0, Math.floor(ms));
  const seconds = String(Math.floor(whole / 1000) % 60).padStart(2, '0');
  const fraction = String(whole % 1000).padStart(3, '0');
  return `${Math.floor(whole / 60000)}:${seconds}${decimals ? '.' : ''}${fraction.slice(0, decimals)}`;
}

/** @type {(count: number, one: string, many?: string) => string} "1 cave", "2 caves". */
export const plural = (count, one, many = `${one}s`) =>
  `${formatNumber(count)} ${count === 1 ? one : many}`;

/** @type {Record<string, string>} */
const ORDINAL_SUFFIXES = { one: 'st', two: 'nd', few: 'rd', other: 'th' };
const ordinalRules = new Intl.PluralRules('en', { type: 'ordinal' });

/** @param {number} rank */
export const ordinal = (rank) => rank + ORDINAL_SUFFIXES[ordinalRules.select(rank)];

/** The blocks of Unicode that are written from right to left. */
const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/** For a name inside a longer string, whose numbers and other names it could otherwise turn round.
 * @param {string} name */
export const isolate = (name) => (RIGHT_TO_LEFT.test(name) ? `\u2068${name}\u2069` : name);

/** @type {(names: string[], separator?: string) => string} In this order, whatever their scripts. */
export const listNames = (names, separator = ', ') => names.map(isolate).join(separator);

/** @param {string} message The server's, which starts in lower case and has no full stop. */
export const sentence = (message) =>
  message.replace(/^./, (first) => first.toUpperCase()).replace(/\.?$/, '.');
