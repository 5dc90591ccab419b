/** What happened in a match and when, read from the standings that the server put in its feed. */

/** @import { Standing } from '../../session/documents.js' */

/**
 * @typedef {{timeMs: number, value: {items: Standing[]}}[]} History
 * @typedef {{kind: 'diamond' | 'death' | 'lead', timeMs: number, seat: number, name: string}} Mark
 *
 * @typedef {object} Lead One player's time in front. It may hold moments when others draw level.
 * @property {number} seat
 * @property {string} name
 * @property {number} fromMs
 * @property {{timeMs: number, margin: number | null}[]} steps in diamonds; null while level
 */

/** @param {Standing[]} standings best first */
const soleLeader = ([first, second]) => (second?.rank > first.rank ? first : undefined);

/** @param {History} history */
export function leadsOf(history) {
  /** @type {Lead[]} */
  const leads = [];
  // Boards that tick together are reported one by one, and being first in that order is no lead.
  const settled = history.filter(({ timeMs }, i) => timeMs !== history[i + 1]?.timeMs);
  for (const { timeMs, value } of settled) {
    const leader = soleLeader(value.items);
    if (leader && leader.seat !== leads.at(-1)?.seat) {
      leads.push({ seat: leader.seat, name: leader.name, fromMs: timeMs, steps: [] });
    }
    // A racer may lead with fewer, by being nearer the exit.
    const margin = leader ? Math.max(0, leader.diamonds - value.items[1].diamonds) : null;
    const steps = leads.at(-1)?.steps;
    if (steps && steps.at(-1)?.margin !== margin) steps.push({ timeMs, margin });
  }
  return leads;
}

/** @type {(history: History, leads: Lead[]) => Mark[]} In order of time. */
export function marksOf(history, leads) {
  /** @type {Mark[]} */
  const marks = leads.map(({ seat, name, fromMs }) => ({
    kind: 'lead',
    timeMs: fromMs,
    seat,
    name,
  }));
  /** @type {Map<number, Standing>} */
  const latest = new Map();
  for (const { timeMs, value } of history) {
    for (const now of value.items) {
      const { seat, name } = now;
      const before = latest.get(seat) ?? now;
      if (now.diamonds > before.diamonds) marks.push({ kind: 'diamond', timeMs, seat, name });
      if (now.deaths > before.deaths) marks.push({ kind: 'death', timeMs, seat, name });
      latest.set(seat, now);
    }
  }
  return marks.sort((a, b) => a.timeMs - b.timeMs);
}

/** Of marks that would cover each other, the first. @type {(marks: Mark[], apartMs: number) => Mark[]} */
export function thinned(marks, apartMs) {
  const freeAtMs = new Map();
  return marks.filter(({ kind, seat, timeMs }) => {
    const key = `${kind} ${seat}`;
    if (timeMs < freeAtMs.get(key)) return false;
    freeAtMs.set(key, timeMs + apartMs);
    return true;
  });
}
