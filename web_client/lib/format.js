/** Numbers as people read them. */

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
