/** Where each of this browser's seats stands, undelayed. Active ones are asked about on every page. */
import { onAbort } from '../../lib/lifetime.js';
import { Api, ApiError } from '../../net/api.js';
import { allSeats, chooseSeat, forgetSeat, isSameSeat, keepSeat } from './seat.js';
import { apiPath } from './state.js';

/** @import { Seat } from './seat.js' */

/**
 * @typedef {object} Position
 * @property {number} entrant
 * @property {string} name
 * @property {boolean} checked_in
 * @property {'entered' | 'qualifying' | 'waiting' | 'called' | 'playing' | 'out' | 'disqualified' | 'finished'} status
 * @property {boolean} paused
 * @property {number} [starts_in_ms]
 * @property {boolean} [check_in_due]
 * @property {string} [called_off]
 * @property {number | null} rank
 * @property {{match: number, side: import('./state.js').Side, round: number, opponent: string | null, wins: number[], heat?: import('./heats.js').HeatProgress, slot?: number} | null} next
 * @property {{game: number, room: string, deadline_in_ms: number | null} | null} game
 * @property {{open: boolean, next_cave: number, caves: {tries_used: number, tries_left: number}[]}} [qualifier]
 *
 * @typedef {object} Absence
 * @property {null} entrant
 * @property {'withdrew' | 'removed' | 'missed_check_in' | 'link_replaced' | null} why
 * @property {boolean} started
 *
 * @typedef {(seat: Seat, position: Position | Absence) => void} Listener
 */

const POLL_MS = 1000;
/** Those who are out are called again only after a ruling, and those who are early not yet. */
const OUT_POLL_MS = 10000;
const NEAR_START_MS = 10 * 60000;

/** @type {Set<Listener>} */
const listeners = new Set();
/** @type {Map<string, {turn: number, nextMs: number}>} */
const questions = new Map();

/** @type {(listener: Listener, signal?: AbortSignal) => void} */
export function onPosition(listener, signal) {
  listeners.add(listener);
  if (signal) onAbort(signal, () => listeners.delete(listener));
}

/** @type {(seat: Seat) => Promise<Position | Absence>} */
const fetchPosition = ({ id, token }) =>
  new Api({ token }).get(apiPath(id, 'me'), { explain: true }).catch((error) => {
    if (!(error instanceof ApiError && [401, 403, 404].includes(error.status))) throw error;
    return { entrant: null, why: null, started: false };
  });

/** @type {(seat: Seat, position: Position | Absence) => void} */
function updateSeat(seat, position) {
  if (position.entrant !== null) {
    const active = !['finished', 'disqualified'].includes(position.status);
    keepSeat({ ...seat, name: position.name, active });
  } else if (allSeats().some((each) => isSameSeat(each, seat))) {
    // Any other is kept: its page says why it is gone, or it is back when the server is mended.
    if (position.why === 'withdrew') forgetSeat(seat);
    else keepSeat({ ...seat, active: false });
  }
}

/** @param {Seat} seat */
function questionAbout({ id, token }) {
  const question = questions.get(`${id} ${token}`) ?? { turn: 0, nextMs: 0 };
  questions.set(`${id} ${token}`, question);
  return question;
}

/** @param {Position} position */
export const isFarOff = (position) => (position.starts_in_ms ?? 0) > NEAR_START_MS;

/** @param {Seat} seat Tells the listeners, unless the server cannot say. */
export async function askPosition(seat) {
  const question = questionAbout(seat);
  const turn = ++question.turn;
  question.nextMs = Infinity;
  const position = await fetchPosition(seat).catch(() => undefined);
  if (turn !== question.turn) return;
  const isOut = position?.entrant && (position.status === 'out' || isFarOff(position));
  question.nextMs = isOut ? performance.now() + OUT_POLL_MS : 0;
  if (!position) return;
  updateSeat(seat, position);
  for (const listener of listeners) listener(seat, position);
}

/** @type {(id: string, token: string) => Promise<boolean>} False if the link is not, or no longer, good. */
export async function takeSeat(id, token) {
  const seat = { id, token, name: '' };
  const position = /^[\w-]+$/.test(token) && (await fetchPosition(seat));
  if (!position || (position.entrant === null && position.why !== 'missed_check_in')) return false;
  keepSeat({ ...seat, name: position.entrant ? position.name : '', active: true });
  chooseSeat(seat);
  return true;
}

/** Call it once. */
export function startFollowingSeats() {
  function askAll() {
    for (const seat of allSeats()) {
      if (seat.active && questionAbout(seat).nextMs <= performance.now()) askPosition(seat);
    }
  }
  setInterval(askAll, POLL_MS);
  document.addEventListener('visibilitychange', askAll);
}
