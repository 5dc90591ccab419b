/** A solo run: pausing, the end of each attempt, and the end of the run. */
import { formatDuration, formatNumber, plural } from '../../lib/format.js';
import { isNumberedInOrder } from '../../session/documents.js';
import { route } from '../../session/router.js';
import { CONTINUE, LEAVE, RESUME, RETRY, pauseIfRunning, togglePause } from '../messages.js';

/** @import { Room, Run } from '../../session/documents.js' */
/** @import { Panel, SoloFlow, SoloState } from '../game.js' */

/** @type {(now: SoloState) => Panel} */
const pausedPanel = ({ room }) => ({
  title: 'Paused',
  note: room.cave?.hint,
  choices: [
    { label: 'Resume', action: RESUME },
    { label: 'Retry', action: RETRY },
    { label: 'Leave', action: LEAVE },
  ],
});

/** @type {(now: SoloState) => Panel} */
function wonPanel({ standing }) {
  const { time_ms = 0, diamonds = 0, score = 0 } = standing ?? {};
  return {
    title: 'Cave cleared!',
    tone: 'good',
    low: true,
    figures: [
      ['Time', formatDuration(time_ms)],
      ['Diamonds', diamonds],
      ['Points', formatNumber(score)],
    ],
    showsSaving: true,
    choices: [{ label: 'Continue', action: CONTINUE }],
  };
}

/** @type {(now: SoloState, run: Run) => Panel} */
function lostPanel({ room, fate }, run) {
  const intermission = room.cave?.intermission && !run.speedrun;
  const lives =
    run.lives === null ? 'The clock runs on.' : `${plural(run.lives, 'life', 'lives')} left.`;
  const label = intermission || run.lives === 0 ? 'Continue' : 'Try again';
  return {
    title: fate,
    tone: 'bad',
    low: true,
    note: intermission ? 'An intermission costs no life.' : lives,
    choices: [{ label, action: CONTINUE }],
  };
}

/** @type {Record<string, Pick<Panel, 'title' | 'tone'>>} */
const ENDINGS = {
  completed: { title: 'You made it!', tone: 'good' },
  game_over: { title: 'Game over', tone: 'bad' },
  practice: { title: 'Practice over' },
};

/** @type {(now: SoloState, run: Run) => Panel | null} */
function overPanel({ room: { cave, level }, fate }, run) {
  if (!cave) return null;
  const board = run.speedrun ? ['speedruns', cave.set] : ['cave', cave.set, cave.number];
  const leaderboard = route(['leaderboards', ...board], { level });
  return {
    ...(ENDINGS[run.outcome ?? ''] ?? ENDINGS.game_over),
    cause: fate,
    figures: [
      ['Score', formatNumber(run.score)],
      ['Cave', isNumberedInOrder(cave) ? `${cave.number}/${cave.count}` : cave.number],
      ['Time', formatDuration(run.time_ms, run.speedrun ? 2 : 0)],
    ],
    showsSaving: true,
    choices: [
      { label: 'Play again', action: RETRY },
      { label: 'Leaderboard', action: leaderboard, forSpectators: true },
      { label: 'Lobby', action: LEAVE, forSpectators: true },
    ],
  };
}

/** @type {Partial<Record<Room['phase'], (now: SoloState, run: Run) => Panel | null>>} */
const PANELS = {
  playing: (now) => (now.room.paused ? pausedPanel(now) : null),
  result: (now, run) => (run.outcome === 'exited' ? wonPanel(now) : lostPanel(now, run)),
  over: overPanel,
};

/** @type {SoloFlow} */
export const flow = {
  panel: (now) => (now.room.run && PANELS[now.room.phase]?.(now, now.room.run)) ?? null,
  commands: (room) => ({
    retry: room.run?.outcome === 'exited' ? CONTINUE : RETRY,
    pause: togglePause(room),
  }),
  away: pauseIfRunning,
  stake: ({ room: { run, phase } }) =>
    run?.score && phase !== 'over'
      ? `This ${run.speedrun ? 'speedrun' : 'run'} ends here. The caves you reached stay unlocked.`
      : '',
};
