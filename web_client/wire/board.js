// Reads the bodies of keyframes and deltas. See docs/reference/wire.md.
import { WireError } from './records.js';

/** @import { Reader, WireRecord } from './records.js' */
/** @import { Actor, Board, BoardEvent, Change, Delta } from './view.js' */

const MAX_SIDE = 256;
const MAX_ACTORS = 512;
const MAX_COUNTERS = 64;
const MAX_EXTRAS = 32;
const MAX_EVENTS = 256;
export const CELL_VALUES = 64;
const LONG_RUN = 4;

const Section = { CELLS: 1, ACTORS: 2, COUNTERS: 4, EVENTS: 8, NEXT_TICK: 16, CHECKSUM: 32 };
/** A delta's flag for details and extras, and the byte before those of a keyframe. */
const DETAILS = 64;
const Form = { CLEARED: 0, SET: 1, MOVED: 2, COUNT: 3 };
const EventHas = { PLAYER: 1, POSITION: 2, VALUE: 4 };
const ActorOp = { SKIP: 225, REMOVE: 226, ADD: 227, EDIT: 240 };
const STEP_REACH = 7;
const STEP_SPAN = 2 * STEP_REACH + 1;
const EDITABLE = /** @type {const} */ (['x', 'y', 'facing', 'pose']);

/**
 * @param {WireRecord} record
 * @param {Reader} reader
 * @returns {{board: Board, events: BoardEvent[]}}
 */
export function readKeyframe({ board: index, timeMs }, reader) {
  const tick = reader.unsigned();
  const nextTickMs = reader.signed();
  const width = reader.upTo(MAX_SIDE);
  const height = reader.upTo(MAX_SIDE);
  const subcells = reader.upTo(0x7fffffff);
  if (!width || !height || !subcells) throw new WireError('a board has no size');
  const cells = readRuns(reader, width * height);
  const actors = inOrder(reader.list(MAX_ACTORS, () => readActor(reader)));
  const counters = reader.list(MAX_COUNTERS, () => reader.signed());
  const scene = { tick, nextTickMs, width, height, subcells, cells, actors, counters };
  const events = readEvents(reader);
  const more = reader.left > 0 && reader.byte() === DETAILS && readDetails(cells, reader);
  return { board: { index, timeMs, stale: false, ...scene, ...more }, events };
}

/**
 * Throws a WireError at a gap or a wrong checksum.
 * @param {Board} board
 * @param {Reader} reader
 * @returns {Delta}
 */
export function applyDelta(board, reader) {
  const tick = (board.tick + 1) >>> 0;
  if (reader.byte() !== tick % 256) throw new WireError('a tick is missing');
  board.tick = tick;
  const sections = reader.byte();
  const previousActors = board.actors;
  const changes = sections & Section.CELLS ? changeCells(board.cells, reader) : [];
  if (sections & Section.ACTORS) board.actors = changeActors(previousActors, reader);
  if (sections & Section.COUNTERS) changeCounters(board.counters, reader);
  const events = sections & Section.EVENTS ? readEvents(reader) : [];
  if (sections & Section.NEXT_TICK) board.nextTickMs = (board.nextTickMs + reader.signed()) | 0;
  if (sections & Section.CHECKSUM && reader.unsigned() !== checksum(board)) {
    throw new WireError('the checksum is wrong');
  }
  if (board.details) {
    changeDetails(board.details, changes, sections & DETAILS ? reader : null);
    const extras = sections & DETAILS ? readExtras(reader) : [];
    if (extras.length > 0) board.extras = extras;
  }
  return { board, changes, previousActors, events };
}

/** @type {(reader: Reader) => number[]} */
const readExtras = (reader) => reader.list(MAX_EXTRAS, () => reader.signed());

/** @type {(cells: Uint8Array, reader: Reader) => Pick<Board, 'details' | 'extras'>} */
function readDetails(cells, reader) {
  const details = cells.slice();
  for (let runs = reader.upTo(cells.length), end = 0; runs > 0; runs--) {
    const start = end + reader.upTo(cells.length - end);
    end = start + reader.upTo(cells.length - start);
    details.fill(reader.byte(), start, end);
  }
  return { details, extras: readExtras(reader) };
}

/** @type {(details: Uint8Array, changes: Change[], reader: Reader | null) => void} */
function changeDetails(details, changes, reader) {
  for (const change of changes) {
    change.previousDetail = details[change.index];
    details[change.index] = change.value;
  }
  let at = -1;
  reader?.list(changes.length, () => {
    at += 1 + reader.upTo(changes.length - at - 2);
    details[changes[at].index] = reader.byte();
  });
}

/** @type {(reader: Reader, size: number) => Uint8Array} */
function readRuns(reader, size) {
  const cells = new Uint8Array(size);
  for (let at = 0; at < size;) {
    const byte = reader.byte();
    let run = (byte >> 6) + 1;
    if (run === LONG_RUN) run += reader.varint();
    if (at + run > size) throw new WireError('a run passes the end of the board');
    cells.fill(byte % CELL_VALUES, at, (at += run));
  }
  return cells;
}

/** @type {(cells: Uint8Array, reader: Reader) => Change[]} */
function changeCells(cells, reader) {
  let index = -1;
  return reader.list(cells.length, () => {
    const place = reader.unsigned();
    const form = place % Form.COUNT;
    const byte = form === Form.CLEARED ? 0 : reader.byte();
    index += 1 + Math.floor(place / Form.COUNT);
    if (index >= cells.length) throw new WireError('a change lies outside the board');
    const previous = cells[index];
    cells[index] = byte % CELL_VALUES;
    const moved = form === Form.MOVED ? 1 + 2 * (byte >> 6) : 0;
    return { index, value: cells[index], previous, moved };
  });
}

/** @type {(reader: Reader) => Actor} */
const readActor = (reader) => ({
  id: reader.signed(),
  kind: reader.signed(),
  x: reader.signed(),
  y: reader.signed(),
  facing: reader.signed(),
  pose: reader.signed(),
});

/** @type {(actors: Actor[]) => Actor[]} */
function inOrder(actors) {
  if (actors.length > MAX_ACTORS || actors.some(({ id }, at) => at && id <= actors[at - 1].id)) {
    throw new WireError('actors are out of order, or too many');
  }
  return actors;
}

/** @type {(before: Actor[], reader: Reader) => Actor[]} */
function changeActors(before, reader) {
  /** @type {Actor[]} */
  const after = [];
  let at = 0;
  const take = () => {
    if (at === before.length) throw new WireError('a change names no actor');
    return before[at++];
  };
  for (let count = reader.upTo(2 * MAX_ACTORS); count > 0; count--) {
    const op = reader.byte();
    if (op === ActorOp.ADD) after.push(readActor(reader));
    else if (op === ActorOp.REMOVE) take();
    else if (op === ActorOp.SKIP) after.push(...reader.list(MAX_ACTORS, take));
    else after.push(changeActor(take(), op, reader));
  }
  return inOrder(after.concat(before.slice(at)));
}

/** @type {(before: Actor, op: number, reader: Reader) => Actor} */
function changeActor(before, op, reader) {
  const actor = { ...before };
  if (op < ActorOp.SKIP) {
    actor.x = (actor.x + (op % STEP_SPAN) - STEP_REACH) | 0;
    actor.y = (actor.y + Math.floor(op / STEP_SPAN) - STEP_REACH) | 0;
  } else if (op >= ActorOp.EDIT) {
    EDITABLE.forEach((field, bit) => {
      if (op & (1 << bit)) actor[field] = (actor[field] + reader.signed()) | 0;
    });
  } else {
    throw new WireError('an unknown change to an actor');
  }
  return actor;
}

/** @type {(counters: number[], reader: Reader) => void} */
function changeCounters(counters, reader) {
  for (let more = true; more;) {
    const byte = reader.byte();
    const index = byte >> 1;
    if (index >= counters.length) throw new WireError('a change names no counter');
    counters[index] = (counters[index] + reader.signed()) | 0;
    more = (byte & 1) === 1;
  }
}

/** @type {(reader: Reader) => BoardEvent[]} */
const readEvents = (reader) =>
  reader.list(MAX_EVENTS, () => {
    const head = reader.upTo(2 ** 35 - 1);
    return {
      kind: Math.floor(head / 8) | 0,
      player: head & EventHas.PLAYER ? reader.signed() : -1,
      x: head & EventHas.POSITION ? reader.signed() : 0,
      y: head & EventHas.POSITION ? reader.signed() : 0,
      value: head & EventHas.VALUE ? reader.signed() : 0,
    };
  });

/** @type {(value: number) => number} */
function mix(value) {
  const spread = Math.imul(value, 0x9e3779b1);
  return Math.imul(spread ^ (spread >>> 15), 0x85ebca6b);
}

/** @type {(board: Board) => number} */
function checksum({ cells, actors, counters, tick, nextTickMs }) {
  const sum = cells.reduce((total, value, at) => (total + mix(at * CELL_VALUES + value)) | 0, 0);
  const fields = actors.flatMap(({ id, kind, x, y, facing, pose }) => [
    id,
    kind,
    x,
    y,
    facing,
    pose,
  ]);
  const numbers = [tick, nextTickMs, ...fields, ...counters];
  return numbers.reduce((hash, number) => mix(hash ^ number), sum) >>> 0;
}
