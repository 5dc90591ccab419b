/** All gamepads together, as buttons and two sticks. They are polled only while one is connected. */
import { settings } from '../../session/settings.js';
import { PAD_BUTTONS, strengthsOf } from './pad_layout.js';
import { PadReader } from './pad_reader.js';

/** @import { PadButton, PadControl } from './pad_layout.js' */
/** @import { Signals } from './pad_reader.js' */

/** A signal must pass the first to count, and fall below the second to let go. */
const ON = 0.55;
const OFF = 0.35;

/** @typedef {(button: PadButton, down: boolean) => boolean} PadHandler True if it was used. */
/** @typedef {(pad: Gamepad, signal: string) => void} SignalListener */

/** @type {PadHandler[]} The newest comes first. */
let handlers = [];
/** @type {((button: PadButton) => void) | undefined} */
let lastResort;
/** @type {Map<string, {pad: Gamepad, reader: PadReader, signals: Signals}>} By index and id. */
let connected = new Map();
/** @type {((control: PadControl) => number)[]} Of the pads that count now. */
let strengths = [];
/** @type {Set<PadButton>} */
let pressed = new Set();
/** @type {SignalListener | null} Gets signals in place of the handlers. */
let capturing = null;
/** From a capture until everything has been let go, or the signal just bound would act at once. */
let muted = false;

/** @param {PadControl} control */
const strength = (control) => Math.max(0, ...strengths.map((of) => of(control)));

/** @param {'move' | 'aim'} stick From -1 to 1, rightwards and downwards. */
export const padStick = (stick) => ({
  x: strength(`${stick}_right`) - strength(`${stick}_left`),
  y: strength(`${stick}_down`) - strength(`${stick}_up`),
});

export const connectedPads = () => [...connected.values()].map(({ pad }) => pad);

/** @returns {PadButton[]} */
function stickDirection() {
  const { x, y } = padStick('move');
  const horizontal = x < 0 ? 'left' : 'right';
  const vertical = y < 0 ? 'up' : 'down';
  const direction = Math.abs(x) > Math.abs(y) ? horizontal : vertical;
  return Math.hypot(x, y) > (pressed.has(direction) ? OFF : ON) ? [direction] : [];
}

/** A Permissions-Policy, a proxy's or that of a site that embeds us, can make the browser throw. */
function offeredPads() {
  try {
    return navigator.getGamepads();
  } catch {
    return [];
  }
}

function readPads() {
  const before = connected;
  connected = new Map();
  for (const pad of offeredPads()) {
    if (!pad) continue;
    const key = `${pad.index} ${pad.id}`;
    const { reader = new PadReader(), signals: earlier } = before.get(key) ?? {};
    const signals = reader.read(pad, performance.now());
    connected.set(key, { pad, reader, signals });
    for (const [signal, value] of signals) {
      if (value > ON && (earlier?.get(signal) ?? 0) <= ON) capturing?.(pad, signal);
    }
  }
}

function poll() {
  readPads();
  const used = [...connected.values()].filter(({ pad }) => !settings.padsOff.includes(pad.id));
  const anyOn = used.some(({ signals }) => [...signals.values()].some((value) => value > OFF));
  muted = capturing !== null || (muted && anyOn);
  // A browser reports a pad that is being used in another window too.
  const listening = !muted && document.hasFocus();
  strengths = listening ? used.map(({ pad, signals }) => strengthsOf(pad, signals)) : [];

  const before = pressed;
  const down = PAD_BUTTONS.filter((name) => strength(name) > (before.has(name) ? OFF : ON));
  pressed = new Set([...down, ...stickDirection()]);
  for (const name of before) if (!pressed.has(name)) handlers.some((use) => use(name, false));
  for (const name of pressed) {
    if (!before.has(name) && !handlers.some((use) => use(name, true))) lastResort?.(name);
  }
  if (connected.size > 0) requestAnimationFrame(poll);
}

addEventListener('gamepadconnected', () => connected.size > 0 || poll());
poll(); // one may have connected before this loaded

/**
 * @param {PadHandler} handler Asked before those added earlier.
 * @param {AbortSignal} [signal]
 */
export function onGamepad(handler, signal) {
  handlers = [handler, ...handlers];
  signal?.addEventListener('abort', () => (handlers = handlers.filter((use) => use !== handler)));
}

/** @param {(button: PadButton) => void} listener Gets the presses that no handler uses. */
export function onUnusedPress(listener) {
  lastResort = listener;
}

/** @param {SignalListener | null} listener Told of each signal that comes on, until replaced by null. */
export function captureSignals(listener) {
  capturing = listener;
}
