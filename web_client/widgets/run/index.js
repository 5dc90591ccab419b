/** All that a solo room on a cave adds to its page: a stopwatch, and a race or practice around it. */
import { onFrame } from '../../engine/render/frame_loop.js';
import { h, setText } from '../../lib/dom.js';
import { formatDuration } from '../../lib/format.js';
import { onAbort } from '../../lib/lifetime.js';
import { createRescue } from '../rescue/attempt.js';
import { addDeathNotice } from './death_notice.js';
import { createPractice } from './practice.js';
import { createRace } from './race.js';

/** @import { Bindings } from '../../engine/input/bindings.js' */
/** @import { Situation } from '../room/flows.js' */

/**
 * A way to play a cave alone.
 * @typedef {object} Style
 * @property {HTMLElement[]} bar What stands beside the stopwatch.
 * @property {(now: Situation) => void} update
 * @property {() => HTMLElement | null | undefined} panel One that keeps itself up to date, in place
 *   of the flow's. Null for none at all, and undefined to leave it to the flow.
 * @property {() => Bindings | null} [bindings] In place of the game's.
 * @property {(key: string, down: boolean) => boolean} [takeKey] False if it is for the game.
 * @property {() => void} [releaseAll]
 *
 * @typedef {(now: Situation) => Style} CreateStyle
 */

/** @param {Situation} now */
const isRun = ({ room }) => room.mode === 'solo' && !room.tournament;

/** @type {(now: Situation) => Style} Its `signal` ends it. */
function createRun(now) {
  const { stage, signal } = now;
  const { practice, rescue } = now.room;
  const style = (rescue ? createRescue : practice ? createPractice : createRace)(now);
  const stopwatch = h('b', { class: 'run-stopwatch', role: 'timer', 'aria-label': 'Stopwatch' });
  const bar = h('div', { class: 'run-bar' }, stopwatch, style.bar);
  stage.addBar(bar);
  // A button that kept the focus would be pressed again by the key that grabs.
  bar.addEventListener('mousedown', (event) => event.preventDefault());
  const showDeath = addDeathNotice(stage, signal);
  const stop = onFrame(() => {
    const { standing, gameMs = 0 } = stage.moment() ?? {};
    setText(stopwatch, formatDuration(standing?.time_ms || gameMs));
  });
  onAbort(signal, stop);
  onAbort(signal, () => bar.remove());
  return {
    ...style,
    update(later) {
      style.update(later);
      showDeath(later.room);
    },
  };
}

/** The run of whichever room a page shows, which on the TV changes. */
export function followRun() {
  /** @type {{roomId: string, style: Style, life: AbortController} | undefined} */
  let current;
  return {
    style: () => current?.style,
    /** @param {Situation | undefined} now */
    update(now) {
      if (!now) return;
      if (current?.roomId !== now.room.id) {
        current?.life.abort();
        const life = new AbortController();
        now.signal.addEventListener('abort', () => life.abort(), { signal: life.signal });
        current = isRun(now)
          ? { roomId: now.room.id, style: createRun({ ...now, signal: life.signal }), life }
          : undefined;
      }
      current?.style.update(now);
    },
  };
}
