/** Gamepads with the standard layout, polled only while one is connected. */

/** Each button's number in that layout. */
const BUTTONS = {
  south: 0,
  east: 1,
  west: 2,
  north: 3,
  shoulder: 5,
  select: 8,
  start: 9,
  up: 12,
  down: 13,
  left: 14,
  right: 15,
};

/** A stick must pass the first to count, and fall below the second to let go. */
const STICK_ON = 0.55;
const STICK_OFF = 0.35;

/** @typedef {keyof typeof BUTTONS} PadButton */
/** @typedef {(button: PadButton, down: boolean) => boolean} PadHandler True if it was used. */

/** @type {PadHandler[]} The newest comes first. */
let handlers = [];
/** @type {Set<PadButton>} */
let pressed = new Set();
let polling = false;

/**
 * @param {readonly number[]} axes
 * @returns {PadButton[]}
 */
function stickDirection([x = 0, y = 0]) {
  const horizontal = x < 0 ? 'left' : 'right';
  const vertical = y < 0 ? 'up' : 'down';
  const direction = Math.abs(x) > Math.abs(y) ? horizontal : vertical;
  return Math.hypot(x, y) > (pressed.has(direction) ? STICK_OFF : STICK_ON) ? [direction] : [];
}

/** @param {Gamepad} pad */
const buttonsDown = (pad) => [
  .../** @type {PadButton[]} */ (Object.keys(BUTTONS)).filter(
    (name) => pad.buttons[BUTTONS[name]]?.pressed,
  ),
  ...stickDirection(pad.axes),
];

function poll() {
  const pads = navigator.getGamepads().filter((pad) => pad !== null);
  const before = pressed;
  pressed = new Set(pads.flatMap(buttonsDown));
  for (const name of before) if (!pressed.has(name)) handlers.some((use) => use(name, false));
  for (const name of pressed) if (!before.has(name)) handlers.some((use) => use(name, true));
  polling = pads.length > 0;
  if (polling) requestAnimationFrame(poll);
}

addEventListener('gamepadconnected', () => polling || poll());

/**
 * @param {PadHandler} handler Asked before those added earlier.
 * @param {AbortSignal} [signal]
 */
export function onGamepad(handler, signal) {
  handlers = [handler, ...handlers];
  signal?.addEventListener('abort', () => (handlers = handlers.filter((use) => use !== handler)));
}
