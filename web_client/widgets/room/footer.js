/** The line under a room's stage: a hint, whether the last game was saved, and the keys. */
import { COMMANDS, codesOf, keyName } from '../../engine/input/bindings.js';
import { h, renderer } from '../../lib/dom.js';
import { flowOf } from './flows.js';
import { savedLine } from './panel.js';

/** @import { Situation } from './flows.js' */

const DRAINING = 'The server is about to restart. This room is kept, and goes on afterwards.';

/** @param {Situation} now */
function legend(now) {
  const { game } = now;
  const bindings = { ...COMMANDS, ...game.keys };
  const commands = Object.keys(flowOf(now.room).commands?.(now) ?? {});
  /** @type {(label: string, actions: string[]) => HTMLElement} */
  const entry = (label, actions) =>
    h(
      'span',
      {},
      actions.map((action) => h('kbd', {}, keyName(codesOf(bindings, action)[0] ?? '?'))),
      label,
    );
  return h(
    'p',
    { class: 'room-legend' },
    game.legend.map(([label, actions]) => entry(label, actions)),
    commands.map((name) => entry(bindings[/** @type {keyof COMMANDS} */ (name)].label, [name])),
  );
}

export function createFooter() {
  /** @type {Situation | undefined} */
  let now;
  const element = h('div', { class: 'room-footer' });
  const render = renderer(
    element,
    () =>
      now && [
        now.room.draining
          ? h('p', { class: 'error-text', role: 'status' }, DRAINING)
          : h('p', { class: 'room-hint' }, now.game.hint(now.room)),
        now.room.phase === 'playing' && savedLine(now.room, 'Last game'),
        now.seat !== null && legend(now),
      ],
  );
  return {
    element,
    /** @param {Situation | undefined} situation */
    show(situation) {
      now = situation;
      const { phase, match, expedition, draining } = now?.room ?? {};
      const failed = match?.saved === 'no' || Boolean(expedition?.save_error);
      element.classList.toggle('warning', Boolean(draining) || (failed && phase === 'playing'));
      render([now?.room, now?.seat]);
    },
  };
}
