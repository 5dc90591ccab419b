/** What lies over the boards while there is no live feed. */
import { modeOf } from '../../games/modes.js';
import { h } from '../../lib/dom.js';
import { sentence } from '../../lib/format.js';
import { isAttended, roomOf } from '../../session/documents.js';
import { remount, route } from '../../session/router.js';
import { recallRun, waitingRuns } from '../../session/runs.js';
import { choice, choices, roomPanel } from './panel.js';

/** @import { Connection } from '../../net/connection.js' */
/** @import { Room } from '../../session/documents.js' */

/** @typedef {{title: string, text: string, offer?: 'watch' | 'rejoin'}} Ending */

/** @type {(room: Room | undefined, watching: boolean) => Ending} */
function goneEnding(room, watching) {
  if (!room) {
    return {
      title: 'This room is gone',
      text: 'It has closed, or the link is wrong or out of date.',
    };
  }
  // The server turns spectators out in the same way when it changes the link to watch by.
  if (watching && room.visibility === 'unlisted' && isAttended(room)) {
    const text =
      'The room has closed, or its link to watch has changed. Ask a player for the new one.';
    return { title: 'This link no longer works', text };
  }
  const replays = room.recorded === false ? '' : ' Finished games are in Replays.';
  return { title: 'The room has closed', text: `Play here is over.${replays}` };
}

/** @type {(connection: Connection, watching: boolean) => Ending} */
function endingOf({ closeReason, view }, watching) {
  const room = roomOf(view);
  const text = sentence(closeReason?.message || 'the server closed the connection');
  switch (closeReason?.code) {
    case 4001:
      return {
        title: 'Playing elsewhere',
        text: 'Your seat moved to another tab or device.',
        offer: 'rejoin',
      };
    case 4003: {
      const mayWatch = !watching && room?.visibility === 'public';
      return { title: 'Removed from the room', text, offer: mayWatch ? 'watch' : undefined };
    }
    case 4004:
      return goneEnding(room, watching);
    case 4009:
      return { title: 'You have no seat here', text, offer: 'watch' };
    default:
      return { title: 'Disconnected', text, offer: 'rejoin' };
  }
}

/** @type {(title: string, text: string) => HTMLElement} */
const waiting = (title, text) =>
  roomPanel(title, 'late', h('div', { class: 'room-dots' }), h('p', { class: 'muted' }, text));

const connecting = () => waiting('Connecting', 'Lighting the lamps…');

/** @type {(connection: Connection, roomId: string, watching: boolean) => HTMLElement} */
function endingPanel(connection, roomId, watching) {
  const { title, text, offer } = endingOf(connection, watching);
  const watchId = roomOf(connection.view)?.watch_id ?? roomId;
  return roomPanel(
    title,
    '',
    h('p', { class: 'muted' }, text),
    choices(
      offer === 'watch' && choice('Watch instead', route(['watch', watchId]), 'primary'),
      offer === 'rejoin' && choice('Join again here', remount, 'primary'),
      choice('Back to the lobby', '#/', offer ? '' : 'primary'),
    ),
  );
}

/** @param {string} roomId */
const waitingRunPanel = (roomId) =>
  roomPanel(
    'Your run is waiting',
    '',
    h('p', { class: 'muted' }, 'It is kept for a day, just as you left it.'),
    choices(
      choice('Continue', () => recallRun(roomId).then(remount), 'primary'),
      choice('Back to the lobby', '#/'),
    ),
  );

/**
 * A run that waits on disk has no room, so only the list of runs tells it from one that is gone.
 * @type {(roomId: string, otherwise: HTMLElement) => HTMLElement}
 */
function offerWaitingRun(roomId, otherwise) {
  const asking = connecting();
  waitingRuns()
    .catch(() => [])
    .then((runs) => {
      const answer = runs.some(({ id }) => id === roomId) ? waitingRunPanel(roomId) : otherwise;
      asking.replaceWith(answer);
      /** @type {HTMLElement} */ (answer.querySelector('.primary')).focus({ preventScroll: true });
    });
  return asking;
}

/** @param {Room | undefined} room */
const keptFor = (room) =>
  room && !room.tournament && modeOf(room).flow === 'solo'
    ? 'A run is kept for a day.'
    : 'A seat is kept for a minute.';

/** @type {(connection: Connection, roomId: string, watching: boolean) => HTMLElement} */
export function connectionPanel(connection, roomId, watching) {
  const { state, view, closeReason } = connection;
  if (state === 'reconnecting') {
    const kept = watching ? '' : keptFor(roomOf(view));
    return waiting('Reconnecting', `The connection was lost. ${kept}`);
  }
  if (state !== 'gone') return connecting();
  const ending = endingPanel(connection, roomId, watching);
  const cameToPlay = 'seat' in connection;
  return closeReason?.code === 4004 && cameToPlay ? offerWaitingRun(roomId, ending) : ending;
}
