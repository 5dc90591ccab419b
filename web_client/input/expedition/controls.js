/** What steers an expedition besides its keys: the mouse, a gamepad's sticks and two thumbs. */
import { onFrame } from '../../render/frame_loop.js';
import { Counter } from '../../state/expedition.js';
import { h, useStyles } from '../../ui/dom.js';
import { onAbort } from '../../ui/lifetime.js';
import { followPointer, touchArea, touchButton } from '../touch.js';
import { Pilot } from './pilot.js';

/** @import { Game } from '../../games/index.js' */
/** @import { Stage } from '../../stage/stage.js' */

useStyles(new URL('controls.css', import.meta.url));

const CENTRED = { x: 0, y: 0 };

/** @type {(pilot: Pilot, use: 'walk' | 'aim', label: string) => HTMLElement} */
function thumbStick(pilot, use, label) {
  const knob = h('b', {}, label);
  const pad = h('div', { class: `touch-pad touch-stick ${use}` }, knob);
  return followPointer(pad, (event) => {
    const { left, top, width } = pad.getBoundingClientRect();
    const offsets = event ? [event.clientX - left, event.clientY - top] : [width / 2, width / 2];
    const [x, y] = offsets.map((at) => (2 * at) / width - 1);
    const travel = 50 / Math.max(1, Math.hypot(x, y));
    knob.style.translate = `${x * travel}% ${y * travel}%`;
    pad.classList.toggle('held', Boolean(event));
    pilot.stick(use, 'thumb', { x, y });
  });
}

/** A press on the picture throws towards it. @type {(pilot: Pilot, stage: Stage) => () => void} */
function aimByPointer(pilot, stage) {
  /** @type {PointerEvent | null} */
  let pressed = null;
  // Called every frame too, since the miner moves under a pointer that rests.
  const aim = () => {
    const miner = pressed && stage.focusPoint();
    const lean = pressed && miner && { x: pressed.clientX - miner.x, y: pressed.clientY - miner.y };
    pilot.stick('aim', 'pointer', lean ?? CENTRED);
  };
  stage.boards.classList.add('aimed');
  followPointer(stage.boards, (event) => {
    pressed = event && event.buttons & 1 ? event : null;
    aim();
  });
  return aim;
}

/** @param {Pilot} pilot */
function readGamepads(pilot) {
  const pads = navigator.getGamepads?.() ?? [];
  /** @param {number} axis */
  const sum = (axis) => pads.reduce((total, pad) => total + (pad?.axes[axis] ?? 0), 0);
  pilot.stick('walk', 'gamepad', { x: sum(0), y: sum(1) });
  pilot.stick('aim', 'gamepad', { x: sum(2), y: sum(3) });
}

/** @type {NonNullable<Game['createControls']>} */
export function createControls({ connection, stage, keys, isActive, signal }) {
  const board = () => (isActive() ? connection.view.boards[0] : undefined);
  const send = connection.sendInSequence.bind(connection);
  const pilot = new Pilot(send, board, () => performance.now());
  const aim = aimByPointer(pilot, stage);
  const dash = touchButton(keys, { key: 'dash', label: 'Dash' });

  // Mouse events, because a second button makes no pointer event of its own.
  stage.boards.addEventListener(
    'mousedown',
    ({ button }) => button === 2 && pilot.key('dash', 'pressed'),
  );
  stage.boards.addEventListener('contextmenu', (event) => event.preventDefault());
  addEventListener('blur', () => pilot.releaseAll(), { signal });
  onAbort(
    signal,
    onFrame(() => {
      aim();
      readGamepads(pilot);
      pilot.update();
      dash.classList.toggle('recharging', Boolean(board()?.counters[Counter.DASH]));
    }),
  );

  const touch = touchArea(
    thumbStick(pilot, 'walk', 'Walk'),
    dash,
    thumbStick(pilot, 'aim', 'Throw'),
  );
  touch.classList.add('twin-sticks');
  return { sink: pilot, touch };
}
