/** The solo runs and expeditions that wait on the server for this player. */
import { api } from './player.js';

/**
 * @typedef {object} WaitingRun
 * @property {string} id Its room's.
 * @property {string} game
 * @property {number} level
 * @property {string | null} set_name
 * @property {string | null} cave_name
 * @property {string | null} set
 * @property {string | null} cave_key
 * @property {import('./documents.js').Run} [run]
 */

/** @param {string} id */
const pathOf = (id) => `api/me/runs/${encodeURIComponent(id)}`;

/** @returns {Promise<WaitingRun[]>} The latest first. */
export const waitingRuns = async () => (await api.get('api/me/runs')).items;

/** @param {string} id Its room is open once this resolves. */
export const recallRun = (id) => api.post(pathOf(id));

/** @param {string} id */
export const giveUpRun = (id) => api.delete(pathOf(id));
