/** A spectators' chat as this browser knows it: the recent lines, kept up by the feed's notes. */
import { Emitter } from '../lib/emitter.js';
import { onAbort } from '../lib/lifetime.js';
import { Api, ApiError } from '../net/api.js';
import { roomOf } from './documents.js';
import { identity } from './player.js';
import { currentSeat, seatsIn } from './tournament/seat.js';

/**
 * @typedef {{id: string, player: string, name: string, guest: boolean, text: string}} Line
 * @typedef {Record<string, number>} Reactions
 * @typedef {{seq: number, slow_s: number, closed: boolean, one_in: number, lines?: Line[],
 *   removed?: string[], reactions?: Reactions}} Note
 */

/** As many as the server can still take back. */
const KEPT_LINES = 50;
const KEPT_NOTES = 40;
/** A relay keeps an answer for a second. */
const REASK_MS = 1100;
const SPREAD_MS = 4000;
const RECHECK_MS = 5000;

/** @param {string} feed The same feed with its spectators' chat. */
export const withChat = (feed) => `${feed}-chat`;

/** @extends {Emitter<{change: undefined, reactions: Reactions}>} */
export class SpectatorChat extends Emitter {
  /** @type {'unknown' | 'open' | 'withheld' | 'off'} It is withheld from those who play. */
  access = 'unknown';
  /** @type {Line[]} */
  lines = [];
  slowS = 0;
  closed = false;
  /** Of this many viewers' reactions, one is sent. */
  oneIn = 1;
  /** @type {string | null} A relay tells it only to someone who speaks. */
  you = null;

  #view;
  #signal;
  #seq = 0;
  /** @type {Note[]} */
  #notes = [];
  #timer = 0;

  /**
   * @param {string} id Of a room's feed, `tv`, or any of a tournament's.
   * @param {import('../wire/view.js').View} view Of a feed `withChat`.
   * @param {AbortSignal} signal
   */
  constructor(id, view, signal) {
    super();
    this.id = id;
    this.#view = view;
    this.#signal = signal;
    const recheck = setInterval(() => this.#mayBePlaying() && this.#ask(), RECHECK_MS);
    // Asking once the feed has begun leaves no gap between the answer and the notes.
    const stopAwaitingFeed = view.on('reset', () => {
      stopAwaitingFeed();
      void this.#ask();
    });
    const stops = [
      view.on('note', ({ topic, value }) => topic === 'spectators' && this.#hear(value)),
      view.on('document', () => this.access === 'open' && this.#hasSeat() && this.#withhold()),
      () => clearInterval(recheck),
      () => clearTimeout(this.#timer),
      stopAwaitingFeed,
    ];
    for (const stop of stops) onAbort(signal, stop);
  }

  /** @returns {string | undefined} The one being watched. */
  get tournament() {
    if (this.id.startsWith('t-')) return this.id.split('-')[1];
    return this.#view.documents.get('tv')?.tournament?.id;
  }

  /** @returns {Promise<number>} For how many ms the server holds it back. */
  async say(/** @type {string} */ text) {
    const answer = await this.#api().post(this.#path('/lines'), { text, name: this.#who().name });
    this.you = answer.you;
    return answer.held_ms;
  }

  /** @param {Reactions} taps */
  async react(taps) {
    if (Math.random() * this.oneIn < 1) await this.#api().post(this.#path('/reactions'), taps);
  }

  /** @param {import('../net/connection.js').Connection} connection Notes are lost while it is. */
  catchUpAfterOutages(connection) {
    let wasLost = false;
    const stop = connection.on('state', (state) => {
      if (wasLost && state === 'live') this.#askSoon();
      wasLost = state === 'reconnecting';
    });
    onAbort(this.#signal, stop);
  }

  /** For when notes may have been missed. A crowd must not ask all at once. */
  #askSoon() {
    if (this.#timer || this.#signal.aborted) return;
    const waitMs = REASK_MS + Math.random() * Math.min(SPREAD_MS, 500 * (this.oneIn - 1));
    this.#timer = setTimeout(() => {
      this.#timer = 0;
      void this.#ask();
    }, waitMs);
  }

  /** A seat link is an identity of its own, and the one that the server must know of. */
  #who = () => (this.tournament ? currentSeat(this.tournament) : identity);
  #api = () => new Api(this.#who());
  #path = (rest = '') => `api/chats/${encodeURIComponent(this.id)}${rest}`;
  #hasSeat = () =>
    Boolean(this.you && roomOf(this.#view)?.seats.some(({ player }) => player === this.you));
  #mayBePlaying = () => this.access === 'withheld' || seatsIn(this.tournament ?? '').length > 0;

  /** @param {'withheld' | 'off'} why */
  #withhold(why = 'withheld') {
    this.access = why;
    this.lines = [];
    this.emit('change', undefined);
  }

  async #ask() {
    try {
      const state = await this.#api().get(this.#path());
      this.you = state.you ?? this.you;
      if (state.access !== 'open') return this.#withhold(state.access);
      if (this.#hasSeat()) return this.#withhold();
      this.access = 'open';
      this.lines = [];
      this.#apply(state);
      const since = this.#notes.filter(
        ({ seq }) => seq > state.seq && seq <= state.seq + KEPT_NOTES,
      );
      since.forEach((note) => this.#follow(note));
      this.emit('change', undefined);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if ([403, 404].includes(error.status)) this.#withhold('off');
      else this.#askSoon();
    }
  }

  /** @param {Note} note */
  #hear(note) {
    this.#notes = [...this.#notes, note].slice(-KEPT_NOTES);
    const isKnown = note.seq <= this.#seq && note.seq > this.#seq - KEPT_NOTES;
    if (this.access !== 'open') return;
    if (!isKnown) this.#follow(note);
    this.emit('change', undefined);
    if (note.reactions) this.emit('reactions', note.reactions);
  }

  /** @param {Note} note */
  #follow(note) {
    if (note.seq !== this.#seq + 1) this.#askSoon();
    this.#apply(note);
  }

  /** @param {Note} note */
  #apply({ seq, slow_s, closed, one_in, lines = [], removed = [] }) {
    [this.#seq, this.slowS, this.closed, this.oneIn] = [seq, slow_s, closed, one_in];
    const all = [...this.lines, ...lines].filter(({ id }) => !removed.includes(id));
    this.lines = all.slice(-KEPT_LINES);
  }
}
