/** Says what killed the miner, from the fatal tick until the next try is under way. */
import { CaveEvent } from '../../games/caves/numbers.js';
import { fill, h } from '../../lib/dom.js';
import { plural } from '../../lib/format.js';
import { icon } from '../../lib/icons.js';
import { onAbort } from '../../lib/lifetime.js';
import { roomOf } from '../../session/documents.js';
import { onTicks } from '../../wire/view.js';
import { fate } from '../room/solo.js';

/** @import { Room } from '../../session/documents.js' */
/** @import { Delta } from '../../wire/view.js' */

/** About as long as a miner takes to appear. */
const LINGER_MS = 1800;

/** @param {Room} room In its result. */
function costOf({ run, cave }) {
  if (!run || run.speedrun) return 'The clock runs on';
  if (run.lives === null) return '';
  return cave?.intermission
    ? 'An intermission costs no life'
    : `${plural(run.lives, 'life', 'lives')} left`;
}

/** @type {(stage: import('../stage/stage.js').Stage, signal: AbortSignal) => (room: Room) => void} */
export function addDeathNotice(stage, signal) {
  const element = stage.field.appendChild(h('div', { class: 'run-death', role: 'status' }));
  /** @type {number | null} The round that was lost, while it is the one on show. */
  let lostRound = null;
  let timer = 0;

  /** @type {(room: Room, cost?: string) => void} */
  function show(room, cost) {
    clearTimeout(timer);
    lostRound = room.round;
    fill(element, icon('skull'), h('b', {}, fate(stage.moment())), cost && h('span', {}, cost));
  }

  /** @param {Pick<Delta, 'events'>} tick */
  function onTick({ events }) {
    const room = roomOf(stage.view);
    if (room && events.some(({ kind }) => kind === CaveEvent.DEATH)) show(room);
  }
  onAbort(signal, onTicks(stage.view, onTick));

  onAbort(signal, () => element.remove());

  return (room) => {
    if (room.phase === 'result' && room.run?.outcome !== 'exited') return show(room, costOf(room));
    if (lostRound === null || room.round === lostRound) return;
    lostRound = null;
    timer = setTimeout(() => fill(element), room.practice ? 0 : LINGER_MS);
  };
}
