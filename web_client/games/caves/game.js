/** The classic caves, whole. */
import { createControls } from './controls.js';
import { display } from './display.js';
import { flow } from './flow.js';
import { CAVE_KEYS } from './keys.js';
import { playTick } from './sound.js';

/** @type {import('../game.js').Game} */
export const game = {
  ...display,
  keys: CAVE_KEYS,
  legend: [
    ['Move', ['left', 'up', 'down', 'right']],
    ['Grab', ['grab']],
  ],
  createControls,
  flow,
  playTick,
  hint: ({ cave }) => cave?.hint ?? '',
};
