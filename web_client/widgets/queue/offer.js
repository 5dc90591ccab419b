/** In the waiting room of a quick match: after a while, something to play meanwhile. */
import { button } from '../../lib/components.js';
import { fill, h } from '../../lib/dom.js';
import { icon } from '../../lib/icons.js';
import { onAbort } from '../../lib/lifetime.js';
import { queuePlace, setQueuePlace } from '../../session/queue.js';
import { openRivals, startPlaying } from '../../session/rooms.js';
import { redirect, route } from '../../session/router.js';
import { lookForCompany, otherPeople } from './company.js';
import { followQueue } from './held_seat.js';

/** @import { Situation } from '../room/flows.js' */

const OFFER_AFTER_MS = 10_000;

/** @type {WeakMap<AbortSignal, {now: Situation, element: HTMLElement}>} One for each page. */
const offers = new WeakMap();

/** @type {(id: string, open: () => Promise<void>) => Promise<void>} */
async function playMeanwhile(room, open) {
  await open();
  setQueuePlace({ room, sinceMs: Date.now(), held: true });
  followQueue();
}

/** @param {import('../../session/documents.js').Room} room */
function choices({ id, mode, level }) {
  const isRace = mode === 'race';
  const rivals = isRace
    ? 'Race recordings of people near your level, or bots if there are none.'
    : 'Play with bots, or alone.';
  return [
    icon('clock'),
    h(
      'p',
      {},
      h('b', {}, 'Play while you wait'),
      `${rivals} You stay in the queue, and are called when a person arrives.`,
    ),
    h(
      'div',
      { class: 'row tight' },
      button(
        isRace ? 'Race now' : 'Play with bots',
        () => playMeanwhile(id, () => openRivals(mode, level)),
        'small primary',
      ),
      button('Play solo', () => playMeanwhile(id, () => startPlaying(level)), 'small'),
    ),
  ];
}

/** @type {(now: Situation, sinceMs: number) => {now: Situation, element: HTMLElement}} */
function createOffer(now, sinceMs) {
  const looking = h(
    'p',
    {},
    h('b', {}, 'Looking for a rival…'),
    'If nobody comes in ten seconds, you can play while you wait.',
  );
  const element = h('div', { class: 'queue-offer' }, icon('eye'), looking);
  const offer = { now, element };
  const timer = setTimeout(
    () => fill(element, choices(offer.now.room)),
    sinceMs + OFFER_AFTER_MS - Date.now(),
  );
  onAbort(now.signal, () => clearTimeout(timer));
  lookForCompany(
    () => (element.isConnected ? offer.now.room : undefined),
    now.signal,
    (room) => {
      offer.now.send({ type: 'leave' });
      setQueuePlace({ room, sinceMs: Date.now() });
      redirect(route(['play', room]));
    },
  );
  return offer;
}

/** @param {Situation} now Nothing unless quick match led here, or while others wait for you. */
export function queueOffer(now) {
  const { room, seat, signal } = now;
  const place = queuePlace();
  if (seat === null || place?.room !== room.id) return null;
  const others = otherPeople(room, seat);
  if (others.length > 0 && others.every(({ ready }) => ready)) return null;
  const offer = offers.get(signal) ?? createOffer(now, place.sinceMs);
  offer.now = now;
  offer.element.classList.toggle('in-company', others.length > 0);
  offers.set(signal, offer);
  return offer.element;
}
