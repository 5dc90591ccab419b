/** A solo run: pausing, the end of each attempt, and the end of the run. */
import { h } from '../../lib/dom.js';
import { formatDuration, formatNumber, plural } from '../../lib/format.js';
import { namer } from '../../session/documents.js';
import { route } from '../../session/router.js';
import { choice, choices, leave, roomPanel, savedLine } from '../../widgets/room/panel.js';
import { gameOf } from '../index.js';

/** @import { Child } from '../../lib/dom.js' */
/** @import { Room, Run } from '../../session/documents.js' */
/** @import { Flow, Situation } from '../../widgets/room/flows.js' */

/** @param {[string, string | number][]} pairs */
export const figures = (...pairs) =>
  h(
    'dl',
    { class: 'room-figures' },
    pairs.map(([label, value]) =>
      h('div', {}, h('dt', { class: 'label' }, label), h('dd', {}, value)),
    ),
  );

/** @type {(now: Situation, ...buttons: Child[]) => Child} */
export const playerChoices = ({ seat }, ...buttons) => seat !== null && choices(...buttons);

/** @type {(now: Situation, paused: boolean) => void} */
export const setPaused = ({ send }, paused) => send({ type: 'pause', paused });

/** @param {Pick<Situation, 'stage' | 'room'>} now */
export function fate({ stage, room }) {
  const moment = stage.moment();
  const text = moment && gameOf(room).fate(moment.board, moment.actor, namer(room, moment.board));
  return text || 'the miner was lost';
}

/** @param {Situation} now */
const pausedPanel = (now) =>
  roomPanel(
    'Paused',
    '',
    now.room.cave?.hint && h('p', { class: 'muted' }, now.room.cave.hint),
    playerChoices(
      now,
      choice('Resume', () => setPaused(now, false), 'primary'),
      choice('Retry', () => now.send({ type: 'retry' })),
      choice('Leave', () => leave(now)),
    ),
  );

/** @param {Situation} now */
function wonPanel(now) {
  const { room, standings, send } = now;
  const { time_ms = 0, diamonds = 0, score = 0 } = standings[0] ?? {};
  return roomPanel(
    'Cave cleared!',
    'good low',
    figures(
      ['Time', formatDuration(time_ms)],
      ['Diamonds', diamonds],
      ['Points', formatNumber(score)],
    ),
    savedLine(room),
    playerChoices(
      now,
      choice('Continue', () => send({ type: 'continue' }), 'primary'),
    ),
  );
}

/** @type {(now: Situation, run: Run) => HTMLElement} */
function lostPanel(now, run) {
  const intermission = now.room.cave?.intermission && !run.speedrun;
  const lives =
    run.lives === null ? 'The clock runs on.' : `${plural(run.lives, 'life', 'lives')} left.`;
  const label = intermission || run.lives === 0 ? 'Continue' : 'Try again';
  return roomPanel(
    fate(now),
    'bad low',
    h('p', { class: 'muted' }, intermission ? 'An intermission costs no life.' : lives),
    playerChoices(
      now,
      choice(label, () => now.send({ type: 'continue' }), 'primary'),
    ),
  );
}

/** @type {Record<string, {title: string, tone: string}>} */
const ENDINGS = {
  completed: { title: 'You made it!', tone: 'good' },
  game_over: { title: 'Game over', tone: 'bad' },
  practice: { title: 'Practice over', tone: '' },
};

/** @type {(now: Situation, run: Run) => HTMLElement | null} */
function overPanel(now, run) {
  const { cave, level } = now.room;
  if (!cave) return null;
  const { title, tone } = ENDINGS[run.outcome ?? ''] ?? ENDINGS.game_over;
  return roomPanel(
    title,
    tone,
    h('p', { class: 'muted room-fate' }, fate(now)),
    figures(
      ['Score', formatNumber(run.score)],
      ['Cave', `${cave.number}/${cave.count}`],
      ['Time', formatDuration(run.time_ms, run.speedrun ? 2 : 0)],
    ),
    savedLine(now.room),
    choices(
      now.seat !== null && choice('Play again', () => now.send({ type: 'retry' }), 'primary'),
      choice('Leaderboard', route(['leaderboards', 'cave', cave.set, cave.number], { level })),
      choice('Lobby', () => leave(now)),
    ),
  );
}

/** @type {Partial<Record<Room['phase'], (now: Situation, run: Run) => HTMLElement | null>>} */
const PANELS = {
  playing: (now) => (now.room.paused ? pausedPanel(now) : null),
  result: (now, run) => (run.outcome === 'exited' ? wonPanel(now) : lostPanel(now, run)),
  over: overPanel,
};

/** @type {Flow} */
export const solo = {
  panel: (now) => (now.room.run && PANELS[now.room.phase]?.(now, now.room.run)) ?? null,

  commands(now) {
    const { room, send } = now;
    const won = room.run?.outcome === 'exited';
    return {
      retry: () => send({ type: won ? 'continue' : 'retry' }),
      pause: () => room.phase === 'playing' && setPaused(now, !room.paused),
    };
  },

  onAway(now) {
    if (now.room.phase === 'playing' && !now.room.paused) setPaused(now, true);
  },
};
