/** Rebinding: choose a slot, then press the key for it. */
import { COMMANDS, codesOf, keyName, rebind } from '../../engine/input/bindings.js';
import { CAVE_KEYS, PRACTICE_KEYS } from '../../games/caves/keys.js';
import { EXPEDITION_KEYS } from '../../games/expedition/controls/keys.js';
import { button, toast } from '../../lib/components.js';
import { fill, h } from '../../lib/dom.js';
import { changeSettings, followSettings } from '../../session/settings.js';

/** @typedef {{action: string, slot: number}} Slot */

const SLOTS = [0, 1];

const SECTIONS = {
  Caves: { ...CAVE_KEYS, ...PRACTICE_KEYS },
  Expedition: EXPEDITION_KEYS,
  'Any game': COMMANDS,
};

/** @type {import('../../engine/input/bindings.js').Bindings} */
const BINDINGS = Object.assign({}, ...Object.values(SECTIONS));

/** @param {string} action Those that cannot share a key with it; two games can. */
const rivalsOf = (action) =>
  action in COMMANDS
    ? BINDINGS
    : { ...Object.values(SECTIONS).find((keys) => action in keys), ...COMMANDS };

/** @type {(action: string, code: string) => string} */
function describeLoss(action, code) {
  const left = codesOf(BINDINGS, action).map(keyName).join(' and ') || 'no key';
  return `${keyName(code)} was taken from ${BINDINGS[action].label}, which now has ${left}.`;
}

/** @param {AbortSignal} signal */
export function keyTable(signal) {
  /** @type {Slot | null} */
  let waiting = null;
  const body = h('tbody', { 'data-menu': true });

  /** @param {Slot | null} next */
  function waitFor(next) {
    waiting = next;
    draw();
  }

  /** @type {(action: string, slot: number) => HTMLElement} */
  function slotButton(action, slot) {
    const code = codesOf(BINDINGS, action)[slot];
    const armed = waiting?.action === action && waiting.slot === slot;
    const text = armed ? 'Press a key' : keyName(code ?? 'None');
    return button(
      text,
      () => waitFor(armed ? null : { action, slot }),
      `small ${armed ? 'primary' : ''} ${slot === 0 && !code ? 'danger' : ''}`,
      {
        'aria-label': `${BINDINGS[action].label}, key ${slot + 1}: ${text}`,
        'data-key': `${action} ${slot}`,
        'data-unbound': slot > 0 && !code && !armed,
      },
    );
  }

  function draw() {
    const rows = Object.entries(SECTIONS).map(([title, keys]) => [
      h('tr', {}, h('th', { colspan: 1 + SLOTS.length }, h('h3', {}, title))),
      Object.entries(keys).map(([action, { label }]) =>
        h(
          'tr',
          {},
          h('th', { scope: 'row' }, label),
          SLOTS.map((slot) => h('td', {}, slotButton(action, slot))),
        ),
      ),
    ]);
    fill(body, rows);
  }

  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    if (!waiting || event.repeat) return;
    event.preventDefault();
    const { action, slot } = waiting;
    waitFor(null);
    if (['Escape', 'Tab', ''].includes(event.code)) return;
    const losers = rebind(rivalsOf(action), action, slot, event.code);
    if (losers.length) toast(losers.map((loser) => describeLoss(loser, event.code)).join(' '));
  }

  /** @param {Event} event Whoever has gone on to something else no longer means to rebind. */
  function disarmUnlessHere({ target }) {
    if (waiting && !(target instanceof Node && body.contains(target))) waitFor(null);
  }

  addEventListener('keydown', onKeyDown, { signal, capture: true });
  for (const type of ['pointerdown', 'focusin', 'blur']) {
    addEventListener(type, disarmUnlessHere, { signal });
  }
  followSettings(signal, draw);
  return [
    h('p', { class: 'muted' }, 'Choose a slot, then press its new key. Esc leaves it as it was.'),
    h('table', { class: 'table key-table' }, body),
    button('Restore the default keys', () => changeSettings({ keys: {} })),
  ];
}
