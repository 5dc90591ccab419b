/** What steers a miner in a cave: the keys, and for thumbs a pad and a button. */
import { touchControls } from '../../engine/input/touch.js';
import { KeyInputs } from './key_inputs.js';

/** @param {import('../../engine/input/keys.js').Keys} keys */
export const caveTouchControls = (keys) => touchControls(keys, [{ key: 'grab', label: 'Grab' }]);

/** @type {import('../game.js').Game['createControls']} */
export function createControls({ keys }) {
  const inputs = new KeyInputs(() => performance.now());
  return { sink: inputs, inputs, touch: caveTouchControls(keys) };
}
