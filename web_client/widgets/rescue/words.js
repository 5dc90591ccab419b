/** "Could you have saved it?": what the server says of it, and how that is put. */
import { formatDuration, isolate, plural } from '../../lib/format.js';

/**
 * @typedef {import('../../session/documents.js').RescueResult} Result
 * @typedef {Result & {rank: number, player: string, name: string}} Row
 * @typedef {Row & {match: string, mode: string, game: number | null, in_place_of: string}} Attempt
 * @typedef {{name: string, status: string, time_ms: number, diamonds: number}} Winner
 *
 * @typedef {object} Rescues A game's deciding moment, and its board.
 * @property {string} match
 * @property {string} mode
 * @property {string} cave_name
 * @property {string} name The loser's.
 * @property {number} from_ms
 * @property {'death' | 'overtaken' | 'stalled'} cause
 * @property {Winner | null} winner
 * @property {string | null} tournament
 * @property {boolean} open
 * @property {Row[]} items
 * @property {Row | null} me
 */

export const QUESTION = 'Could you have saved it?';

/** @param {string} match */
export const rescuesPath = (match) => `api/matches/${encodeURIComponent(match)}/rescues`;

/** @param {Rescues} rescues */
export function whatWentWrong({ name, cause, winner }) {
  const happened = {
    death: 'is seconds from being killed',
    overtaken: `is about to fall behind ${isolate(winner?.name ?? '')} for good`,
    stalled: 'is about to run out of ways on',
  };
  return `${isolate(name)} ${happened[cause]}.`;
}

/** @param {Rescues} rescues What counts as saving it. */
export function goal({ mode, winner }) {
  if (!winner) return mode === 'coop' ? 'Get anyone to the exit' : 'Reach the exit';
  if (mode === 'versus') return 'End with the most diamonds';
  const rival = isolate(winner.name);
  return winner.status === 'exited'
    ? `Get out before ${rival} does, at ${formatDuration(winner.time_ms)}`
    : `Get out, or end with more than ${rival}’s ${plural(winner.diamonds, 'diamond')}`;
}

/** @param {Rescues} rescues */
export const rule = (rescues) =>
  `${goal(rescues)}. ${rescues.mode === 'versus' ? 'The widest margin' : 'The earliest exit'} ranks first.`;

/** @type {(mode: string, result: Result) => string} */
export function figure(mode, { exited, time_ms: timeMs, diamonds, margin }) {
  if (mode !== 'versus') return exited ? formatDuration(timeMs) : plural(diamonds, 'diamond');
  return margin === 0 ? 'Level' : `${Math.abs(margin)} ${margin > 0 ? 'ahead' : 'behind'}`;
}

/** @param {Pick<Attempt, 'name' | 'in_place_of' | 'saved'>} attempt */
export const verdictOf = ({ name, in_place_of: loser, saved }) =>
  `${isolate(name)} ${saved ? 'saved' : 'could not save'} ${isolate(loser)}’s game`;
