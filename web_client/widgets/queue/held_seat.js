/**
 * Holds a seat in the queue while its player is on another page, and calls them when a person comes.
 * To the server this is an ordinary player who is not ready yet.
 */
import { connectedPads, onGamepad } from '../../engine/input/gamepad.js';
import { modeOf } from '../../games/modes.js';
import { button, iconButton, toast } from '../../lib/components.js';
import { countdown } from '../../lib/countdown.js';
import { fill, h } from '../../lib/dom.js';
import { onAbort } from '../../lib/lifetime.js';
import { PlayConnection } from '../../net/play.js';
import { roomOf } from '../../session/documents.js';
import { identity } from '../../session/player.js';
import { queuePlace, setQueuePlace } from '../../session/queue.js';
import { navigate, route } from '../../session/router.js';
import { lookForCompany, otherPeople } from './company.js';
import { ring } from '../ring.js';

/** @import { Room, Seat } from '../../session/documents.js' */

/** The other person is waiting meanwhile. */
const ANSWER_MS = 30_000;
const TITLE = '▶ A rival is here · ';
const REPLACED = 4001;

/** @type {HeldSeat | null} */
let held = null;

class HeldSeat {
  #lifetime = new AbortController();
  #element = h('div', { class: 'call-banners', role: 'alert' });
  #connection;
  /** @type {Set<string | null> | undefined} Those who were idling there when the player left. */
  #idlers;
  #deadline = 0;
  /** @type {AbortController | undefined} */
  #padAnswer;

  /**
   * @param {string} roomId
   * @param {boolean} isNew The player has not seen this room, so anyone in it is news.
   */
  constructor(roomId, isNew) {
    const { signal } = this.#lifetime;
    const connection = new PlayConnection(roomId, { token: identity.token, name: identity.name });
    this.roomId = roomId;
    this.#connection = connection;
    if (isNew) this.#idlers = new Set();
    onAbort(
      signal,
      connection.on('state', () => this.#onState()),
    );
    onAbort(
      signal,
      connection.view.on('document', () => this.#update()),
    );
    lookForCompany(
      () => roomOf(connection.view),
      signal,
      (room) => this.#moveTo(room),
    );
    document.body.append(this.#element);
  }

  /** Lets go of the socket. The seat is kept for a while, for the room's own page. */
  close() {
    this.#lifetime.abort();
    this.#connection.close();
    this.#endCall();
    this.#element.remove();
    held = null;
  }

  /** @param {string} [why] */
  leave(why) {
    this.#connection.send({ type: 'leave' });
    this.close();
    if (queuePlace()?.room === this.roomId) setQueuePlace(null);
    if (why) toast(why);
  }

  /** @param {string} room */
  #moveTo(room) {
    this.leave();
    setQueuePlace({ room, sinceMs: Date.now(), held: true });
    held = new HeldSeat(room, true);
  }

  #onState() {
    const { state, closeReason } = this.#connection;
    if (state === 'live') this.#connection.send({ type: 'ready', ready: false });
    if (state !== 'gone') return this.#update();
    this.leave(
      closeReason?.code === REPLACED
        ? 'You are in the queue in another tab now.'
        : 'You are no longer in the queue.',
    );
  }

  #update() {
    const room = roomOf(this.#connection.view);
    if (!room || this.#connection.state !== 'live') return;
    const others = otherPeople(room, this.#connection.seat);
    const idlers = (this.#idlers ??= new Set(others.map(({ player }) => player)));
    for (const player of idlers)
      if (!others.some((other) => other.player === player)) idlers.delete(player);
    const rival = others.find(({ player, ready }) => ready || !idlers.has(player));
    if (!rival) this.#showWaiting(room);
    else if (!this.#deadline) this.#call(room, rival);
  }

  /** @param {Room} room */
  #showWaiting(room) {
    this.#endCall();
    if (this.#element.querySelector('.queue-note')) return;
    const back = h('a', { href: route(['play', room.id]) }, `${modeOf(room).label} queue`);
    fill(
      this.#element,
      h(
        'div',
        { class: 'queue-note' },
        back,
        iconButton('close', 'Leave the queue', () => this.leave()),
      ),
    );
  }

  /** @type {(room: Room, rival: Seat) => void} */
  #call(room, rival) {
    this.#deadline = setTimeout(
      () => this.leave('You missed the call, and have left the queue.'),
      ANSWER_MS,
    );
    document.title = TITLE + document.title;
    ring();
    this.#answerByPad();
    fill(
      this.#element,
      h(
        'div',
        { class: 'call-banner' },
        h(
          'p',
          {},
          h('b', {}, h('bdi', {}, rival.name), ' is here to play'),
          h('span', {}, `${modeOf(room).label} · answer within `, countdown(ANSWER_MS)),
        ),
        button(
          ['Join', connectedPads().length > 0 && h('kbd', {}, 'Start')],
          route(['play', room.id]),
          'primary',
        ),
        iconButton('close', 'Leave the queue', () => this.leave()),
      ),
    );
  }

  /** In a game the pad steers the miner, and cannot reach the button. */
  #answerByPad() {
    this.#padAnswer = new AbortController();
    onGamepad((name, down) => {
      const answers = down && name === 'start';
      if (answers) navigate(route(['play', this.roomId]));
      return answers;
    }, this.#padAnswer.signal);
  }

  #endCall() {
    this.#padAnswer?.abort();
    clearTimeout(this.#deadline);
    this.#deadline = 0;
    document.title = document.title.replace(TITLE, '');
  }
}

/** Holds the seat or lets it go, as the tab's place and page now ask. It then follows every page. */
export function followQueue() {
  addEventListener('hashchange', followQueue);
  const place = queuePlace();
  const isInRoom = place && location.hash === route(['play', place.room]);
  if (held && held.roomId !== place?.room) held.leave();
  if (place?.held && isInRoom) setQueuePlace({ room: place.room, sinceMs: Date.now() });
  if (isInRoom) held?.close();
  else if (place?.held) held ??= new HeldSeat(place.room, false);
}
