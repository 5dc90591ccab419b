/** An expedition's panels: pausing, a death and a win. */
import { h } from '../../lib/dom.js';
import { formatDuration, formatNumber } from '../../lib/format.js';
import { choice, leave, roomPanel, savedLine } from '../../widgets/room/panel.js';
import { fate, figures, playerChoices, setPaused, solo } from '../caves/flow.js';
import { Counter, FLOORS, TICK_MS } from './numbers.js';

/** @import { Flow, Situation } from '../../widgets/room/flows.js' */

/** The footer says so too, but a short screen has none. @param {Situation} now */
const saveError = ({ room: { expedition } }) =>
  expedition?.save_error && h('p', { class: 'error-text' }, `Not saved: ${expedition.save_error}`);

/** @param {Situation} now */
const pausedPanel = (now) =>
  roomPanel(
    'Paused',
    '',
    saveError(now) || h('p', { class: 'muted' }, 'Coins and the deepest floor outlast a run.'),
    playerChoices(
      now,
      choice('Resume', () => setPaused(now, false), 'primary'),
      choice('Back to camp', () => now.send({ type: 'retry' })),
      choice('Leave', () => leave(now)),
    ),
  );

/** @param {Situation} now */
function resultPanel(now) {
  const { outcome, speedrun_ms: speedrunMs } = now.room.expedition ?? {};
  const counters = now.stage.moment()?.board.counters;
  if (!counters) return null;
  const won = outcome === 'won';
  const timeMs = speedrunMs ?? counters[Counter.RUN_TICKS] * TICK_MS;
  return roomPanel(
    won ? 'The heart is back!' : fate(now),
    won ? 'good low' : 'bad low',
    figures(
      ['Floor', `${counters[Counter.FLOOR]}/${FLOORS}`],
      ['Kills', counters[Counter.KILLS]],
      ['Savings', formatNumber(counters[Counter.SAVED_COINS])],
      ['Time', formatDuration(timeMs, speedrunMs ? 2 : 0)],
    ),
    saveError(now),
    won && savedLine(now.room),
    playerChoices(
      now,
      choice('Back to camp', () => now.send({ type: 'continue' }), 'primary'),
      Boolean(speedrunMs) && choice('Leaderboard', '#/leaderboards'),
    ),
  );
}

/** @type {Flow} */
export const flow = {
  panel(now) {
    if (now.room.phase === 'result') return resultPanel(now);
    return now.room.paused ? pausedPanel(now) : null;
  },

  // No retry during play: its key lies beside those that walk, and a run is long.
  commands: (now) =>
    now.room.phase === 'result'
      ? { retry: () => now.send({ type: 'continue' }) }
      : { pause: solo.commands?.(now).pause },

  onAway: solo.onAway,
};
