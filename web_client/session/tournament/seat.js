/** This browser's place in a tournament: the token it plays with, and being called to games. */
import { onAbort } from '../../lib/lifetime.js';
import { Api, ApiError } from '../../net/api.js';
import { Identity } from '../identity.js';
import { identity } from '../player.js';
import { navigate, route, shareUrl } from '../router.js';
import { apiPath } from './state.js';

/**
 * @typedef {object} Position
 * @property {number} entrant
 * @property {string} name
 * @property {boolean} checked_in
 * @property {'entered' | 'waiting' | 'called' | 'playing' | 'out' | 'disqualified' | 'finished'} status
 * @property {boolean} paused
 * @property {number | null} rank
 * @property {{match: number, side: import('./state.js').Side, round: number, opponent: string | null, wins: number[]} | null} next
 * @property {{game: number, room: string, deadline_in_ms: number | null} | null} game
 */

const POLL_MS = 1000;
/** Long enough to read the call and put a hand on the keys. */
const CALL_MS = 2500;

/** @type {Map<string, Identity>} */
const holders = new Map();
/** @type {Set<string>} Whoever has left a room is not taken back to it unasked. */
const visitedRooms = new Set();

/** @type {(id: string, token: string) => string} */
export const seatLink = (id, token) => shareUrl(route(['tournament', id], { seat: token }));

/** @param {string} id A seat link's token counts in its tournament only; the profile is untouched. */
export function seatHolder(id) {
  const storage = () => ({
    /** @param {string} key */
    getItem: (key) => localStorage.getItem(`${key}.${id}`),
    /** @type {(key: string, value: string) => void} */
    setItem: (key, value) => localStorage.setItem(`${key}.${id}`, value),
  });
  const linked = holders.get(id) ?? new Identity({ storage });
  holders.set(id, linked);
  return { linked, current: linked.name ? linked : identity };
}

/** @type {(id: string, token: string) => Promise<Position | null>} Null if it has not entered. */
const positionOf = (id, token) =>
  new Api({ token }).get(apiPath(id, 'me')).then(
    (position) => (position.entrant === null ? null : position),
    (error) => {
      if (error instanceof ApiError && [401, 404].includes(error.status)) return null;
      throw error;
    },
  );

/** @type {(id: string, token: string) => Promise<boolean>} False if the link is not, or no longer, good. */
export async function takeSeat(id, token) {
  const position = /^[\w-]+$/.test(token) && (await positionOf(id, token));
  const { linked } = seatHolder(id);
  if (!position || !linked.importToken(token)) return false;
  linked.name = position.name;
  return true;
}

/** @type {(id: string, room: string) => string} */
export const gameRoute = (id, room) => route(['tournament-play', id, room]);

/** @param {string} room */
export const markVisited = (room) => visitedRooms.add(room);

/**
 * Follows the player's undelayed position, and takes them to each game they are called to. A hidden
 * tab is only told, since joining would start the game without its player.
 * @param {string} id
 * @param {AbortSignal} signal
 * @param {(position: Position | null) => void} onChange
 * @returns {() => Promise<void>} Asks again now.
 */
export function followSeat(id, signal, onChange) {
  let [timer, asked] = [0, 0];
  let call = { room: '', sinceMs: 0 };

  /** @param {Position | null} position */
  function answerCall(position) {
    const room = (!document.hidden && position?.game?.room) || '';
    if (room !== call.room) call = { room, sinceMs: performance.now() };
    const due = position?.status === 'playing' || performance.now() - call.sinceMs >= CALL_MS;
    if (room && due && !visitedRooms.has(room)) navigate(gameRoute(id, room));
  }

  async function refresh() {
    clearTimeout(timer);
    const turn = ++asked;
    // Undefined means that the server could not say, which is worth another try.
    const position = await positionOf(id, seatHolder(id).current.token).catch(() => undefined);
    if (signal.aborted || turn !== asked) return;
    if (position !== null) timer = setTimeout(refresh, POLL_MS);
    if (position === undefined) return;
    onChange(position);
    answerCall(position);
  }

  document.addEventListener('visibilitychange', refresh, { signal });
  onAbort(signal, () => clearTimeout(timer));
  refresh();
  return refresh;
}
