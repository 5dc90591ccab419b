/** The public rooms, refreshed while the lobby is in sight. */
import { modeOf } from '../../games/modes.js';
import { badge, button, notice, pager } from '../../lib/components.js';
import { h, renderer } from '../../lib/dom.js';
import { icon } from '../../lib/icons.js';
import { poll } from '../../lib/lifetime.js';
import { hasFreeSeat, isAttended } from '../../session/documents.js';
import { getWithOthers } from '../../session/player.js';
import { route } from '../../session/router.js';
import { caveLink } from '../../widgets/cave_link.js';
import { playerNames } from '../../widgets/player_name.js';

/** @typedef {import('../../session/documents.js').Room & {viewers: number}} ListedRoom */

const REFRESH_MS = 4000;
const PAGE_SIZE = 12;

/** @param {ListedRoom} room */
function status(room) {
  const { phase, paused, seats, capacity } = room;
  if (!isAttended(room)) return badge('Away');
  if (phase === 'lobby') return badge(`Waiting ${seats.length}/${capacity}`, 'amber');
  if (phase === 'result') return badge('Results');
  if (phase === 'over') return badge('Ended');
  return paused ? badge('Paused') : badge('Live', 'live');
}

/** @type {(room: ListedRoom, me: string | undefined) => HTMLElement} */
function roomRow(room, me) {
  const mine = room.seats.some(({ player }) => player === me);
  const mode = modeOf(room);
  const names = room.seats.length > 0 ? playerNames(room.seats) : 'Nobody yet';
  /** @type {(label: string, screen: string, classes: string) => HTMLElement} */
  const link = (label, screen, classes) =>
    button(label, route([screen, room.id]), classes, { 'data-key': `${screen} ${room.id}` });
  return h(
    'li',
    { class: 'panel live-room' },
    icon(mode.icon),
    h(
      'div',
      {},
      h('p', { class: 'clip' }, h('b', {}, names)),
      h('p', { class: 'muted clip' }, mode.label, room.cave && [' · ', caveLink(room.cave)]),
      h('p', { class: 'muted' }, status(room), room.viewers > 0 && ` ${room.viewers} watching`),
    ),
    (mine || hasFreeSeat(room)) && link(mine ? 'Return' : 'Join', 'play', 'primary small'),
    !mine && link('Watch', 'watch', 'small'),
  );
}

/** @param {AbortSignal} signal */
export function liveRooms(signal) {
  let offset = 0;
  /** @type {string | undefined} */
  let me;
  const list = h('div', { class: 'stack' });
  const show = renderer(list, (/** @type {{items: ListedRoom[], total: number} | null} */ page) => {
    if (!page) return notice('No word from the server', 'Trying again in a moment.');
    if (page.total === 0) {
      return notice('The mine is quiet', 'Start a game, and others can watch it from here.');
    }
    const turn = (/** @type {number} */ to) => {
      offset = to;
      return refresh();
    };
    return [
      h(
        'ul',
        { class: 'cards live-rooms' },
        page.items.map((room) => roomRow(room, me)),
      ),
      pager({ offset, limit: PAGE_SIZE, total: page.total }, turn),
    ];
  });
  /** @type {() => Promise<void>} */
  const refresh = async () => {
    const page = await getWithOthers('api/rooms', { offset, limit: PAGE_SIZE }).catch(() => null);
    if (page?.total) me ??= (await getWithOthers('api/me').catch(() => null))?.player;
    show(page);
  };
  poll(signal, REFRESH_MS, refresh);
  return h('section', { class: 'stack' }, h('h2', {}, 'Live now'), list);
}
