// The usual theme: soil, brick and grey rock, all tinted by the cave. The others replace parts of it.
import { overlay } from '../../../engine/render/sprite.js';
import { cavePalette } from '../art/palette.js';
import * as terrain from '../art/terrain.js';
import * as things from '../art/things.js';

/** @import { Palette, Sprite } from '../../../engine/render/sprite.js' */

/**
 * @typedef {object} Theme
 * @property {(colors: readonly string[]) => Palette} palette from a cave's seven colours
 * @property {typeof ART} art
 * @property {(x: number, y: number, luck: number) => Sprite} soilAt This and the next choose from
 *   sprites that are kept.
 * @property {(x: number, y: number, luck: number) => Sprite} floorAt
 * @property {string} [lamp] the colour of a miner's light
 * @property {boolean} [flat] It has no shadows, rims or marks, which would blend its colours.
 */

const ART = {
  ...terrain,
  ...things,
  WALLS: [terrain.WALL],
  /** Lies on dirt that is open above. @type {Sprite} */
  CAP: [],
  /** Hangs in the space under anything solid. @type {Sprite[]} */
  OVERHANGS: [[]],
};

const RARE_FIND = 61;
const SOILS_WITH_FINDS = terrain.FINDS.map((find, i) => overlay(terrain.DIRTS[i], find, 4, 4));

/** @type {Theme} */
export const EARTH = {
  palette: cavePalette,
  art: ART,
  soilAt: (_x, _y, luck) => (luck % RARE_FIND ? terrain.DIRTS : SOILS_WITH_FINDS)[luck % 3],
  floorAt: (_x, _y, luck) => terrain.FLOORS[(luck >> 2) & 1],
  lamp: '#ffe4b8',
};
