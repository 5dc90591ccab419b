/** Each connected gamepad: switching it off, and binding its controls one by one. */
import { captureSignals, connectedPads } from '../../engine/input/gamepad.js';
import { layoutOf, rebindPad } from '../../engine/input/pad_layout.js';
import { button, checkbox, panel, toast } from '../../lib/components.js';
import { h, renderer } from '../../lib/dom.js';
import { onAbort, poll } from '../../lib/lifetime.js';
import { changeSettings, followSettings, settings } from '../../session/settings.js';

/** @import { PadControl, PadModel } from '../../engine/input/pad_layout.js' */

/** @typedef {{id: string, control: PadControl}} Slot */

/** So that someone with only a pad, and one that sends nothing, is not stuck. */
const WAIT_MS = 10_000;
const REFRESH_MS = 250;

/** @type {Record<PadControl, string>} */
const LABELS = {
  up: 'Up',
  left: 'Left',
  down: 'Down',
  right: 'Right',
  south: 'Grab, dash, choose',
  west: 'Grab, throw ahead',
  shoulder: 'Grab, dash, half speed',
  east: 'Back, rewind',
  north: 'Retry',
  select: 'Give up this life, hint',
  start: 'Pause',
  move_up: 'Stick up',
  move_left: 'Stick left',
  move_down: 'Stick down',
  move_right: 'Stick right',
  aim_up: 'Throw upwards',
  aim_left: 'Throw left',
  aim_down: 'Throw downwards',
  aim_right: 'Throw right',
};

const CONTROLS = /** @type {PadControl[]} */ (Object.keys(LABELS));

/** @param {string} signal "hat 9 up" is "Cross up". */
const signalName = (signal) =>
  signal.replace(/^hat \d+/, 'cross').replace(/^./, (first) => first.toUpperCase()) || 'None';

/** @type {(id: string, used: boolean) => void} */
function setUsed(id, used) {
  const others = settings.padsOff.filter((other) => other !== id);
  changeSettings({ padsOff: used ? others : [...others, id] });
}

/** @type {(pad: PadModel, waiting: Slot | null, waitFor: (slot: Slot | null) => void) => HTMLElement} */
function padSection(pad, waiting, waitFor) {
  const { id } = pad;
  const layout = layoutOf(pad);
  const used = !settings.padsOff.includes(id);
  /** @param {PadControl} control */
  function row(control) {
    const armed = waiting?.id === id && waiting.control === control;
    const text = armed ? 'Press it' : signalName(layout[control]);
    const slot = button(
      text,
      () => waitFor(armed ? null : { id, control }),
      armed ? 'small primary' : 'small',
      {
        'aria-label': `${LABELS[control]}, gamepad: ${text}`,
        'data-key': `${id} ${control}`,
        'data-unbound': !layout[control] && !armed,
      },
    );
    return h('tr', {}, h('th', { scope: 'row' }, LABELS[control]), h('td', {}, slot));
  }
  const restore = () => changeSettings({ pads: { ...settings.pads, [id]: {} } });
  return h(
    'div',
    { class: 'stack tight' },
    checkbox(`Use ${id}`, used, (on) => setUsed(id, on)),
    used && [
      h(
        'table',
        { class: 'table key-table' },
        h('tbody', { 'data-menu': true }, CONTROLS.map(row)),
      ),
      button('Restore its defaults', restore, '', { 'data-key': `${id} restore` }),
    ],
  );
}

/** @param {AbortSignal} signal */
export function padPanel(signal) {
  /** @type {Slot | null} */
  let waiting = null;
  let timer = 0;
  const body = h('div', { class: 'stack' });
  const render = renderer(body, (/** @type {{pads: PadModel[]}} */ { pads }) =>
    pads.length > 0
      ? pads.map((pad) => padSection(pad, waiting, waitFor))
      : h('p', { class: 'muted' }, 'Press a button on a gamepad to set it up here.'),
  );

  function draw() {
    const models = new Map(connectedPads().map(({ id, mapping }) => [id, { id, mapping }]));
    const state = { pads: [...models.values()], waiting, bound: [settings.pads, settings.padsOff] };
    render(state);
  }

  /** @type {(pad: Gamepad, padSignal: string) => void} */
  function bind(pad, padSignal) {
    if (pad.id !== waiting?.id) return;
    const [loser] = rebindPad(pad, waiting.control, padSignal);
    if (loser) toast(`${signalName(padSignal)} was taken from ${LABELS[loser]}.`);
    waitFor(null);
  }

  /** @param {Slot | null} slot */
  function waitFor(slot) {
    waiting = slot;
    captureSignals(slot && bind);
    clearTimeout(timer);
    if (slot) timer = setTimeout(() => waitFor(null), WAIT_MS);
    draw();
  }

  followSettings(signal, draw);
  poll(signal, REFRESH_MS, async () => draw());
  onAbort(signal, () => waitFor(null));
  return panel('Gamepads', body);
}
