/** Which of a gamepad's signals is which control: the standard layout, then the player's changes. */
import { changeSettings, settings } from '../../session/settings.js';

/** @import { Signals } from './pad_reader.js' */

const BUTTONS = {
  up: 'button 12',
  down: 'button 13',
  left: 'button 14',
  right: 'button 15',
  south: 'button 0',
  east: 'button 1',
  west: 'button 2',
  north: 'button 3',
  shoulder: 'button 5',
  select: 'button 8',
  start: 'button 9',
};

const STANDARD = {
  ...BUTTONS,
  move_up: 'axis 1-',
  move_down: 'axis 1+',
  move_left: 'axis 0-',
  move_right: 'axis 0+',
  aim_up: 'axis 3-',
  aim_down: 'axis 3+',
  aim_left: 'axis 2-',
  aim_right: 'axis 2+',
};

/** Browsers put a hat on axis 9. Axes 2 and 3 are as often triggers as a second stick. */
const OTHER = {
  ...STANDARD,
  up: 'hat 9 up',
  down: 'hat 9 down',
  left: 'hat 9 left',
  right: 'hat 9 right',
  aim_up: '',
  aim_down: '',
  aim_left: '',
  aim_right: '',
};

/** @typedef {keyof typeof BUTTONS} PadButton */
/** @typedef {keyof typeof STANDARD} PadControl */
/** @typedef {Pick<Gamepad, 'id' | 'mapping'>} PadModel */

export const PAD_BUTTONS = /** @type {PadButton[]} */ (Object.keys(BUTTONS));

/** @type {(pad: PadModel) => Record<PadControl, string>} An unbound control has ''. */
export const layoutOf = ({ id, mapping }) => ({
  ...(mapping === 'standard' ? STANDARD : OTHER),
  ...settings.pads[id],
});

/** @type {(pad: PadModel, signals: Signals) => (control: PadControl) => number} */
export function strengthsOf(pad, signals) {
  const layout = layoutOf(pad);
  return (control) => signals.get(layout[control]) ?? 0;
}

/**
 * Gives `control` that signal, and takes it from whatever had it.
 * @type {(pad: PadModel, control: PadControl, signal: string) => PadControl[]} Those that lost it.
 */
export function rebindPad(pad, control, signal) {
  const layout = layoutOf(pad);
  const controls = /** @type {PadControl[]} */ (Object.keys(layout));
  const losers = controls.filter((other) => other !== control && layout[other] === signal);
  const unbound = Object.fromEntries(losers.map((loser) => [loser, '']));
  const own = { ...settings.pads[pad.id], ...unbound, [control]: signal };
  changeSettings({ pads: { ...settings.pads, [pad.id]: own } });
  return losers;
}
