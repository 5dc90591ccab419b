/** Giving up one's seat, which merely closing the page does not. It asks first if that loses something. */
import { modeOf } from '../../games/modes.js';
import { button, dialog } from '../../lib/components.js';
import { h } from '../../lib/dom.js';
import { lineupOf, playedAs } from '../../session/documents.js';
import { navigate, route } from '../../session/router.js';

/** @import { Situation } from './flows.js' */

/** @param {Situation} now */
function contestStake({ room, seat, standings }) {
  const own = standings.find((standing) => standing.seat === playedAs(room, seat));
  if (room.phase !== 'playing' || own?.status !== 'playing') return '';
  if (modeOf(room).team) return 'The others play on without you, and you cannot rejoin this game.';
  const rated = room.ranked && !room.tournament;
  const loss = `You forfeit this ${room.mode === 'race' ? 'race' : 'game'}${rated ? ', and your rating falls' : ''}.`;
  const rivals = lineupOf(room).filter((entrant) => entrant.seat !== own.seat);
  return rivals.some(({ connected }) => connected)
    ? loss
    : `${loss} If you stay, and nobody is back within a minute, you win.`;
}

/** @param {Situation} now What leaving would lose, or ''. */
function stakeOf(now) {
  const { room, game, stage } = now;
  if (room.capacity > 1) return contestStake(now);
  if (room.tournament)
    return room.phase === 'result' ? '' : 'This try ends here, and counts as used.';
  return game.flow.stake({ room, board: stage.moment()?.board });
}

/** @param {Situation | undefined} now */
export function leave(now) {
  function go() {
    if (now && now.seat !== null) now.send({ type: 'leave' });
    const event = now?.room.tournament;
    navigate(event ? route(['tournament', event.id]) : '#/');
  }
  const stake = now && now.seat !== null && stakeOf(now);
  if (!stake) return go();
  const pause = now.room.capacity === 1 && !now.room.tournament && now.game.flow.away(now.room);
  if (pause) now.send(pause);
  const asking = dialog(
    'Leave this game?',
    h('p', {}, stake),
    h(
      'div',
      { class: 'row' },
      button('Stay', () => asking.close(), 'primary', { autofocus: true }),
      button('Leave the game', go, 'danger'),
    ),
  );
  asking.classList.add('leave-question');
}

export const closeLeaveQuestion = () =>
  /** @type {HTMLDialogElement | null} */ (document.querySelector('.leave-question'))?.close();
