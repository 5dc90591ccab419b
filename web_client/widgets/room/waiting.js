/** A multiplayer room before its game: seats, the invitation and the ready check. */
import { playerColor } from '../../engine/render/player_colors.js';
import { modeOf } from '../../games/modes.js';
import { badge, button, iconButton } from '../../lib/components.js';
import { h } from '../../lib/dom.js';
import { plural } from '../../lib/format.js';
import { icon } from '../../lib/icons.js';
import { botWord, hasFreeSeat, seatOf } from '../../session/documents.js';
import { privacyNote } from '../../session/rooms.js';
import { route, shareUrl } from '../../session/router.js';
import { nameDialog } from '../name_form.js';
import { caveLink } from '../cave_link.js';
import { caveThumbnail } from '../picker/thumbnail.js';
import { linkToPlayer } from '../player_name.js';
import { reportButton, reportableName } from '../report.js';
import { queueOffer } from '../queue/offer.js';
import { shareBox } from '../share.js';
import { leave } from './leave.js';
import { choice, choices, roomPanel } from './panel.js';

/** @import { Seat } from '../../session/documents.js' */
/** @import { Situation } from './flows.js' */

const BOTS = { easy: 'Easy', medium: 'Medium', hard: 'Hard' };

/** @param {Situation} now */
const isOwner = ({ room, seat }) => seat !== null && room.owner === seat;

/** @type {(now: Situation, label: string) => HTMLElement} */
export function readyButton({ room, seat, send }, label) {
  const ready = !seatOf(room, seat)?.ready;
  const toggle = () => send({ type: 'ready', ready });
  return choice(ready ? label : 'Not ready', toggle, ready ? 'primary' : '', 'ready');
}

/** @param {Situation} now */
export function chooseCaveButton(now) {
  const { room, send, signal } = now;
  if (!room.cave || !isOwner(now)) return null;
  const current = { set: room.cave.set, level: room.level };
  const open = async () => {
    const { chooseCave } = await import('../picker/choose.js');
    await chooseCave(
      current,
      signal,
      (cave, level) => send({ type: 'choose', set: cave.set, cave: cave.number, level }),
      // A generated cave has one entrance, so it suits only a race.
      room.mode === 'race' ? (set, level) => send({ type: 'choose', set, level }) : undefined,
    );
  };
  return choice('Choose a cave', open);
}

/** @param {Seat} seat */
function readiness({ connected, ready, bot }) {
  if (!connected && !bot) return badge('Away', 'bad');
  return ready ? badge('Ready', 'good') : badge('Not ready');
}

/** @type {(now: Situation, taken: Seat) => HTMLElement} */
function seatRow(now, taken) {
  const { seat, name, bot, player } = taken;
  const notes = [
    seat === now.seat && 'you',
    seat === now.room.owner && 'host',
    taken.guest && 'guest',
    bot && (bot in BOTS ? `${bot} bot` : botWord(bot)),
  ];
  const kick = button(icon('close'), () => now.send({ type: 'kick', seat }), 'quiet square', {
    'aria-label': `Kick ${name}`,
    title: 'Kick',
    'data-key': `kick ${seat}`,
  });
  return h(
    'li',
    { class: 'seat', style: { '--seat': playerColor(seat) } },
    icon(bot ? 'bot' : 'miner'),
    h(
      'span',
      { class: 'seat-who' },
      h('b', { dir: 'auto' }, linkToPlayer(taken, h('bdi', {}, name), true)),
      ` ${notes.filter(Boolean).join(', ')}`,
    ),
    readiness(taken),
    player && seat !== now.seat && reportButton(`Report ${name}`, reportableName({ player, name })),
    seat === now.seat ? iconButton('pencil', 'Change your name', nameDialog) : isOwner(now) && kick,
  );
}

/** @param {Situation} now */
function botNote({ room }) {
  const warning = room.seats.some(({ bot }) => bot) && room.cave?.bot_warning;
  return warning ? h('p', { class: 'muted room-note' }, warning) : null;
}

/** @param {Situation} now */
export function seatList(now) {
  const { seats, capacity } = now.room;
  const free = capacity - seats.length;
  const addBots = Object.entries(BOTS).map(([strength, label]) =>
    button(label, () => now.send({ type: 'add_bot', strength }), 'small', {
      'aria-label': `Add a bot: ${label}`,
      'data-key': strength,
    }),
  );
  return h(
    'div',
    { class: 'stack tight' },
    h('span', { class: 'label' }, `Players ${seats.length}/${capacity}`),
    h(
      'ul',
      { class: 'stack tight' },
      seats.map((seat) => seatRow(now, seat)),
      free > 0 && h('li', { class: 'seat free' }, plural(free, 'free seat')),
    ),
    absenceNote(now),
    botNote(now),
    isOwner(now) &&
      free > 0 &&
      h('div', { class: 'row tight' }, h('span', { class: 'label' }, 'Add a bot'), addBots),
  );
}

/** @param {Situation} now */
export const invitation = ({ room }) => [
  shareBox('Invite a friend', shareUrl(route(['play', room.id]))),
  h('p', { class: 'muted room-note' }, privacyNote(room)),
];

/** @param {Situation} now Says what will happen while the host is away. */
function absenceNote({ room, seat }) {
  const host = seatOf(room, room.owner);
  if (seat === null || !host || host.connected) return null;
  const text = `${host.name} is away. After a minute someone here stands in as the host.`;
  return h('p', { class: 'muted room-note' }, text);
}

/** @param {Situation} now */
function caveAndInvitation(now) {
  const { room } = now;
  const { cave, level } = room;
  if (!cave) return null;
  const unseen = cave.set === 'fresh';
  const origin = unseen ? 'Revealed at the countdown' : cave.set_name;
  return h(
    'div',
    { class: 'stack' },
    h(
      'div',
      { class: 'waiting-cave' },
      unseen
        ? h('div', { class: 'thumbnail waiting-unseen', 'aria-hidden': 'true' }, '?')
        : caveThumbnail(cave, level),
      h(
        'div',
        {},
        h('b', {}, unseen ? 'A fresh cave' : caveLink(cave, { level, newTab: true })),
        h('p', { class: 'muted' }, `${origin} · difficulty ${level}`),
      ),
    ),
    invitation(now),
  );
}

/** @param {Situation} now */
export function waitingPanel(now) {
  const { room, seat } = now;
  const { label, pitch } = modeOf(room);
  const status = room.seats.length < 2 ? 'waiting for players' : 'get ready';
  return roomPanel(
    `${label}: ${status}`,
    'wide',
    h('p', { class: 'muted' }, pitch),
    queueOffer(now),
    h('div', { class: 'waiting' }, seatList(now), caveAndInvitation(now)),
    seat === null
      ? choices(hasFreeSeat(room) && choice('Take a seat', route(['play', room.id]), 'primary'))
      : choices(
          readyButton(now, 'Ready'),
          chooseCaveButton(now),
          choice('Leave', () => leave(now)),
        ),
  );
}
