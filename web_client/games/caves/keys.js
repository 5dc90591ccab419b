/** @import { Bindings } from '../../engine/input/bindings.js' */

/** @type {Bindings} */
export const CAVE_KEYS = {
  up: { label: 'Up', codes: ['ArrowUp', 'KeyW'], pad: ['up'] },
  left: { label: 'Left', codes: ['ArrowLeft', 'KeyA'], pad: ['left'] },
  down: { label: 'Down', codes: ['ArrowDown', 'KeyS'], pad: ['down'] },
  right: { label: 'Right', codes: ['ArrowRight', 'KeyD'], pad: ['right'] },
  grab: { label: 'Grab', codes: ['Space', 'ShiftLeft'], pad: ['south', 'west', 'shoulder'] },
  give_up: { label: 'Give up this life', codes: ['KeyK'], pad: ['select'] },
};

export const PRACTICE_KEYS = /** @satisfies {Bindings} */ ({
  rewind: { label: 'Rewind', codes: ['KeyZ', 'Backspace'], pad: ['east'] },
  half_speed: { label: 'Half speed', codes: ['KeyX'], pad: ['shoulder'] },
  hint: { label: 'Hint', codes: ['KeyH'], pad: ['select'] },
});

/**
 * A key that is bound twice stays the game's, but practice takes its buttons on a gamepad.
 * @type {(keys: Bindings) => Bindings}
 */
export function withPracticeKeys(keys) {
  /** @type {string[]} */
  const taken = Object.values(PRACTICE_KEYS).flatMap(({ pad }) => pad);
  const own = Object.entries(keys).map(([action, binding]) => [
    action,
    { ...binding, pad: binding.pad?.filter((button) => !taken.includes(button)) },
  ]);
  return { ...Object.fromEntries(own), ...PRACTICE_KEYS };
}
