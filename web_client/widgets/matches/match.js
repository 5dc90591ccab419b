/** A stored match, as docs/reference/api.md describes it. */
import { modeOf } from '../../games/modes.js';

/**
 * @typedef {import('../../session/documents.js').Standing & {player: string, bot: string | null}} Entrant
 *
 * @typedef {object} Imported Where a replay that was not played here came from.
 * @property {string} date As its file writes it; may be empty.
 * @property {string} comment
 * @property {boolean} uploaded
 * @property {{player: string, name: string} | null} uploaded_by
 *
 * @typedef {object} Match
 * @property {string} id
 * @property {string} mode
 * @property {number} level
 * @property {string} finished_at
 * @property {number} duration_ms
 * @property {boolean} ranked
 * @property {boolean} [voided]
 * @property {Imported | null} [imported]
 * @property {{set: string, set_name: string, number: number, name: string, key: string} | null} cave
 * @property {Entrant[]} seats
 * @property {{id: string, game: number} | null} [tournament] Lists leave it out.
 */

/** @param {Match} match */
export const matchTitle = (match) =>
  match.cave ? match.cave.name || `Cave ${match.cave.number}` : modeOf(match).label;

/** @param {Match} match */
export const matchPlace = ({ cave, level }) =>
  cave && `${cave.set_name} · cave ${cave.number} · difficulty ${level}`;

/** @param {Match} match Best first. */
export const rankedSeats = ({ seats }) => [...seats].sort((a, b) => a.rank - b.rank);
