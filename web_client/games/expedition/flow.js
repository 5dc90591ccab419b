/** An expedition's panels: pausing, a death and a win. */
import { formatDuration, formatNumber } from '../../lib/format.js';
import { CONTINUE, LEAVE, RESUME, RETRY, pauseIfRunning, togglePause } from '../messages.js';
import { Counter, FLOORS, TICK_MS } from './numbers.js';

/** @import { Room } from '../../session/documents.js' */
/** @import { Panel, SoloFlow, SoloState } from '../game.js' */

/** The footer says so too, but a short screen has none. @param {Room} room */
const saveError = ({ expedition }) =>
  expedition?.save_error ? `Not saved: ${expedition.save_error}` : '';

/** @type {(now: SoloState) => Panel} */
const pausedPanel = ({ room }) => ({
  title: 'Paused',
  note: saveError(room) ? '' : 'Coins and the deepest floor outlast a run. Wares last for one.',
  error: saveError(room),
  choices: [
    { label: 'Resume', action: RESUME },
    { label: 'Back to camp', action: RETRY },
    { label: 'Leave', action: LEAVE },
  ],
});

/** @type {(now: SoloState) => Panel | null} */
function resultPanel({ room, board, fate }) {
  if (!board) return null;
  const { counters } = board;
  const { outcome, speedrun_ms: speedrunMs } = room.expedition ?? {};
  const won = outcome === 'won';
  const timeMs = speedrunMs ?? counters[Counter.RUN_TICKS] * TICK_MS;
  return {
    title: won ? 'The heart is back!' : fate,
    tone: won ? 'good' : 'bad',
    low: true,
    figures: [
      ['Floor', `${counters[Counter.FLOOR]}/${FLOORS}`],
      ['Kills', counters[Counter.KILLS]],
      ['Savings', formatNumber(counters[Counter.SAVED_COINS])],
      ['Time', formatDuration(timeMs, speedrunMs ? 2 : 0)],
    ],
    error: saveError(room),
    showsSaving: won,
    choices: [
      { label: 'Back to camp', action: CONTINUE },
      ...(speedrunMs ? [{ label: 'Leaderboard', action: '#/leaderboards/expedition' }] : []),
    ],
  };
}

/** @type {SoloFlow} */
export const flow = {
  panel(now) {
    if (now.room.phase === 'result') return resultPanel(now);
    return now.room.paused ? pausedPanel(now) : null;
  },

  // No retry during play: its key lies beside those that walk, and a run is long.
  commands: (room) =>
    room.phase === 'result' ? { retry: CONTINUE } : { pause: togglePause(room) },

  away: pauseIfRunning,

  stake: ({ room, board }) =>
    room.phase === 'playing' && board?.counters[Counter.FLOOR]
      ? 'This expedition ends here. Your coins and your deepest floor are kept.'
      : '',
};
