// Reads a forecast: a tree of the next ticks of a player's board. See docs/reference/wire.md.
import { CELL_VALUES } from './board.js';
import { Reader, VersionError, WireError } from './records.js';
import { copyBoard } from './view.js';

/** @import { WireRecord } from './records.js' */
/** @import { Actor, Board, BoardEvent } from './view.js' */

export const FORECAST_KIND = 15;
export const DIRECTIONS = 9;
/** The key of a branch that is taken whatever the keys say, as its input is already decided. */
export const ANY_CHOICE = -1;

const VERSION = 1;
const MAX_DEPTH = 12;
const MAX_LISTS = 2048;
const MAX_LIST_LENGTH = 32 * 1024;
const Flag = { MINER_ONLY: 1, DIAGONALS: 2 };
const UNCHANGED = -1;
const ACTOR_FIELDS = /** @type {const} */ (['x', 'y', 'facing', 'pose']);

/**
 * @typedef {object} Forecast
 * @property {number} board
 * @property {number} timeMs the room time at which it was sent
 * @property {number} round
 * @property {number} turn the number of ticks that its board has had in this round
 * @property {number} tick of that board
 * @property {number} actor the player's place among the board's actors
 * @property {boolean} minerOnly
 * @property {boolean} diagonals
 * @property {number} dueMs the room time of the next turn
 * @property {number} heardTurn of the latest input that the server has
 * @property {number} heardMs the room time at which that came
 * @property {number[][]} common for each depth, what its branches are told apart from
 * @property {Branch} root
 *
 * @typedef {object} Tick
 * @property {Board} board after it
 * @property {{index: number, moved: number}[]} changes
 * @property {BoardEvent[]} events
 */

/** @type {(record: WireRecord) => Forecast} */
export function readForecast(record) {
  const reader = new Reader(record.body);
  return { ...readForecastHeader(record, reader), ...readTree(reader) };
}

/** @type {(record: WireRecord, reader: Reader) => Omit<Forecast, 'common' | 'root'>} */
export function readForecastHeader({ board, timeMs }, reader) {
  if (reader.unsigned() !== VERSION) {
    throw new VersionError('The server speaks another version. Reload the page.');
  }
  const [round, turn, tick, actor, flags, heardTurn] = Array.from({ length: 6 }, () =>
    reader.unsigned(),
  );
  return {
    ...{ board, timeMs, round, turn, tick, actor, heardTurn },
    minerOnly: Boolean(flags & Flag.MINER_ONLY),
    diagonals: Boolean(flags & Flag.DIAGONALS),
    dueMs: timeMs + reader.signed(),
    heardMs: timeMs + reader.signed(),
  };
}

/** @param {Reader} reader */
function readTree(reader) {
  const depth = reader.upTo(MAX_DEPTH);
  const readList = () => reader.list(MAX_LIST_LENGTH, () => reader.signed());
  const lists = depth > 0 ? reader.list(MAX_LISTS, readList) : [];
  /** @type {(number[] | undefined)[]} The lists that are named, in order. */
  const named = [];
  while (reader.left > 0) named.push(lists[reader.upTo(lists.length) - 1]);
  const common = Array.from({ length: depth }, (_, at) => named[at] ?? []);
  return { common, root: new Branch([], named, depth, depth) };
}

/** A tick and what may follow it. Few branches are ever looked at, so they are found on demand. */
export class Branch {
  #named;
  #at;
  #depthLeft;
  /** @type {Map<number, Branch> | undefined} */
  #branches;

  /**
   * @param {number[]} outcome of its tick
   * @param {(number[] | undefined)[]} named
   * @param {number} at where in `named` its family is, unless it is at the greatest depth
   * @param {number} depthLeft
   */
  constructor(outcome, named, at, depthLeft) {
    this.outcome = outcome;
    /** What its branches share. */
    this.family = depthLeft > 0 ? named[at] : undefined;
    this.#named = named;
    this.#at = at;
    this.#depthLeft = depthLeft;
  }

  /** By choice: a direction, plus 9 with a grab or a dash. */
  get branches() {
    if (this.#branches) return this.#branches;
    this.#branches = new Map();
    let at = this.#at + 1;
    for (const choice of this.family ? choicesIn(this.family[0]) : []) {
      const outcome = this.#named[at++];
      if (!outcome) continue;
      this.#branches.set(choice, new Branch(outcome, this.#named, at, this.#depthLeft - 1));
      at = skipFamily(this.#named, at, this.#depthLeft - 1);
    }
    return this.#branches;
  }
}

/** @type {(named: (number[] | undefined)[], at: number, depthLeft: number) => number} */
function skipFamily(named, at, depthLeft) {
  const family = depthLeft > 0 && named[at++];
  // Once for each bit of its mask.
  for (let mask = family ? family[0] || 1 : 0; mask; mask &= mask - 1) {
    if (named[at++]) at = skipFamily(named, at, depthLeft - 1);
  }
  return at;
}

/** @param {number} [mask] */
function choicesIn(mask = 0) {
  const choices = [];
  for (let choice = 0; choice < 2 * DIRECTIONS; choice++) {
    if (mask & (1 << choice)) choices.push(choice);
  }
  return mask ? choices : [ANY_CHOICE];
}

/** Reads a list from its start. Past its end, the numbers are 0. */
class Numbers {
  #list;
  #at;

  /** @param {number[]} list */
  constructor(list, at = 0) {
    this.#list = list;
    this.#at = at;
  }

  next() {
    return this.#list[this.#at++] ?? 0;
  }

  /** @type {<Item>(readItem: () => Item) => Item[]} A count, then that many items. */
  items(readItem) {
    const length = this.next();
    if (length > this.#list.length) throw new WireError('a list is cut short');
    const items = [];
    while (items.length < length) items.push(readItem());
    return items;
  }

  pairs() {
    return this.items(() => [this.next(), this.next()]);
  }
}

/** @type {(actor: Actor, branch: Branch) => Actor} The player's actor after a branch's tick. */
export function actorAfter(actor, { outcome: [dx = 0, dy = 0, facing = 0, pose = 0] }) {
  return { ...actor, x: actor.x + dx, y: actor.y + dy, facing, pose };
}

/** @type {(board: Board, actor: number) => number} */
export function cellOfActor({ actors, width, subcells }, actor) {
  const { x, y } = actors[actor];
  return Math.floor(y / subcells) * width + Math.floor(x / subcells);
}

/**
 * Takes one of `parent`'s branches. `before` is left as it is.
 * @param {Forecast} forecast
 * @param {{before: Board, depth: number, parent: Branch, branch: Branch}} place The root's depth is 0.
 * @returns {Tick}
 */
export function tickAlong({ common, actor }, { before, depth, parent, branch }) {
  const shared = new Numbers(common[depth]);
  const own = new Numbers(branch.outcome, ACTOR_FIELDS.length);
  const origin = cellOfActor(before, actor);
  /** @type {Map<number, number>} */
  const codes = new Map();
  editCodes(codes, shared, 0);
  editCodes(codes, new Numbers(parent.family ?? [], 1), origin);
  editCodes(codes, own, origin);

  const board = copyBoard(before);
  board.tick++;
  board.timeMs += before.nextTickMs;
  board.actors = before.actors.map((was, at) => (at === actor ? actorAfter(was, branch) : was));
  for (const [index, code] of codes) setCell(board, index, Math.floor(code / DIRECTIONS));
  for (const [number, difference] of own.pairs()) addToNumber(board, number, difference);
  const changes = [...codes].map(([index, code]) => ({ index, moved: code % DIRECTIONS }));
  return { board, changes, events: editEvents(editEvents([], shared), own) };
}

/** @type {(board: Board, index: number, content: number) => void} */
function setCell({ cells, details }, index, content) {
  cells[index] = content % CELL_VALUES;
  if (details) details[index] = Math.floor(content / CELL_VALUES) || content;
}

/** @type {(codes: Map<number, number>, edits: Numbers, origin: number) => void} */
function editCodes(codes, edits, origin) {
  for (const [offset, code] of edits.pairs()) {
    if (code === UNCHANGED) codes.delete(origin + offset);
    else codes.set(origin + offset, code);
  }
}

/** @type {(board: Board, number: number, difference: number) => void} */
function addToNumber(board, number, difference) {
  const counter = number - 2;
  const field = counter - board.counters.length;
  const extra = field - board.actors.length * ACTOR_FIELDS.length;
  if (number === 0) board.tick += difference;
  else if (number === 1) board.nextTickMs += difference;
  else if (field < 0) board.counters[counter] = (board.counters[counter] + difference) | 0;
  else if (board.extras && extra >= 0) {
    board.extras = board.extras.map((value, at) => (at === extra ? value + difference : value));
  } else {
    const at = Math.floor(field / ACTOR_FIELDS.length);
    const name = ACTOR_FIELDS[field % ACTOR_FIELDS.length];
    if (!board.actors[at]) throw new WireError('a change names no actor');
    board.actors[at] = { ...board.actors[at], [name]: board.actors[at][name] + difference };
  }
}

/** @type {(events: BoardEvent[], edit: Numbers) => BoardEvent[]} */
function editEvents(events, edit) {
  const [start, removed] = [edit.next(), edit.next()];
  const added = edit.items(() => ({
    kind: edit.next(),
    player: edit.next(),
    x: edit.next(),
    y: edit.next(),
    value: edit.next(),
  }));
  return [...events.slice(0, start), ...added, ...events.slice(start + removed)];
}
