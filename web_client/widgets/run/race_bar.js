/** What a run shows under the scoreline: the gap to each ghost, and the time to beat. */
import { playerColor } from '../../engine/render/player_colors.js';
import { Counter } from '../../games/caves/numbers.js';
import { button } from '../../lib/components.js';
import { fill, h, setText } from '../../lib/dom.js';
import { formatDuration } from '../../lib/format.js';
import { icon, pixelIcon } from '../../lib/icons.js';
import { onAbort } from '../../lib/lifetime.js';
import { medalIcon } from '../medals/medals.js';
import { formatGap, gapMs, gapTone } from './verdict.js';

/** @import { Board } from '../../wire/view.js' */
/** @import { Moment } from '../../games/game.js' */
/** @import { RunGhost } from './ghosts.js' */
/** @import { Target } from './verdict.js' */

const GHOST =
  '..#####.. .#######. ##..#..## ##..#..## ######### ######### ######### ######### #.##.##.#';
const FLASH_MS = 1100;
/** For a few ticks after a pause, a board that is shown ahead still has the times from before it. */
const TRUSTED_WITHIN_MS = 400;

export const ghostIcon = () => pixelIcon(GHOST);

/** @param {Target} target */
export const targetIcon = ({ medal, row }) =>
  medal ? medalIcon(medal) : icon(row?.rank === 1 ? 'crown' : 'flag');

/** @param {Moment} now The game time of the tick on show, where `gameMs` runs on between ticks. */
function tickTimeMs({ board, room, gameMs }) {
  const exactMs = board.timeMs - room.started_ms;
  return Math.abs(exactMs - gameMs) < TRUSTED_WITHIN_MS ? exactMs : gameMs;
}

/** @type {(a: RunGhost, b: RunGhost) => boolean} */
const isSameGhost = (a, b) => a.match === b.match && a.name === b.name && a.seat === b.seat;

/** @param {RunGhost} ghost */
function ghostChip(ghost) {
  const gap = h('b', { class: 'run-gap' });
  const element = h(
    'li',
    { style: { '--seat': playerColor(ghost.seat) } },
    ghostIcon(),
    h('bdi', { class: 'clip' }, ghost.name),
    gap,
  );
  /** @param {number | null} ms Null until there is a gap: the ghost's time stands there. */
  const show = (ms) => {
    const whole = ghost.exitMs === null ? '' : formatDuration(ghost.exitMs);
    setText(gap, ms === null ? whole : formatGap(ms));
    gap.dataset.tone = ms === null ? '' : gapTone(ms);
  };
  show(null);
  return { ghost, element, show };
}

/**
 * @param {import('../stage/stage.js').Stage} stage
 * @param {AbortSignal} signal
 * @param {() => unknown} onChoose Asks for other ghosts.
 */
export function createRaceBar(stage, signal, onChoose) {
  const list = h('ul', { class: 'run-ghosts', 'aria-label': 'Gap to each ghost' });
  const target = h('p', { class: 'run-target' });
  const choose = button([ghostIcon(), h('span', {}, 'Ghosts')], onChoose, 'quiet small', {
    'aria-label': 'Ghosts',
  });
  /** @type {ReturnType<typeof ghostChip>[]} */
  let chips = [];
  let diamonds = Infinity;

  /** @param {number} ms It appears under the miner, which is where the player is looking. */
  function flash(ms) {
    const at = stage.focusPoint();
    if (!at) return;
    const { left, top } = stage.field.getBoundingClientRect();
    const style = { left: `${at.x - left}px`, top: `${at.y - top}px` };
    const shown = h(
      'b',
      { class: 'run-gap run-flash', 'data-tone': gapTone(ms), style },
      formatGap(ms),
    );
    stage.field.querySelector('.run-flash')?.remove();
    stage.field.append(shown);
    setTimeout(() => shown.remove(), FLASH_MS);
  }

  /** @type {(timeMs: number, timeOf: (ghost: RunGhost) => number | null | undefined) => number | undefined} */
  function compare(timeMs, timeOf) {
    const gaps = chips.flatMap(({ ghost, show }) => {
      const ghostMs = timeOf(ghost);
      if (!ghostMs) return [];
      show(gapMs(timeMs, ghostMs));
      return gapMs(timeMs, ghostMs);
    });
    return gaps[0];
  }

  /** @param {{board: Board}} tick */
  function onTick({ board }) {
    const [before, now] = [diamonds, stage.moment()];
    diamonds = board.counters[Counter.DIAMONDS];
    if (board.tick <= 1) for (const { show } of chips) show(null);
    if (!now || diamonds <= before) return;
    const first = compare(tickTimeMs(now), ({ diamondsMs }) => diamondsMs[diamonds - 1]);
    if (first !== undefined) flash(first);
  }
  onAbort(signal, stage.view.on('delta', onTick));

  return {
    gaps: list,
    /** For the player alone. */
    own: [target, choose],
    /** @param {RunGhost[]} ghosts */
    showGhosts(ghosts) {
      chips = ghosts.map(
        (ghost) => chips.find((chip) => isSameGhost(chip.ghost, ghost)) ?? ghostChip(ghost),
      );
      fill(
        list,
        chips.map(({ element }) => element),
      );
    },
    /** @param {Target | undefined} next */
    showTarget: (next) =>
      fill(
        target,
        next && [
          targetIcon(next),
          h('bdi', { class: 'clip' }, next.label),
          h('b', {}, formatDuration(next.timeMs)),
        ],
      ),
    /** @param {number} timeMs */
    showExit: (timeMs) => void compare(timeMs, ({ exitMs }) => exitMs),
  };
}
