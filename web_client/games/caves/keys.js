/** @type {import('../../engine/input/bindings.js').Bindings} */
export const CAVE_KEYS = {
  up: { label: 'Up', codes: ['ArrowUp', 'KeyW'], pad: ['up'] },
  left: { label: 'Left', codes: ['ArrowLeft', 'KeyA'], pad: ['left'] },
  down: { label: 'Down', codes: ['ArrowDown', 'KeyS'], pad: ['down'] },
  right: { label: 'Right', codes: ['ArrowRight', 'KeyD'], pad: ['right'] },
  grab: { label: 'Grab', codes: ['Space', 'ShiftLeft'], pad: ['south', 'west', 'shoulder'] },
  give_up: { label: 'Give up this life', codes: ['KeyK'], pad: ['select'] },
};
