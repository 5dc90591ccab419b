/** How each mode is named, scored and offered. A new mode is a row here. */
import { formatDuration, formatNumber, ordinal, plural } from '../lib/format.js';
import { caveName } from '../session/documents.js';

/** @import { IconName } from '../lib/icons.js' */
/** @import { Room, Standing } from '../session/documents.js' */
/** @import { Stat } from './game.js' */

/**
 * @typedef {object} Mode
 * @property {string} label
 * @property {IconName} icon
 * @property {string} [pitch] One line on how it plays. The lobby offers the modes that have one.
 * @property {string} goal One line on how it is won, for someone who has never seen it.
 * @property {string} [openGoal] Replaces it once the exit is open.
 * @property {string} [set] Where its cave picker opens.
 * @property {'solo' | 'multiplayer' | 'demo'} flow Which of widgets/room/flows.js shows it between games.
 * @property {string[]} scoreline Keys of MODE_STATS or of the game's stats.
 * @property {Record<string, string>} [labels] For stats that mean something else in this mode.
 * @property {string[]} columns Keys of COLUMNS, for the results.
 * @property {(standing: Standing) => string} [tally] How far a lone player got, if not in points.
 * @property {boolean} [ghosts] The other boards show through the one in focus.
 * @property {boolean} [team] All win or lose together.
 */

/** @type {Record<string, Stat>} Stats that any game has. */
export const MODE_STATS = {
  lives: {
    label: 'Lives',
    icon: 'heart',
    value: ({ room: { run } }) => run?.lives?.toString() ?? null,
  },
  speedrun: {
    label: 'Run',
    icon: 'flag',
    value: ({ room: { run, phase }, gameMs }) =>
      run?.speedrun ? formatDuration(run.time_ms + (phase === 'playing' ? gameMs : 0), 1) : null,
  },
  elapsed: {
    label: 'Race',
    icon: 'flag',
    value: ({ standing, gameMs }) => formatDuration(standing?.time_ms || gameMs, 1),
  },
  stopwatch: {
    label: 'Try',
    icon: 'flag',
    value: (moment) => MODE_STATS.elapsed.value(moment),
  },
  place: {
    label: 'Place',
    value: ({ standing }) => (standing ? ordinal(standing.rank) : null),
    tone: ({ standing }) => (standing?.rank === 1 ? 'good' : ''),
  },
};

const STATUSES = {
  playing: 'Playing',
  dead: 'Lost',
  timeout: 'Out of time',
  retired: 'Left',
  unopposed: 'Last one left',
};

/** @param {Standing} standing Their time if they got out, or else what became of them. */
export const finishOf = ({ status, time_ms }) =>
  status === 'exited' ? formatDuration(time_ms) : STATUSES[status];

/** @type {Record<string, {label: string, value: (standing: Standing) => string | number}>} */
export const COLUMNS = {
  finish: { label: 'Exit', value: finishOf },
  diamonds: { label: 'Diamonds', value: ({ diamonds }) => diamonds },
  score: { label: 'Score', value: ({ score }) => formatNumber(score) },
  deaths: { label: 'Deaths', value: ({ deaths }) => deaths },
  kills: { label: 'Kills', value: ({ kills }) => kills },
};

/** @type {Mode} */
const solo = {
  label: 'Solo',
  icon: 'miner',
  goal: 'Gather enough diamonds to open the exit, and reach it in time.',
  openGoal: 'The exit is open: reach it in time.',
  flow: 'solo',
  scoreline: ['diamonds', 'worth', 'clock', 'score', 'lives', 'speedrun'],
  columns: ['finish', 'diamonds', 'score'],
};

/** @type {Record<string, Mode>} */
export const MODES = {
  solo,
  demo: { ...solo, label: 'Demo', flow: 'demo' },
  expedition: {
    label: 'Expedition',
    icon: 'boomerang',
    goal: 'Fight down ten floors to the thief at the bottom, and stay alive.',
    flow: 'solo',
    scoreline: ['floor', 'foes', 'coins', 'descent'],
    columns: ['finish', 'kills'],
    // Its score only orders runs: it is 100 a floor, plus the kills.
    tally: ({ score, kills }) => `floor ${(score - kills) / 100} · ${plural(kills, 'kill')}`,
  },
  race: {
    label: 'Race',
    icon: 'flag',
    pitch: 'Everyone digs a copy of one cave. First to the exit wins.',
    goal: 'First through the exit wins. Enough diamonds open it.',
    openGoal: 'First through the exit wins, and it is open.',
    set: 'races',
    flow: 'multiplayer',
    scoreline: ['place', 'diamonds', 'clock', 'elapsed'],
    columns: ['finish', 'diamonds', 'deaths'],
    ghosts: true,
  },
  coop: {
    label: 'Co-op',
    icon: 'heart',
    pitch: 'One cave and one quota. Gather the diamonds together.',
    goal: 'One team: gather enough diamonds to open the exit, and reach it in time.',
    openGoal: 'One team: the exit is open, so reach it in time.',
    set: 'arenas',
    flow: 'multiplayer',
    scoreline: ['diamonds', 'own', 'clock', 'score'],
    columns: ['diamonds', 'score', 'deaths'],
    team: true,
  },
  versus: {
    label: 'Versus',
    icon: 'skull',
    pitch: 'Take the most diamonds, and drop boulders on your rivals.',
    goal: 'Whoever has the most diamonds at the end wins.',
    set: 'arenas',
    flow: 'multiplayer',
    scoreline: ['place', 'own', 'diamonds', 'clock'],
    labels: { own: 'Diamonds win', diamonds: 'Opens exit' },
    columns: ['diamonds', 'score', 'kills', 'deaths'],
  },
};

/** @type {Mode} In a qualifier or a premiere. */
const oneTry = {
  ...solo,
  label: 'Try',
  goal: 'The fastest time to the exit wins. Enough diamonds open it.',
  openGoal: 'The fastest time to the exit wins, and it is open.',
  scoreline: ['diamonds', 'clock', 'stopwatch'],
};

/** @param {{mode: string, tournament?: {id: string, try?: object} | null}} room Or a match. */
export const modeOf = ({ mode, tournament }) =>
  (tournament?.try ? oneTry : MODES[mode]) ?? { ...solo, label: mode };

/** @param {Pick<Room, 'mode' | 'cave'>} room */
export const placeName = (room) => caveName(room.cave) || modeOf(room).label;
