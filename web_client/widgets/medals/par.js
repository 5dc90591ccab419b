/** Asks for a cave's par, which has the server work it out if nobody has asked before. */
import { api } from '../../session/player.js';

/** @typedef {{level: number, solved: boolean, time_ms: number | null, source: string | null}} Par */

/** How long to wait before each look. A hard cave takes the solver about ten seconds. */
const WAITS_MS = [1000, 3000, 8000, 15000];

/**
 * @param {string} key
 * @param {number} level
 * @param {() => boolean} isWanted Asked before each further look.
 * @param {(par: Par | undefined) => void} onLook Undefined while the solver has still to try it.
 */
export function lookForPar(key, level, isWanted, onLook) {
  /** @param {number} looks So far. */
  async function look(looks) {
    /** @type {{items: Par[]}} */
    const { items } = await api
      .get(`api/caves/${key}/pars`, { level })
      .catch(() => ({ items: [] }));
    const par = items.find((each) => each.level === level);
    onLook(par);
    if (par || looks === WAITS_MS.length) return;
    setTimeout(() => isWanted() && look(looks + 1), WAITS_MS[looks]);
  }
  void look(0);
}
