/** What steers an expedition besides its keys: the mouse, a gamepad's sticks and two thumbs. */
import { padStick } from '../../../engine/input/gamepad.js';
import { followPointer, touchArea, touchButton } from '../../../engine/input/touch.js';
import { onFrame } from '../../../engine/render/frame_loop.js';
import { h } from '../../../lib/dom.js';
import { onAbort } from '../../../lib/lifetime.js';
import { Counter } from '../numbers.js';
import { InputTranslator } from './input_translator.js';
import { OrderInputs } from './order_inputs.js';

/** @import { Game, Picture } from '../../game.js' */

const CENTRED = { x: 0, y: 0 };

/** @type {(translator: InputTranslator, use: 'walk' | 'aim', label: string) => HTMLElement} */
function thumbStick(translator, use, label) {
  const knob = h('b', {}, label);
  const pad = h('div', { class: `touch-pad touch-stick ${use}` }, knob);
  return followPointer(pad, (event) => {
    const { left, top, width } = pad.getBoundingClientRect();
    const offsets = event ? [event.clientX - left, event.clientY - top] : [width / 2, width / 2];
    const [x, y] = offsets.map((at) => (2 * at) / width - 1);
    const travel = 50 / Math.max(1, Math.hypot(x, y));
    knob.style.translate = `${x * travel}% ${y * travel}%`;
    pad.classList.toggle('held', Boolean(event));
    translator.stick(use, 'thumb', { x, y });
  });
}

/** A press on the picture throws towards it. @type {(translator: InputTranslator, picture: Picture) => () => void} */
function aimByPointer(translator, picture) {
  /** @type {PointerEvent | null} */
  let pressed = null;
  // Called every frame too, since the miner moves under a pointer that rests.
  const aim = () => {
    const miner = pressed && picture.focusPoint();
    const lean = pressed && miner && { x: pressed.clientX - miner.x, y: pressed.clientY - miner.y };
    translator.stick('aim', 'pointer', lean ?? CENTRED);
  };
  picture.boards.classList.add('aimed');
  followPointer(picture.boards, (event) => {
    pressed = event && event.buttons & 1 ? event : null;
    aim();
  });
  return aim;
}

/** @param {InputTranslator} translator */
function readGamepads(translator) {
  translator.stick('walk', 'gamepad', padStick('move'));
  translator.stick('aim', 'gamepad', padStick('aim'));
}

/** @type {Game['createControls']} */
export function createControls({ connection, picture, keys, isActive, signal }) {
  const board = () => (isActive() ? connection.view.boards[0] : undefined);
  const inputs = new OrderInputs();
  const send = inputs.give.bind(inputs);
  const translator = new InputTranslator(send, board, () => performance.now());
  const aim = aimByPointer(translator, picture);
  const dash = touchButton(keys, { key: 'dash', label: 'Dash' });

  // Mouse events, because a second button makes no pointer event of its own.
  picture.boards.addEventListener(
    'mousedown',
    ({ button }) => button === 2 && translator.key('dash', 'pressed'),
  );
  picture.boards.addEventListener('contextmenu', (event) => event.preventDefault());
  addEventListener('blur', () => translator.releaseAll(), { signal });
  onAbort(
    signal,
    onFrame(() => {
      aim();
      readGamepads(translator);
      translator.update();
      dash.classList.toggle('recharging', Boolean(board()?.counters[Counter.DASH]));
    }),
  );

  const touch = touchArea(
    thumbStick(translator, 'walk', 'Walk'),
    dash,
    thumbStick(translator, 'aim', 'Throw'),
  );
  touch.classList.add('twin-sticks');
  return { sink: translator, inputs, touch };
}
