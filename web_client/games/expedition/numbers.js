// What the numbers in an expedition's board mean. They mirror core/expedition/expedition_scene.h.

export const TICK_MS = 1000 / 30;
/** Angles run clockwise from up. */
export const TURN = 256;
export const FLOORS = 10;
export const DASH_RECHARGE_TICKS = 90;

/**
 * @template {string} Name
 * @param {Name[]} names
 */
const enumerate = (...names) =>
  /** @type {Record<Name, number>} */ (Object.fromEntries(names.map((name, at) => [name, at])));

export const Terrain = enumerate('BEDROCK', 'GROUND', 'SAND', 'GROWTH', 'ROCK', 'CRACKED_ROCK');
export const Trail = enumerate('NO_TRAIL', 'GREEN_TRAIL', 'RED_TRAIL', 'SCRAPE');
export const Action = enumerate('IDLE', 'MOVING', 'WINDING_UP', 'RUSHING', 'DAZED', 'FALLEN');
export const Ware = enumerate('HEART', 'BOOMERANG', 'CONTAINER', 'HEAVY');
export const Portal = enumerate('START', 'WARP', 'SPEEDRUN', 'DOWN', 'HOME');
export const State = enumerate('OPENING', 'PLAYING', 'DEAD', 'WON');

// prettier-ignore
export const Kind = enumerate(
  'MINER', 'BOOMERANG', 'HEAVY_BOOMERANG', 'SLIME', 'RED_SLIME', 'JUMPER', 'SHIELDER', 'THIEF',
  'KEEPER', 'COIN', 'HEART', 'WARE', 'PORTAL',
);

// prettier-ignore
export const Counter = enumerate(
  'STATE', 'FLOOR', 'HEALTH', 'MAX_HEALTH', 'COINS', 'FOES', 'HELD', 'HELD_HEAVY', 'OWNED',
  'OWNED_HEAVY', 'DASH', 'BOSS_HEALTH', 'BOSS_MAX_HEALTH', 'SPEEDRUN', 'RUN_TICKS', 'KILLS',
  'SAVED_COINS', 'DEEPEST', 'HAS_WON', 'UNUSED_WARES', 'KILLER', 'ARRIVED_TICKS',
);

// prettier-ignore
export const Event = enumerate(
  'THROW', 'CATCH', 'DROP', 'BOUNCE', 'DEFLECT', 'HIT', 'KILL', 'HURT', 'DEATH', 'DASH',
  'DASH_READY', 'SMASH', 'COIN', 'HEAL', 'BUY', 'REFUSE', 'RUSH', 'LAND', 'PORTAL', 'ARRIVE',
  'STEAL', 'ENRAGE', 'WIN',
);

const SCALES = [0.7, 1, 2, 4];

/** @param {number} cell */
export const terrainOf = (cell) => cell & 7;
/** @param {number} cell */
export const trailOf = (cell) => (cell >> 3) & 3;
/** @param {number} cell */
export const isSeen = (cell) => (cell & 32) !== 0;

/** @param {{kind: number, pose: number}} actor The `pose` of a ware or a portal is a figure. */
export function poseOf({ kind, pose }) {
  const bits = kind === Kind.WARE || kind === Kind.PORTAL ? 1 << 9 : pose;
  return {
    action: bits & 7,
    flash: (bits & (1 << 3)) !== 0,
    /** In cells. */
    height: ((bits >> 4) & 31) / 16,
    scale: SCALES[(bits >> 9) & 3],
    faint: (bits & (1 << 11)) !== 0,
    looting: (bits & (1 << 12)) !== 0,
  };
}

/** @param {number} kind */
export const isFoe = (kind) => kind >= Kind.SLIME && kind <= Kind.THIEF;
/** @param {number} kind */
export const isBoomerang = (kind) => kind === Kind.BOOMERANG || kind === Kind.HEAVY_BOOMERANG;

/** @param {number[]} counters Down to the last heart. */
export const healthIsLow = (counters) =>
  counters[Counter.STATE] === State.PLAYING && counters[Counter.HEALTH] <= 2;

const ARRIVAL_CAPTION_TICKS = 72;

/** Read from the board alone, so that seeking a replay never repeats it. @param {number[]} counters */
export function arrivalCaption(counters) {
  const ticks = counters[Counter.RUN_TICKS] - counters[Counter.ARRIVED_TICKS];
  const floor = counters[Counter.FLOOR];
  return floor > 0 && ticks < ARRIVAL_CAPTION_TICKS ? `Floor ${floor}` : '';
}
