/** A room of several players: the wait for a game, and its results. */
import { modeOf } from '../../games/modes.js';
import { h } from '../../lib/dom.js';
import { seatOf } from '../../session/documents.js';
import { hasFreeSeat } from '../../session/rooms.js';
import { route } from '../../session/router.js';
import { resultsTable } from '../stage/ranking.js';
import { choice, choices, leave, roomPanel, savedLine } from './panel.js';
import { chooseCaveButton, readyButton, waitingPanel } from './waiting.js';

/** @import { Flow, Situation } from './flows.js' */

/** @type {(now: Situation) => {title: string, tone: string}} */
export function verdict({ room, standings, seat }) {
  const winners = standings.filter(({ rank }) => rank === 1);
  if (modeOf(room).team) {
    return standings.some(({ status }) => status === 'exited')
      ? { title: 'Cleared together!', tone: 'good' }
      : { title: 'The cave won', tone: 'bad' };
  }
  if (winners.length !== 1) return { title: 'A draw', tone: '' };
  return winners[0].seat === seat
    ? { title: 'You win!', tone: 'good' }
    : { title: `${winners[0].name} wins`, tone: '' };
}

/** @param {Situation} now */
function resultsPanel(now) {
  const { room, standings, seat } = now;
  const { title, tone } = verdict(now);
  const votes = room.seats.filter(({ ready }) => ready).length;
  return roomPanel(
    title,
    `${tone} late`,
    resultsTable(room, standings, seat),
    savedLine(room),
    h('p', { class: 'muted' }, `${votes} of ${room.seats.length} ready for a rematch`),
    seatOf(room, seat)
      ? choices(
          readyButton(now, 'Rematch'),
          chooseCaveButton(now),
          choice('Leave', () => leave(now)),
        )
      : hasFreeSeat(room) && choices(choice('Take a seat', route(['play', room.id]))),
  );
}

/** @type {Record<string, ((now: Situation) => HTMLElement) | undefined>} */
const PANELS = { lobby: waitingPanel, result: resultsPanel };

/** @type {Flow} */
export const multiplayer = { panel: (now) => PANELS[now.room.phase]?.(now) ?? null };
