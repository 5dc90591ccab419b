// What a cave's ticks sound like.
import { EFFECTS } from './effects.js';
import { laterFor } from './later_loader.js';
import { CaveEvent, CaveState, Counter, Element as E, MagicState } from './numbers.js';

/** @import { BoardEvent } from '../../wire/view.js' */

/** @typedef {keyof typeof EFFECTS} EffectName */

const HURRY_SECONDS = 10;
/** Sounds fade over this many cells, down to FAINTEST. */
const EARSHOT_CELLS = 30;
const FAINTEST = 0.25;
const CHIMES = [0, 2, 4, 7, 9];

/** @type {Record<number, EffectName>} */
const EVENT_EFFECTS = {
  [CaveEvent.DIAMOND]: 'collect',
  [CaveEvent.EXPLOSION]: 'explosion',
  [CaveEvent.LANDING]: 'thud',
  [CaveEvent.DEATH]: 'death',
  [CaveEvent.HATCH]: 'hatch',
  [CaveEvent.EXITED]: 'exit',
  [CaveEvent.PUSH]: 'push',
  [CaveEvent.MILL]: 'mill',
};

/** @type {(event: BoardEvent) => EffectName | undefined} */
const effectOf = ({ kind, value }) =>
  kind === CaveEvent.LANDING && value === E.DIAMOND ? 'clink' : EVENT_EFFECTS[kind];

/** Plays a tick as heard by an actor, or by the board's first player.
 * @type {import('../../engine/audio/audio.js').PlayTick} */
export const playTick = (play, { board, changes, events, again }, actor) => {
  const { counters, width, tick } = board;
  const ear = board.actors.find(({ id }) => id === actor) ?? board.actors[0] ?? { x: 0, y: 0 };
  /** @type {(event: BoardEvent) => number} */
  const distance = ({ x, y }) => Math.hypot(x - ear.x, y - ear.y);
  const playing = counters[Counter.STATE] === CaveState.PLAYING;
  const later = laterFor(board);

  // Nearest first, since only the first of each effect in a moment is played.
  for (const event of [...events].sort((a, b) => distance(a) - distance(b))) {
    const name = effectOf(event);
    const effect = later?.soundOf(event, board) ?? (name && EFFECTS[name]);
    if (effect) {
      const note = { collect: counters[Counter.DIAMONDS], clink: event.x + tick }[String(name)];
      play(effect, {
        gain: Math.max(FAINTEST, 1 - distance(event) / EARSHOT_CELLS),
        pan: Math.tanh((event.x - ear.x) / (EARSHOT_CELLS / 2)),
        semitones: note === undefined ? 2 * Math.random() - 1 : CHIMES[note % CHIMES.length],
      });
    } else if (event.kind === CaveEvent.EXIT_OPEN) {
      play(EFFECTS.open);
    } else if (event.kind === CaveEvent.TIMER && playing && event.value <= HURRY_SECONDS) {
      play(EFFECTS.hurry, { semitones: HURRY_SECONDS - event.value });
    }
  }

  const entered = changes.find(({ index }) => index === ear.y * width + ear.x);
  if (!again && entered?.value === E.PLAYER && entered.previous <= E.DIRT) {
    play(entered.previous === E.DIRT ? EFFECTS.dig : EFFECTS.step, {
      semitones: 5 * Math.random(),
    });
  }
  if (playing) later?.playSurroundings(play, { board, events }, ear);
  if (playing && counters[Counter.AMOEBA] && tick % 3 === 0) {
    play(EFFECTS.amoeba, { semitones: 12 * Math.random() });
  }
  if (playing && counters[Counter.MAGIC_WALL] === MagicState.ACTIVE && tick % 2 === 0) {
    play(EFFECTS.mill, { gain: 0.4, semitones: CHIMES[tick % CHIMES.length] });
  }
};
