/** The expedition's keys: one hand walks, and the other throws with the arrows or the mouse. */

/** @type {import('../../../engine/input/bindings.js').Bindings} */
export const EXPEDITION_KEYS = {
  walk_up: { label: 'Walk up', codes: ['KeyW'], pad: ['up'] },
  walk_left: { label: 'Walk left', codes: ['KeyA'], pad: ['left'] },
  walk_down: { label: 'Walk down', codes: ['KeyS'], pad: ['down'] },
  walk_right: { label: 'Walk right', codes: ['KeyD'], pad: ['right'] },
  throw_up: { label: 'Throw upwards', codes: ['ArrowUp'] },
  throw_left: { label: 'Throw left', codes: ['ArrowLeft'] },
  throw_down: { label: 'Throw downwards', codes: ['ArrowDown'] },
  throw_right: { label: 'Throw right', codes: ['ArrowRight'] },
  throw: { label: 'Throw ahead', codes: ['KeyE'], pad: ['west'] },
  dash: { label: 'Dash', codes: ['Space', 'ShiftLeft'], pad: ['south', 'shoulder'] },
};
