/** A player's try in a qualifier or a premiere, and a premiere's heat as it is aired. */
import { showError } from '../../lib/components.js';
import { h } from '../../lib/dom.js';
import { formatDuration, plural } from '../../lib/format.js';
import { onAbort } from '../../lib/lifetime.js';
import { roomOf } from '../../session/documents.js';
import { redirect, route } from '../../session/router.js';
import { goToTry } from '../../session/tournament/tries.js';
import { results, verdict } from './multiplayer.js';
import { choice, choices, roomPanel } from './panel.js';

/** @import { OwnTry, Room } from '../../session/documents.js' */
/** @import { Flow, Situation } from './flows.js' */

/** @param {Room} room */
const tryOf = ({ tournament }) => /** @type {OwnTry} */ (tournament?.try);

/** @type {(room: Room, cave: number) => Promise<void>} */
const playCave = ({ tournament }, cave) => goToTry(tournament?.id ?? '', cave, redirect);

/** @type {(room: Room, classes?: string) => HTMLElement} */
const backButton = ({ tournament }, classes) =>
  choice('Back to the tournament', route(['tournament', tournament?.id ?? '']), classes);

/** @param {OwnTry} own */
function triesNote({ premiere, unlimited, cave, caves }) {
  if (premiere) return 'Your run is sealed until the premiere. Tell nobody!';
  const left = unlimited ? '' : ` ${plural(caves[cave - 1].tries_left, 'try', 'tries')} left here.`;
  return `Your best try counts.${left}`;
}

/** @param {Situation} now */
function resultPanel({ room, standings: [result] }) {
  const own = tryOf(room);
  const cleared = result?.status === 'exited';
  const again = own.caves[own.cave - 1].tries_left > 0;
  const next = own.caves.findIndex(({ tries_used: used }) => used === 0) + 1;
  return roomPanel(
    cleared
      ? formatDuration(result.time_ms)
      : `Out, with ${plural(result?.diamonds ?? 0, 'diamond')}`,
    cleared ? 'good' : 'bad',
    h('p', { class: 'muted' }, triesNote(own)),
    choices(
      again && choice('Try again', () => playCave(room, own.cave), 'primary'),
      next > 0 && choice(`Play cave ${next}`, () => playCave(room, next), again ? '' : 'primary'),
      backButton(room, again || next > 0 ? '' : 'primary'),
    ),
  );
}

/** @param {Situation} now Gives this try up, and begins another once the server has ended it. */
function startOver({ room, stage: { view }, send, signal }) {
  const again = () => playCave(room, tryOf(room).cave).catch(showError);
  if (room.phase === 'result') return void again();
  const stop = view.on('document', () => {
    if (roomOf(view)?.phase !== 'result') return;
    stop();
    again();
  });
  onAbort(signal, stop);
  send({ type: 'retry' });
}

/** @type {Flow} */
export const oneTry = {
  panel(now) {
    const { phase, paused } = now.room;
    if (phase === 'result') return resultPanel(now);
    if (paused) return roomPanel('Paused by the referee', '');
    return phase === 'lobby' ? roomPanel('Get ready', '', h('div', { class: 'room-dots' })) : null;
  },
  // Where tries are counted, a slip of the finger must not cost one.
  commands: (now) => (tryOf(now.room).unlimited ? { retry: () => startOver(now) } : {}),
};

/** @type {Flow} */
export const airedHeat = {
  panel: (now) =>
    now.room.phase === 'result'
      ? roomPanel(
          verdict(now).title,
          'late',
          results(now),
          choices(backButton(now.room, 'primary')),
        )
      : null,
};
