/** What a win amounts to, from the targets before and after it. No DOM. */
import { MEDALS, MEDAL_NAMES, medalAt, timeFor } from '../medals/times.js';

/** @import { Medal } from '../medals/times.js' */
/** @import { Row, Targets } from './targets.js' */

/**
 * @typedef {'clear' | 'best' | 'medal' | 'record'} Tier
 * @typedef {{label: string, timeMs: number, medal?: Medal, row?: Row}} Target
 *
 * @typedef {object} Verdict
 * @property {Tier} tier
 * @property {string} title
 * @property {Medal} [newMedal]
 * @property {number | null} [changeMs] From the best before; null if there was none, absent if unknown.
 * @property {number} placesGained
 */

/** The hundredths between two times as they are shown, so that a gap agrees with both. */
export const gapMs = (/** @type {number} */ ms, /** @type {number} */ otherMs) =>
  10 * (Math.floor(ms / 10) - Math.floor(otherMs / 10));

/** @param {number} ms "1.20", with no sign. */
export const formatSeconds = (ms) => (Math.abs(ms) / 1000).toFixed(2);

/** @param {number} ms "+1.20" is behind. The dash is one that the heading font has. */
export const formatGap = (ms) => `${ms > 0 ? '+' : ms < 0 ? '–' : ''}${formatSeconds(ms)}`;

/** @param {number} ms */
export const gapTone = (ms) => (ms > 0 ? 'behind' : ms < 0 ? 'ahead' : 'level');

/** @type {(targets: Targets) => Target | undefined} The nearest that is still to be beaten. */
export function nextTarget({ best, above, record, medals }) {
  const bestMs = best?.time_ms ?? Infinity;
  /** @type {Target[]} */
  const all = MEDALS.filter(() => medals.par_ms !== null)
    .map((medal) => ({ label: MEDAL_NAMES[medal], timeMs: timeFor(medals, medal), medal }))
    .filter(({ timeMs }) => timeMs < bestMs);
  const row = best ? above : record;
  if (row) all.push({ label: row.name, timeMs: row.time_ms, row });
  return all.sort((a, b) => b.timeMs - a.timeMs)[0];
}

/**
 * A time on an empty board is no record yet, or every first clear would be one.
 * @type {(timeMs: number, before: Targets, after: Targets) => Verdict}
 */
export function judge(timeMs, before, after) {
  const { best, record } = before;
  const improved = !best || timeMs < best.time_ms;
  // The par may have come in during the run, so both medals are read from the later times.
  const medal = medalAt(after.medals, timeMs);
  const held = best ? medalAt(after.medals, best.time_ms) : undefined;
  const facts = {
    newMedal: improved && medal !== held ? medal : undefined,
    changeMs: best && gapMs(timeMs, best.time_ms),
    placesGained: best && after.best ? Math.max(0, best.rank - after.best.rank) : 0,
  };
  const atTop = improved && record && after.players > 1 && timeMs === after.record?.time_ms;
  if (atTop) {
    const title = timeMs < record.time_ms ? 'New record!' : 'Record equalled!';
    return { ...facts, tier: 'record', title };
  }
  if (facts.newMedal) {
    return { ...facts, tier: 'medal', title: `${MEDAL_NAMES[facts.newMedal]} medal!` };
  }
  if (best && improved) return { ...facts, tier: 'best', title: 'New best!' };
  return { ...facts, tier: 'clear', title: 'Cave cleared!' };
}
