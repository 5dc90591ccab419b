// What the numbers on a cave's board mean. The names and their reasons are in core/cave/element.h,
// core/rules/cave_scene.h and core/board/input.h, and a test holds this file to them.

/** @import { Board } from '../../wire/view.js' */

export const NOBODY = -1;

/** The classic ones. later/numbers.js has them all. */
export const Element = Object.freeze({
  SPACE: 0,
  DIRT: 1,
  WALL: 2,
  STEEL: 3,
  BRITTLE_STEEL: 4,
  MAGIC_WALL: 5,
  EXPANDING_WALL_H: 6,
  EXPANDING_WALL_V: 7,
  EXPANDING_WALL: 8,
  BOULDER: 9,
  BOULDER_FALLING: 10,
  DIAMOND: 11,
  DIAMOND_FALLING: 12,
  FIREFLY_LEFT: 13,
  FIREFLY_UP: 14,
  FIREFLY_RIGHT: 15,
  FIREFLY_DOWN: 16,
  BUTTERFLY_LEFT: 17,
  BUTTERFLY_UP: 18,
  BUTTERFLY_RIGHT: 19,
  BUTTERFLY_DOWN: 20,
  AMOEBA: 21,
  SLIME: 22,
  DOLL: 23,
  TIME_PENALTY: 24,
  GRAVESTONE: 25,
  INBOX: 26,
  PLAYER_BIRTH_1: 27,
  PLAYER_BIRTH_2: 28,
  PLAYER_BIRTH_3: 29,
  PLAYER: 30,
  EXIT: 31,
  EXIT_OPEN: 32,
  HIDDEN_EXIT: 33,
  HIDDEN_EXIT_OPEN: 34,
  EXPLOSION_1: 35,
  EXPLOSION_2: 36,
  EXPLOSION_3: 37,
  EXPLOSION_4: 38,
  EXPLOSION_5: 39,
  DIAMOND_BIRTH_1: 40,
  DIAMOND_BIRTH_2: 41,
  DIAMOND_BIRTH_3: 42,
  DIAMOND_BIRTH_4: 43,
  DIAMOND_BIRTH_5: 44,
  BOULDER_BIRTH_1: 45,
  BOULDER_BIRTH_2: 46,
  BOULDER_BIRTH_3: 47,
  BOULDER_BIRTH_4: 48,
  STEEL_BIRTH_1: 49,
  STEEL_BIRTH_2: 50,
  STEEL_BIRTH_3: 51,
  STEEL_BIRTH_4: 52,
});

export const Direction = Object.freeze({
  STILL: 0,
  UP: 1,
  UP_RIGHT: 2,
  RIGHT: 3,
  DOWN_RIGHT: 4,
  DOWN: 5,
  DOWN_LEFT: 6,
  LEFT: 7,
  UP_LEFT: 8,
});

export const CaveState = Object.freeze({
  WAITING: 0,
  PLAYING: 1,
  DEAD: 2,
  EXITED: 3,
  TIMEOUT: 4,
});

export const MagicState = Object.freeze({
  DORMANT: 0,
  ACTIVE: 1,
  EXPIRED: 2,
});

export const Counter = Object.freeze({
  STATE: 0,
  CLOCK: 1,
  REQUIRED: 2,
  DIAMOND_VALUE: 3,
  EXIT_OPEN: 4,
  MAGIC_WALL: 5,
  DIAMONDS: 6,
  AMOEBA: 7,
  PLAYERS: 8,
});

export const PlayerCounter = Object.freeze({
  SCORE: 0,
  DIAMONDS: 1,
  DEATH_CAUSE: 2,
  KILLER: 3,
});

export const Pose = Object.freeze({
  UNBORN: 0,
  STANDING: 1,
  WALKING: 2,
  PUSHING: 3,
  GRABBING: 4,
  DEAD: 5,
  EXITED: 6,
  RETIRED: 7,
});

export const DeathCause = Object.freeze({
  NONE: 0,
  BOULDER: 1,
  DIAMOND: 2,
  FIREFLY: 3,
  BUTTERFLY: 4,
  EXPLOSION: 5,
  DOLL: 6,
  GAVE_UP: 7,
  TIMEOUT: 8,
  LAVA: 9,
  WALL: 10,
  GHOST: 11,
  MEGA_BOULDER: 12,
  FLYING_BOULDER: 13,
  FLYING_DIAMOND: 14,
  NUT: 15,
  STONEFLY: 16,
  DRAGONFLY: 17,
  NITRO: 18,
  BOMB: 19,
  ROCKET: 20,
  AMOEBA_2: 21,
});

export const CaveEvent = Object.freeze({
  SCORE: 0,
  TIMER: 1,
  DIAMOND: 2,
  EXIT_OPEN: 3,
  EXPLOSION: 4,
  LANDING: 5,
  DEATH: 6,
  HATCH: 7,
  EXITED: 8,
  PUSH: 9,
  MILL: 10,
  TAKE: 11,
  SWITCH: 12,
  TELEPORT: 13,
  USE: 14,
  GRAVITY: 15,
  THUD: 16,
  BREAK: 17,
  WORK: 18,
});

const COUNTERS_PER_PLAYER = Object.keys(PlayerCounter).length;

/**
 * @param {Pick<Board, 'counters'>} board
 * @param {number} player the actor's id
 * @param {number} counter a PlayerCounter
 */
export const playerCounter = (board, player, counter) =>
  board.counters[Counter.PLAYERS + player * COUNTERS_PER_PLAYER + counter] ?? 0;
