import { modeOf } from '../../games/modes.js';
import { badge, button, confirmed, panel } from '../../lib/components.js';
import { h } from '../../lib/dom.js';
import { plural } from '../../lib/format.js';
import { adminApi } from '../../session/admin.js';
import { route } from '../../session/router.js';
import { askToBan } from '../../widgets/moderation/actions.js';
import { showPlayerCard } from '../../widgets/moderation/player_card.js';
import { line, liveList } from './list.js';

/** @typedef {() => Promise<void>} Refresh */

/** @type {(seat: any, refresh: Refresh) => HTMLElement[]} */
function playerButtons(seat, refresh) {
  /** @param {string} label */
  const named = (label) => ({ 'aria-label': label, 'data-key': label });
  return [
    button('Ban', () => askToBan(seat, refresh), 'small', named(`Ban ${seat.name}`)),
    button(
      'More',
      () => showPlayerCard(seat.player, refresh),
      'small',
      named(`More for ${seat.name}`),
    ),
  ];
}

/** @type {(room: any, seat: any, refresh: Refresh) => HTMLElement} */
function seatLine(room, seat, refresh) {
  const kick = () =>
    adminApi.post(`api/admin/rooms/${room.id}/kick`, { seat: seat.seat }).then(refresh);
  return line(
    [seat.name, seat.bot && [' ', badge('Bot')]],
    seat.player && (seat.connected ? seat.address : 'away'),
    !room.tournament &&
      confirmed(
        'Kick',
        seat.name,
        'They cannot return to this room, nor can newcomers from their network.',
        kick,
      ),
    seat.player && playerButtons(seat, refresh),
  );
}

/** @type {(room: any, refresh: Refresh) => HTMLElement} */
function roomRow(room, refresh) {
  const close = () => adminApi.delete(`api/admin/rooms/${room.id}`).then(refresh);
  const phase = room.paused ? 'paused' : room.phase;
  const heading = [
    h('b', {}, modeOf(room).label, room.cave && ` · ${room.cave.name}`),
    ' ',
    badge(phase, phase === 'playing' ? 'live' : ''),
    room.visibility === 'unlisted' && [' ', badge('Unlisted')],
    room.tournament && [' ', badge(room.tournament.name, 'amber')],
  ];
  const actions = room.tournament
    ? button('Organise', route(['organise', room.tournament.id]), 'small')
    : [
        button('Watch', route(['watch', room.watch_id]), 'small', { 'data-key': room.id }),
        confirmed('Close', `room ${room.id}`, 'Everyone leaves, and its game is not saved.', close),
      ];
  const seats = room.seats.map((/** @type {any} */ seat) => seatLine(room, seat, refresh));
  return h(
    'li',
    {},
    line(heading, plural(room.viewers, 'viewer'), actions),
    h('div', { class: 'admin-seats' }, seats),
  );
}

/** @param {Refresh} refresh */
export function roomsPanel(refresh) {
  const list = liveList({
    load: (paging) => adminApi.get('api/admin/rooms', paging),
    empty: 'No room is open.',
    row: (room) => roomRow(room, refresh),
  });
  return { ...list, element: panel('Rooms', list.element) };
}
