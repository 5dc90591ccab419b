// Shows a player's own cave ahead of the feed. The feed's ticks of that board go to a copy that
// nobody sees, and the View gets ticks from the forecast along the player's inputs instead. To its
// listeners those are ordinary deltas, and a correction is a keyframe.
import { ANY_CHOICE, cellOfActor, tickAlong } from '../../wire/forecast.js';
import { View, copyBoard } from '../../wire/view.js';
import { choiceOf } from './turn_log.js';

/** @import { Forecast, Tick } from '../../wire/forecast.js' */
/** @import { WireRecord } from '../../wire/records.js' */
/** @import { Actor, Board, BoardEvent, Change } from '../../wire/view.js' */
/** @import { HeardCues } from './heard_cues.js' */
/** @import { TurnLog } from './turn_log.js' */

/** @typedef {{any: number, own: number}} Corrections `own` counts those that moved the player. */

export class BoardAhead {
  /** The turn on show. */
  turn;
  #view;
  #cues;
  #corrections;
  #forecast;
  /** The board that the forecast starts from. */
  #root;
  /** @type {Tick[]} The forecast's ticks along the player's inputs. */
  #route = [];
  /** A confirmed tick has departed from the forecast. */
  #disproved = false;
  #feed = new View();
  /** @type {{turn: number, board: Board}} */
  #confirmed;
  /** @type {BoardEvent[]} From turns that were shown without them. */
  #overdue = [];

  /**
   * @param {View} view whose board is the one that `forecast` starts from
   * @param {Forecast} forecast
   * @param {HeardCues} cues
   * @param {Corrections} corrections to count in
   */
  constructor(view, forecast, cues, corrections) {
    this.#view = view;
    this.#forecast = forecast;
    this.#cues = cues;
    this.#corrections = corrections;
    this.turn = forecast.turn;
    this.#root = copyBoard(this.#shown);
    this.#confirmed = { turn: forecast.turn, board: this.#root };
    this.#feed.boards[forecast.board] = copyBoard(this.#root);
    this.#feed.on('delta', (delta) => this.#confirm(delta));
    this.#feed.on('keyframe', (keyframe) => this.#confirm({ ...keyframe, changes: [] }));
    this.#feed.on('desync', (reason) => view.emit('desync', reason));
  }

  get #shown() {
    return /** @type {Board} */ (this.#view.boards[this.#forecast.board]);
  }

  /** @param {WireRecord} record A tick of any board. False if it is left for the View. */
  take(record) {
    if (record.board !== this.#forecast.board) return false;
    this.#feed.apply(record);
    return true;
  }

  /** @param {Forecast} forecast False if it does not start from the confirmed board. */
  follow(forecast) {
    if (forecast.turn !== this.#confirmed.turn) return false;
    this.#forecast = forecast;
    this.#root = this.#confirmed.board;
    this.#disproved = false;
    return true;
  }

  /** @param {number} turn How long after the one before it comes, as far as is known. */
  lengthMs(turn) {
    const before = this.#route[turn - this.#forecast.turn - 2] ?? this.#route.at(-1);
    return (before?.board ?? this.#root).nextTickMs;
  }

  /** @param {TurnLog} log Shows as many of its turns as the forecast holds. */
  show(log) {
    this.#route = this.#routeAlong(log);
    const { turn: confirmedTurn } = this.#confirmed;
    const ticks = this.#route.slice(confirmedTurn - this.#forecast.turn);
    if (this.#disproved || confirmedTurn + ticks.length < this.turn) return;
    const isNew = this.#cues.forecast(confirmedTurn);
    ticks.forEach((tick, at) => {
      const board = { ...tick.board, actors: this.#withRivalsPosed(tick.board) };
      this.#reach(confirmedTurn + 1 + at, { ...tick, board }, isNew);
    });
  }

  /** @param {Board} board A forecast has rivals standing, but they should be seen to walk. */
  #withRivalsPosed(board) {
    const confirmed = this.#confirmed.board;
    return board.actors.map((actor, at) => {
      const cell = cellOfActor(board, at);
      const stays =
        cell === cellOfActor(confirmed, at) && board.cells[cell] === confirmed.cells[cell];
      return stays && at !== this.#forecast.actor ? confirmed.actors[at] : actor;
    });
  }

  /** Hands the board back to the View, as the feed has it. */
  stop() {
    this.#correct(this.#confirmed.board);
  }

  /** @param {TurnLog} log */
  #routeAlong(log) {
    const expected = log.expectedAfter(this.#forecast);
    const route = [];
    let [before, parent] = [this.#root, this.#forecast.root];
    for (let depth = 0; depth < log.turn - this.#forecast.turn; depth++) {
      const decided = parent.branches.get(ANY_CHOICE);
      const input = expected(Boolean(decided));
      const branch = decided ?? (input.give_up ? undefined : parent.branches.get(choiceOf(input)));
      if (!branch) break;
      route.push(tickAlong(this.#forecast, { before, depth, parent, branch }));
      [before, parent] = [route[depth].board, branch];
    }
    return route;
  }

  /** @param {Tick} tick */
  #confirm({ board, changes, events }) {
    const turn = this.#confirmed.turn + 1;
    this.#confirmed = { turn, board: copyBoard(board) };
    const foretold = this.#route[turn - this.#forecast.turn - 1];
    this.#disproved ||= !foretold || !isSameBoard(foretold.board, board);
    this.#reach(turn, { board, changes, events }, this.#cues.confirmed(turn, board.nextTickMs));
  }

  /**
   * Makes the picture agree with what is now known of a turn.
   * @param {number} turn at most one after the one on show
   * @param {Tick} tick
   * @param {(cue: string) => boolean} isNew
   */
  #reach(turn, { board, changes, events }, isNew) {
    const cell = cellOfActor(board, this.#forecast.actor);
    const again = changes.some(({ index }) => index === cell) && !isNew(`step ${cell}`);
    const unheard = events.filter(({ kind, player, x, y }) => isNew(`${kind} ${player} ${x} ${y}`));
    this.#overdue.push(...unheard);
    if (turn === this.turn) this.#correct(board);
    if (turn <= this.turn) return;
    this.turn = turn;
    if (board.tick === this.#shown.tick + 1) this.#advance(board, changes, again);
    else this.#replace(board);
  }

  /** @type {(board: Board, moves: Tick['changes'], again: boolean) => void} */
  #advance(board, moves, again) {
    const shown = this.#shown;
    const changes = changesBetween(shown, board, moves);
    const previousActors = shown.actors;
    Object.assign(shown, copyBoard(board));
    const events = this.#overdue.splice(0);
    this.#view.emit('delta', { board: shown, changes, previousActors, events, again });
  }

  /** @param {Board} board */
  #correct(board) {
    if (isSameBoard(board, this.#shown) && this.#overdue.length === 0) return;
    const { actor } = this.#forecast;
    this.#corrections.any++;
    if (cellOfActor(board, actor) !== cellOfActor(this.#shown, actor)) this.#corrections.own++;
    this.#replace(board, true);
  }

  /** @param {Board} board */
  #replace(board, corrects = false) {
    this.#view.boards[board.index] = copyBoard(board);
    const events = this.#overdue.splice(0);
    this.#view.emit('keyframe', { board: this.#shown, events, corrects });
  }
}

/** @param {Board} board */
const exactCells = ({ cells, details }) => details ?? cells;

/** @type {(a: Actor, b: Actor) => boolean} */
const isSameActor = (a, b) =>
  a.x === b.x && a.y === b.y && a.facing === b.facing && a.pose === b.pose;

/** @type {(a: Board, b: Board) => boolean} For two states of one board. */
function isSameBoard(a, b) {
  const [ours, theirs] = [exactCells(a), exactCells(b)];
  for (let index = 0; index < ours.length; index++) {
    if (ours[index] !== theirs[index]) return false;
  }
  return (
    a.tick === b.tick &&
    a.nextTickMs === b.nextTickMs &&
    a.counters.every((value, at) => value === b.counters[at]) &&
    (a.extras ?? []).every((value, at) => value === b.extras?.[at]) &&
    a.actors.every((actor, at) => isSameActor(actor, b.actors[at]))
  );
}

/** @type {(before: Board, after: Board, moves: Tick['changes']) => Change[]} */
function changesBetween(before, after, moves) {
  const movedAt = new Map(moves.map(({ index, moved }) => [index, moved % 2 ? moved : 0]));
  const changes = [];
  const [was, now] = [exactCells(before), exactCells(after)];
  for (let index = 0; index < now.length; index++) {
    if (now[index] === was[index]) continue;
    const [previous, value] = [before.cells[index], after.cells[index]];
    const detail = before.details && { previousDetail: was[index] };
    changes.push({ index, value, previous, moved: movedAt.get(index) ?? 0, ...detail });
  }
  return changes;
}
