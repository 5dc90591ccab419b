/**
 * The seats that this browser has in tournaments. It can hold several in one, as when a family
 * shares a laptop; each tab plays the one that it was opened with.
 */
import { recall, remember } from '../../lib/tab_storage.js';
import { identity, onSignOut } from '../player.js';
import { fragmentUrl, route } from '../router.js';

/**
 * @typedef {object} Seat
 * @property {string} id The tournament's.
 * @property {string} token A seat link's counts in its tournament only; the profile is untouched.
 * @property {string} name
 * @property {boolean} [active] It may still be called to a game.
 */

const SEATS_KEY = 'cavecast.v1.seats';
const SEAT_LIMIT = 200;

/** @type {Seat[] | undefined} What a blocked or full storage refused, kept for this page. */
let unsaved;

/** @returns {Seat[]} Version 1.0 kept one link for each tournament, under keys of its own. */
function seatsOfVersionOne() {
  return Object.keys(localStorage).flatMap((key) => {
    const id = /^cavecast\.v1\.token\.(.+)$/.exec(key)?.[1];
    const [token, name] = [key, `cavecast.v1.name.${id}`].map((each) => localStorage.getItem(each));
    return id && token && name ? [{ id, token, name, active: true }] : [];
  });
}

/** @returns {Seat[]} Oldest first. */
export function allSeats() {
  try {
    return unsaved ?? JSON.parse(localStorage.getItem(SEATS_KEY) ?? 'null') ?? seatsOfVersionOne();
  } catch {
    return [];
  }
}

let lookForSeat = () => {};

/** @type {Promise<void>} Resolves once this browser has a seat, whichever tab took it. */
export const firstSeat = new Promise((resolve) => {
  lookForSeat = () => void (allSeats().length > 0 && resolve());
  globalThis.addEventListener?.('storage', lookForSeat);
  lookForSeat();
});

/** @param {Seat[]} seats */
function saveSeats(seats) {
  try {
    localStorage.setItem(SEATS_KEY, JSON.stringify(seats.slice(-SEAT_LIMIT)));
    unsaved = undefined;
  } catch {
    unsaved = seats;
  }
  lookForSeat();
}

/** @type {(one: Seat, other: Seat) => boolean} */
export const isSameSeat = (one, other) => one.id === other.id && one.token === other.token;

/** @param {Seat} seat Adds it, or brings it up to date. */
export function keepSeat(seat) {
  const seats = allSeats();
  const known = seats.find((each) => isSameSeat(each, seat));
  if (known && known.name === seat.name && known.active === seat.active) return;
  saveSeats(known ? seats.map((each) => (each === known ? seat : each)) : [...seats, seat]);
}

/** @param {Seat} seat */
export const forgetSeat = (seat) => saveSeats(allSeats().filter((each) => !isSameSeat(each, seat)));

onSignOut((token) => saveSeats(allSeats().filter((seat) => seat.token !== token)));

/** @param {string} id */
export const seatsIn = (id) => allSeats().filter((seat) => seat.id === id);

/** @param {Seat} seat This tab plays it from now on. */
export const chooseSeat = ({ id, token }) => remember(`cavecast.v1.seat.${id}`, token);

/** @type {(id: string) => Seat} This tab's; without one, the browser's own player. */
export function currentSeat(id) {
  const seats = seatsIn(id);
  const chosen = recall(`cavecast.v1.seat.${id}`);
  const seat = seats.find(({ token }) => token === chosen) ?? seats.at(-1);
  if (seat && seat.token !== chosen) chooseSeat(seat);
  return seat ?? { id, token: identity.token, name: identity.name };
}

/** @type {(id: string, token: string) => string} */
export const seatLink = (id, token) => fragmentUrl(route(['tournament', id], { seat: token }));

/** @type {(id: string, room: string) => string} */
export const gameRoute = (id, room) => route(['tournament-play', id, room]);
