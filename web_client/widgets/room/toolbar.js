/** The bar above a room's stage: where we are, who is watching, and the buttons. */
import { modeOf, placeName } from '../../games/modes.js';
import { badge, iconButton } from '../../lib/components.js';
import { fill, h, renderer, setText } from '../../lib/dom.js';
import { icon } from '../../lib/icons.js';
import { poll } from '../../lib/lifetime.js';
import { placeInSet, presenceOf, shotOf } from '../../session/documents.js';
import { privacyNote, watchRoute } from '../../session/rooms.js';
import { shareUrl } from '../../session/router.js';
import { caveLink } from '../cave_link.js';
import { embedButton } from '../embed/button.js';
import { shareDialog } from '../share.js';
import { addStageTools } from '../stage/tools.js';
import { flowOf } from './flows.js';
import { leave } from './leave.js';

/** @import { Room } from '../../session/documents.js' */
/** @import { Situation } from './flows.js' */

const PING_REFRESH_MS = 1000;
/** A picture that trails the keys by less than this does not feel late. */
const UNFELT_MS = 15;

/** @type {(element: HTMLElement, link: import('../stage/tools.js').Link) => void} */
function showPing(element, { pingMs, ahead }) {
  const feltMs = ahead?.turns ? Math.round(ahead.feltMs / 10) * 10 : null;
  const hidden = feltMs !== null && feltMs < UNFELT_MS;
  const verdict = hidden ? 'hidden' : `${feltMs} felt`;
  fill(
    element,
    pingMs !== null && [
      h('span', {}, `${pingMs} ms`),
      feltMs !== null && h('span', { class: hidden ? 'ping-hidden' : 'ping-felt' }, verdict),
    ],
  );
  const explanation = hidden
    ? 'Ping. It is hidden: your keys act at once.'
    : `Ping. Your keys act about ${feltMs} ms late.`;
  element.title = feltMs === null ? 'Ping' : explanation;
}

/** @param {Room} room */
function privacyMark(room) {
  if (room.visibility === 'hidden') return null;
  const label = room.visibility === 'public' ? 'Public' : 'Link only';
  return h('span', { class: 'badge room-privacy', title: privacyNote(room) }, label);
}

/** @param {import('../../wire/view.js').View} view The TV's word for a picture that is not live. */
function rerunMark(view) {
  if (view.documents.get('tv')?.demo) return 'Recorded';
  return shotOf(view) === 'replay' ? 'Replay' : '';
}

/** @type {(shown: {room: Room | undefined, rerun: string}) => import('../../lib/dom.js').Child} */
function heading({ room, rerun }) {
  if (!room) return h('h1', { class: 'clip' }, 'Room');
  const link = room.cave && caveLink(room.cave, { level: room.level, newTab: true });
  const name = h('h1', { class: 'clip' }, link ?? placeName(room));
  const unranked = !room.ranked && !room.practice && room.phase !== 'lobby' && badge('Unranked');
  if (!room.cave) return [name, privacyMark(room), unranked];
  const { cave, level } = room;
  const place = `${cave.set_name} · ${placeInSet(cave)} · difficulty ${level}`;
  return [
    name,
    badge(room.practice ? 'Practice' : modeOf(room).label, 'amber'),
    privacyMark(room),
    cave.intermission && room.mode === 'solo' && badge('Intermission', 'good'),
    rerun ? h('span', { class: 'badge cyan demo' }, rerun) : unranked,
    h('p', { class: 'muted clip' }, place),
  ];
}

/**
 * @param {import('../stage/stage.js').Stage} stage
 * @param {import('../../net/connection.js').Connection} connection
 * @param {import('./chat.js').Chat} chat
 * @param {AbortSignal} signal
 */
export function createToolbar(stage, connection, chat, signal) {
  /** @type {Situation | undefined} */
  let now;
  const commands = () => (now && now.seat !== null && flowOf(now.room).commands?.(now)) || {};
  const isDemo = () => Boolean(stage.view.documents.get('tv')?.demo);
  function share() {
    if (now && now.seat !== null) flowOf(now.room).onAway?.(now);
    const fragment = now && !isDemo() ? watchRoute(now.room) : location.hash;
    shareDialog(
      'Watch this game live',
      shareUrl(fragment),
      embedButton(() => fragment),
    );
  }

  const title = h('div', { class: 'room-title' });
  const viewers = h('span');
  const audience = h(
    'span',
    { class: 'room-viewers' },
    icon('eye'),
    viewers,
    h('span', {}, 'watching'),
  );
  const link = iconButton('link', 'Share a link to watch', share);
  const ping = h('span', { class: 'room-ping' });
  const pause = iconButton('pause', 'Pause', () => commands().pause?.());
  const retry = iconButton('retry', 'Retry', () => commands().retry?.());
  const element = h(
    'div',
    { class: 'room-toolbar' },
    iconButton('back', 'Leave', () =>
      leave(connection.state === 'gone' && now ? { ...now, seat: null } : now),
    ),
    title,
    h('div', { class: 'room-link' }, audience, ping),
    pause,
    retry,
    chat.toggle,
    link,
    addStageTools(stage, signal, connection),
  );
  const showHeading = renderer(title, heading);
  poll(signal, PING_REFRESH_MS, async () => showPing(ping, connection));

  return {
    element,
    /** @param {HTMLElement} button */
    add: (button) => retry.after(button),
    /** @param {Situation | undefined} situation */
    show(situation) {
      now = situation;
      showHeading({ room: now?.room, rerun: rerunMark(stage.view) });
      setText(viewers, String(presenceOf(stage.view).viewers));
      // A broadcast carries its game's count, which leaves out the TV's own viewers.
      audience.hidden = Boolean(stage.view.documents.get('tv')?.tournament);
      link.hidden = Boolean(now?.room.tournament?.try); // nobody can watch one
      pause.hidden = !commands().pause;
      retry.hidden = !commands().retry;
    },
  };
}
