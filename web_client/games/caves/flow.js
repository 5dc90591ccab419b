/** A solo run: pausing, and the end of the run. The end of each attempt is in widgets/run. */
import { formatDuration, formatNumber } from '../../lib/format.js';
import { isNumberedInOrder } from '../../session/documents.js';
import { route } from '../../session/router.js';
import { AGAIN, CONTINUE, LEAVE, RESUME, RETRY, pauseIfRunning, togglePause } from '../messages.js';

/** @import { Room, Run } from '../../session/documents.js' */
/** @import { Panel, SoloFlow, SoloState } from '../game.js' */

/** @param {Room} room A fresh cave or a draft cannot be asked for again. */
function practiceChoice({ cave, level }) {
  if (!cave || cave.set === 'fresh' || cave.set === 'draft') return [];
  return [{ label: 'Practise', action: route(['practice', cave.set, cave.number], { level }) }];
}

/** @type {(now: SoloState) => Panel} */
const pausedPanel = ({ room }) => ({
  title: 'Paused',
  note: room.cave?.hint,
  choices: [
    { label: 'Resume', action: RESUME },
    { label: 'Retry', action: RETRY },
    ...practiceChoice(room),
    { label: 'Leave', action: LEAVE },
  ],
});

/** @type {Record<string, Pick<Panel, 'title' | 'tone'>>} */
const ENDINGS = {
  completed: { title: 'You made it!', tone: 'good' },
  game_over: { title: 'Game over', tone: 'bad' },
  practice: { title: 'Practice over' },
};

/** @type {(cave: NonNullable<Room['cave']>, run: Run) => (string | number)[]} */
function boardOf({ set, number, count }, { speedrun, outcome, ghost }) {
  if (speedrun) return ['speedruns', set];
  return outcome === 'completed' && count > 1 && !ghost ? ['totals', set] : ['cave', set, number];
}

/** @type {(now: SoloState, run: Run) => Panel | null} */
function overPanel({ room, fate, standing }, run) {
  const { cave, level } = room;
  if (!cave) return null;
  const leaderboard = route(['leaderboards', ...boardOf(cave, run)], { level });
  const retried = run.outcome === 'game_over' && standing?.status === 'retired';
  return {
    ...(ENDINGS[run.outcome ?? ''] ?? ENDINGS.game_over),
    cause: retried ? 'retrying took the last life' : fate,
    figures: [
      ['Score', formatNumber(run.score)],
      ['Cave', isNumberedInOrder(cave) ? `${cave.number}/${cave.count}` : cave.number],
      ['Time', formatDuration(run.time_ms)],
    ],
    showsSaving: true,
    choices: [
      { label: 'Play again', action: RETRY },
      ...(run.outcome === 'game_over' ? practiceChoice(room) : []),
      { label: 'Leaderboard', action: leaderboard, forSpectators: true },
      { label: 'Lobby', action: LEAVE, forSpectators: true },
    ],
  };
}

/** @type {Partial<Record<Room['phase'], (now: SoloState, run: Run) => Panel | null>>} */
const PANELS = {
  playing: (now) => (now.room.paused ? pausedPanel(now) : null),
  over: overPanel,
};

/** @param {Room} room After a win it is the same cave again, but a speedrun must go on. */
function retryMessage({ run, phase }) {
  if (phase !== 'result' || run?.outcome !== 'exited') return RETRY;
  return run.speedrun ? CONTINUE : AGAIN;
}

/** @type {SoloFlow} */
export const flow = {
  panel: (now) => (now.room.run && PANELS[now.room.phase]?.(now, now.room.run)) ?? null,
  commands: (room) => ({
    retry: retryMessage(room),
    pause: togglePause(room),
  }),
  away: pauseIfRunning,
  stake: ({ room: { run, phase } }) =>
    run?.score && phase !== 'over' && !run.ends && !run.ghost
      ? `This ${run.speedrun ? 'speedrun' : 'run'} ends here. The caves you reached stay unlocked.`
      : '',
};
