/** The settings that have controls. A test holds each `usual` to the server's default. */
import { COLORS } from './options.js';

/** @import { Draft } from './draft.js' */
/** @import { Option } from './options.js' */

const SECONDS = { range: [0, 99999] };
const POINTS = { range: [0, 9999] };
const COUNT = { range: [0, 999999] };
/** @type {Partial<Option>} */
const PERCENT = { range: [0, 100], unit: 'percent' };
/** @type {Partial<Option>} */
const CELLS = { range: [0, 65536], unit: 'cells' };
const GROWTH = { ...PERCENT, parts: ['While slow', 'Afterwards'] };
const STEPS = { ...COUNT, parts: ['Steps'] };
const ONE_TIME = { ...SECONDS, parts: ['Seconds'] };

const MILLED = 'BOULDERf DIAMONDf';
const SLIMED = 'DIAMOND DIAMONDf BOULDER BOULDERf NUT NUTf';
const WAYS = { down: 'Down', up: 'Up', left: 'Left', right: 'Right' };

/** @type {(kind: Option['kind']) => (key: string, label: string, usual: string, more?: Partial<Option>) => Option} */
const maker = (kind) => (key, label, usual, more) => ({ kind, key, label, usual, ...more });
const [text, levels, numbers, flag, choice, element] = /** @type {const} */ ([
  'text',
  'levels',
  'numbers',
  'flag',
  'choice',
  'element',
]).map(maker);

/** @type {Record<string, Option[]>} */
// prettier-ignore
export const OPTIONS = {
  'Name and colours': [
    text('Name', 'Name', ''),
    text('Description', 'Hint', '', { text: 'One line for the player.' }),
    COLORS,
  ],
  'Quota, time and speed': [
    levels('DiamondsRequired', 'Diamonds needed', '10', { range: [-999999, 999999], text: '0 means all of them, and -3 all but three.' }),
    levels('CaveTime', 'Time limit in seconds', '999', SECONDS),
    levels('FrameTime', 'Milliseconds a step', '180 160 140 120', { range: [10, 60000], displaces: 'CaveScheduling', text: 'Lower is faster. Setting it ends an imported cave’s old-machine timing.' }),
  ],
  Points: [
    numbers('DiamondValue', 'Points for a diamond', '0 0', { range: [0, 29999], parts: ['Exit shut', 'Exit open'] }),
    levels('TimeValue', 'Points for each second left', '1 2 3 4 5', POINTS),
  ],
  Miner: [
    numbers('PushingBoulderProb', 'Chance that a push works, %', '0.25 1', { ...PERCENT, parts: ['Each try', 'After a sweet'] }),
    flag('DiagonalMovement', 'Can move diagonally', 'false'),
    element('SnapEffect', 'A grab leaves', 'SPACE'),
    flag('Intermission', 'Bonus cave: failing costs no life', 'false'),
  ],
  Flies: [
    element('FireflyExplodeTo', 'A firefly explodes into', 'EXPLOSION1'),
    element('ButterflyExplodeTo', 'A butterfly explodes into', 'DIAMONDBIRTH1'),
    element('EXPLOSIONEffect', 'An explosion leaves', 'SPACE'),
    element('DIAMONDBIRTHEffect', 'A burst of diamonds leaves', 'DIAMOND'),
  ],
  Amoeba: [
    levels('AmoebaTime', 'Seconds of slow growth', '999', SECONDS),
    numbers('AmoebaGrowthProb', 'Chance of growing, %', '0.03125 0.25', GROWTH),
    levels('AmoebaThreshold', 'Too large at, in cells', '200', CELLS),
    element('AMOEBADIAMONDeffect', 'Sealed in, it turns to', 'DIAMOND'),
    element('AMOEBABOULDEReffect', 'Too large, it turns to', 'BOULDER'),
  ],
  'Walls and slime': [
    levels('MagicWallTime', 'Seconds that a magic wall works', '999', { ...SECONDS, text: 'From the first thing that falls on it.' }),
    flag('MagicWallProperties.convertamoeba', 'A working magic wall turns amoeba to diamonds', 'true'),
    element('MagicWallProperties', 'It turns a diamond into', MILLED),
    element('MagicWallProperties', 'It turns a boulder into', MILLED, { word: 1 }),
    flag('ExpandingWallDirection.changed', 'Widening and rising walls swap ways', 'false'),
    levels('SlimePermeability', 'Chance that slime is open, %', '1', { ...PERCENT, displaces: 'SlimePermeabilityC64', text: 'Each step. Setting it ends an imported cave’s fixed pattern.' }),
  ],
  Doll: [
    flag('DummyProperties.destructable', 'Can be blown up', 'true'),
    flag('DummyProperties.diamondcollector', 'Collects diamonds that fall on it', 'false'),
    flag('DummyProperties.alwayskillsplayer', 'Always takes the miner with it', 'false'),
    flag('DummyProperties.penalty', 'Can be crushed, at a cost in time', 'false'),
    levels('PenaltyTime', 'Seconds that it costs', '30', SECONDS),
  ],
};

/** @type {Record<string, Option[]>} */
// prettier-ignore
export const LATER_OPTIONS = {
  'Gravity and the pot': [
    choice('Gravitation', 'Things fall', 'down', { choices: WAYS }),
    flag('GravityAffectsAll', 'Gravity also turns bladders, falling walls and waiting boulders', 'true'),
    flag('GravitationSwitchActive', 'The gravity switch is lit from the start', 'false'),
    numbers('GravitationChangeDelay', 'Time from the switch to the change', '10', ONE_TIME),
    numbers('SkeletonsForPot', 'Needed to stir the pot', '5', { ...COUNT, parts: ['Skeletons'] }),
    numbers('SkeletonsWorthDiamonds', 'A skeleton counts as', '0', { range: [0, 99], parts: ['Diamonds'] }),
  ],
  'Nuts, nitro and mega boulders': [
    element('Nut.whencrushed', 'A crushed nut becomes', 'NUTCRACK1'),
    element('NITROEXPLOSIONeffect', 'Exploding nitro leaves', 'SPACE'),
    flag('PushingMegaStonesAfterSweet', 'A sweet lets the miner push mega boulders', 'false'),
  ],
  'Through magic walls and slime': [
    element('MagicWallProperties.megastoneto', 'A magic wall turns a mega boulder into', 'NITROF'),
    element('MagicWallProperties.nitropackto', 'It turns nitro into', 'MEGABOULDERF'),
    element('MagicWallProperties.nutto', 'It turns a nut into', 'NUTF'),
    element('MagicWallProperties.flyingstoneto', 'It turns a flying boulder into', 'FLYINGDIAMONDF'),
    element('MagicWallProperties.flyingdiamondto', 'It turns a flying diamond into', 'FLYINGBOULDERF'),
    ...['First', 'Second', 'Third'].flatMap((nth, pair) => [
      element('SlimeProperties', `${nth} thing that slime lets through`, SLIMED, { word: 2 * pair }),
      element('SlimeProperties', `The ${nth.toLowerCase()} comes out as`, SLIMED, { word: 2 * pair + 1 }),
    ]),
  ],
  'More creatures': [
    element('AltFireflyExplodeTo', 'A green firefly explodes into', 'EXPLOSION1'),
    element('AltButterflyExplodeTo', 'An amber butterfly explodes into', 'DIAMONDBIRTH1'),
    element('StoneflyExplodeTo', 'A stonefly explodes into', 'BOULDERBIRTH1'),
    element('DragonflyExplodeTo', 'A dragonfly explodes into', 'EXPLOSION1'),
    flag('EnemyDirectionProperties.startbackwards', 'Creatures start out going backwards', 'false'),
    numbers('EnemyDirectionProperties.time', 'They turn back every', '0', { ...ONE_TIME, text: '0 means never.' }),
    flag('EnemyDirectionProperties.changeathatching', 'Their first turn is when the miner appears', 'false'),
    numbers('BiterProperties', 'A biter waits between moves', '0 DIAMOND', STEPS),
    element('BiterProperties', 'Besides dirt, a biter eats', '0 DIAMOND', { word: 1 }),
  ],
  'Thorny amoeba': [
    levels('Amoeba2Time', 'Seconds that it grows slowly', '999', SECONDS),
    numbers('Amoeba2GrowthProb', 'Chance that it grows, %', '0.03125 0.25', GROWTH),
    levels('Amoeba2Threshold', 'Its limit, in cells', '200', CELLS),
    element('AMOEBA2DIAMONDeffect', 'Once sealed in, it becomes', 'DIAMOND'),
    element('AMOEBA2BOULDEReffect', 'At its limit, it becomes', 'BOULDER'),
    flag('Amoeba2Properties.explode', 'Explodes on meeting amoeba', 'true'),
    element('AMOEBA2EXPLOSIONeffect', 'That explosion leaves', 'SPACE'),
    element('AMOEBA2LOOKSLIKEeffect', 'To players it looks like', 'AMOEBA2'),
  ],
  'Acid, water and bladders': [
    element('AcidProperties', 'Acid eats', 'DIRT 0.03125'),
    numbers('AcidProperties', 'Chance that acid spreads, %', 'DIRT 0.03125', { ...PERCENT, word: 1, parts: ['Each step'] }),
    element('ACIDEffect', 'Acid leaves', 'EXPLOSION3'),
    flag('WaterProperties.doesnotflowdown', 'Water never flows down', 'false'),
    element('BladderProperties', 'A bladder turns into a clock beside', 'DUMMY'),
  ],
  Machines: [
    flag('ReplicatorActive', 'Replicators start switched on', 'true'),
    numbers('ReplicatorDelayFrame', 'A replicator waits between copies', '4', STEPS),
    flag('ConveyorBeltActive', 'Conveyors start switched on', 'true'),
    flag('ConveyorBeltDirection.changed', 'Conveyors start reversed', 'false'),
  ],
  'Clocks and tools': [
    levels('BonusTime', 'Seconds that a clock gives', '30', { range: [-99999, 99999] }),
    numbers('CaveMaxTime', 'Past this, the time starts again from 0', '999', ONE_TIME),
    numbers('PneumaticHammer.frames', 'Hammering a wall takes', '5', STEPS),
    flag('PneumaticHammer.wallsreappear', 'Hammered walls come back', 'false'),
    numbers('PneumaticHammer.wallsreappearframes', 'They come back after', '100', STEPS),
    element('BOMBEXPLOSIONeffect', 'A bomb leaves', 'WALL'),
    flag('RocketLauncher.infinite', 'The launcher never runs out of rockets', 'false'),
  ],
};

export const ALL_OPTIONS = Object.values({ ...OPTIONS, ...LATER_OPTIONS }).flat();

/** @param {Draft} draft Those that no control shows. */
export const otherKeys = ({ keys }) =>
  Object.entries(keys).filter(([name]) => !ALL_OPTIONS.some(({ key }) => key === name));
