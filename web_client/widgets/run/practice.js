/** Practice: its keys and buttons, and what it says in place of a run's panels. */
import { codesOf, keyName } from '../../engine/input/bindings.js';
import { followPointer } from '../../engine/input/touch.js';
import { PRACTICE_KEYS, withPracticeKeys } from '../../games/caves/keys.js';
import { LEAVE, RESUME, RETRY } from '../../games/messages.js';
import { h, renderer } from '../../lib/dom.js';
import { formatDuration } from '../../lib/format.js';
import { pixelIcon } from '../../lib/icons.js';
import { onAbort } from '../../lib/lifetime.js';
import { openRoom } from '../../session/rooms.js';
import { choice, choices, roomPanel } from '../room/panel.js';

/** @import { HintStep } from '../../session/documents.js' */
/** @import { Situation } from '../room/flows.js' */

const ICONS = {
  rewind:
    '......... ...#....# ..##...## .###..### ####.#### .###..### ..##...## ...#....# .........',
  half_speed:
    '#######.. .#...#... .#####... ..###.... ...#..... ..#.#.... .#.#.#... .#####... #######..',
  hint: '..#####.. .#######. .#######. .#######. ..#####.. ...###... ......... ...###... ...###...',
};
/** A held key goes back by each of these in turn, and then goes on with the last. */
const REWIND_STEPS_MS = [500, 500, 500, 500, 1000, 1000, 1000, 2000];
/** Under the rate at which a room takes messages. */
const REWIND_EVERY_MS = 220;
const DIRECTIONS = [
  '',
  'up',
  'up-right',
  'right',
  'down-right',
  'down',
  'down-left',
  'left',
  'up-left',
];
const MOVES_IN_WORDS = 4;

/** @type {(steps: HintStep[]) => string} "Right 3, wait 2, grab up…" */
function hintWords(steps) {
  /** @type {{word: string, count: number}[]} */
  const runs = [];
  for (const { direction, grab, wait } of steps) {
    if (wait > 0) runs.push({ word: 'wait', count: wait });
    const word = `${grab ? 'grab ' : ''}${DIRECTIONS[direction]}`;
    const last = runs.at(-1);
    if (last?.word === word) last.count++;
    else runs.push({ word, count: 1 });
  }
  const words = runs.map(({ word, count }) => (count > 1 ? `${word} ${count}` : word));
  return `${words.slice(0, MOVES_IN_WORDS).join(', ')}${words.length > MOVES_IN_WORDS ? '…' : ''}`;
}

/** @param {Situation} now */
function statusOf({ room: { practice, phase, paused, run }, seat }) {
  const hint = practice?.hint;
  if (hint?.searching) return 'The solver is looking for a way…';
  if (hint?.steps.length) return `Follow the arrows${paused ? `: ${hintWords(hint.steps)}` : ''}`;
  if (hint?.starved) return 'The server was too busy to look for a way. Ask again.';
  if (hint) return 'The solver found no way on from here. Rewind, and ask again.';
  if (seat === null) return paused ? 'Paused' : '';
  if (phase === 'over') return run?.outcome === 'exited' ? '' : 'Rewind to take that back.';
  return paused ? 'Paused. Move to go on.' : '';
}

/** @type {(name: keyof typeof ICONS, act: (down: boolean) => void) => HTMLElement} */
function holdButton(name, act) {
  const [code] = codesOf(PRACTICE_KEYS, name);
  const element = h(
    'button',
    { type: 'button', class: 'button small', 'data-key': name },
    pixelIcon(ICONS[name]),
    PRACTICE_KEYS[name].label,
    code && h('kbd', { 'aria-hidden': 'true' }, keyName(code)),
  );
  // A keyboard or a screen reader clicks without a pointer.
  element.addEventListener('click', ({ detail }) => detail === 0 && [true, false].forEach(act));
  element.addEventListener('contextmenu', (event) => event.preventDefault());
  return followPointer(element, (event) => event?.type !== 'pointermove' && act(event !== null));
}

/** @type {(now: Situation, rewind: () => void) => HTMLElement} */
function wonPanel({ room: { cave, level, run }, seat, send }, rewind) {
  async function playRanked() {
    await openRoom({ set: cave?.set, cave: cave?.number, level });
    send(LEAVE);
  }
  return roomPanel(
    'Cleared in practice',
    'good low',
    h('p', { class: 'run-time' }, formatDuration(run?.time_ms ?? 0)),
    h('p', { class: 'muted' }, 'Practice is unranked: it sets no times and wins no medals.'),
    seat !== null &&
      choices(
        choice('Play it for real', playRanked, 'primary'),
        choice('Practise again', () => send(RETRY)),
        choice('Rewind', rewind),
      ),
  );
}

/** @type {import('./index.js').CreateStyle} */
export function createPractice(first) {
  let now = first;
  let rewindTimer = 0;
  let resuming = false;
  /** @type {HTMLElement | null} */
  let won = null;
  const stopRewinding = () => clearTimeout(rewindTimer);
  onAbort(now.signal, stopRewinding);

  /** @param {number} step */
  function rewind(step) {
    resuming = false;
    now.send({ type: 'rewind', ms: REWIND_STEPS_MS[step] });
    const next = Math.min(step + 1, REWIND_STEPS_MS.length - 1);
    rewindTimer = setTimeout(() => rewind(next), REWIND_EVERY_MS);
  }

  /** @type {Record<keyof typeof ICONS, (down: boolean) => void>} */
  const actions = {
    rewind(down) {
      stopRewinding();
      if (down) rewind(0);
    },
    half_speed: (down) => down && now.send({ type: 'speed', half: !now.room.practice?.half_speed }),
    hint: (down) => down && now.send({ type: 'hint' }),
  };
  const names = /** @type {(keyof typeof ICONS)[]} */ (Object.keys(actions));
  const buttons = Object.fromEntries(names.map((name) => [name, holdButton(name, actions[name])]));
  const tools = h('div', { class: 'run-tools' }, Object.values(buttons));
  const status = h('p', { class: 'run-status', role: 'status' });
  const showStatus = renderer(status, (/** @type {string} */ text) => text);
  const isWon = () => now.room.run?.outcome === 'exited';

  return {
    bar: [status, tools],
    update(situation) {
      now = situation;
      won = isWon() ? (won ?? wonPanel(now, () => now.send({ type: 'rewind' }))) : null;
      resuming &&= now.room.paused;
      tools.hidden = now.seat === null;
      buttons.half_speed.setAttribute('aria-pressed', String(now.room.practice?.half_speed));
      showStatus(statusOf(now));
    },
    // The cave stays in sight, and the next move goes on with the game.
    panel: () => won,
    bindings: () => (isWon() ? null : withPracticeKeys(now.game.keys)),
    takeKey(key, down) {
      const name = names.find((each) => each === key);
      if (name) actions[name](down);
      else if (down && key !== 'grab' && now.room.paused && !resuming) {
        resuming = true;
        now.send(RESUME);
      }
      // Presses made while the miner is dead must not be played after the rewind.
      return name !== undefined || (down && now.room.phase === 'over');
    },
    releaseAll: stopRewinding,
  };
}
