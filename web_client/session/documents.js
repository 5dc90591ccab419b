/** The JSON that a feed carries, as docs/reference/protocol.md and api.md describe it. */

/** @import { Board, View } from '../wire/view.js' */

/**
 * @typedef {object} Cave
 * @property {string} set
 * @property {string} set_name
 * @property {number} number
 * @property {number} count
 * @property {string} name
 * @property {string} author
 * @property {string} hint
 * @property {string} story
 * @property {boolean} playable
 * @property {string | null} reason
 * @property {string | null} bot_warning
 * @property {boolean} intermission
 * @property {number} width
 * @property {number} height
 * @property {string} key
 *
 * @typedef {object} Seat
 * @property {number} seat
 * @property {string} name
 * @property {string} player
 * @property {string | null} bot
 * @property {string} [miner]
 * @property {boolean} [guest] Absent in a replay.
 * @property {boolean} ready
 * @property {boolean} connected
 * @property {number | null} board
 * @property {number | null} actor
 *
 * @typedef {object} Run
 * @property {number | null} lives Null if there is no limit.
 * @property {number} score
 * @property {number} time_ms
 * @property {boolean} speedrun
 * @property {string | null} ghost
 * @property {string | null} outcome
 * @property {boolean} [ends] In a result: no cave follows.
 *
 * @typedef {{x: number, y: number, direction: number, grab: boolean, wait: number}} HintStep
 *
 * @typedef {object} Practice
 * @property {number} attempt
 * @property {boolean} half_speed
 * @property {{searching: boolean, starved: boolean, steps: HintStep[]} | null} hint
 *
 * @typedef {{saved: boolean, exited: boolean, time_ms: number, diamonds: number, margin: number}} RescueResult
 *
 * @typedef {object} Rescue An attempt to save a lost game.
 * @property {string} match
 * @property {string} mode That match's.
 * @property {number} attempt
 * @property {RescueResult | null} result
 * @property {{saved: 'pending' | 'yes' | 'no', error: string | null}} [stored]
 *
 * @typedef {object} OwnTry
 * @property {number} cave
 * @property {boolean} premiere
 * @property {boolean} unlimited
 * @property {{tries_used: number, tries_left: number}[]} caves
 *
 * @typedef {object} TournamentMatch A game's place in a tournament.
 * @property {string} id
 * @property {string} name
 * @property {number} game
 * @property {number} match
 * @property {import('./tournament/state.js').Side} side
 * @property {number} round
 * @property {(number | null)[]} players By seat.
 * @property {number} best_of
 * @property {number[]} wins By seat, before this game.
 * @property {import('./tournament/heats.js').HeatProgress} [heat] In a cup.
 * @property {OwnTry} [try] With this or the next, it belongs to no match.
 * @property {{cave: number, caves: number, heat: number}} [aired]
 *
 * @typedef {object} Room
 * @property {string} id
 * @property {string} mode
 * @property {string} game
 * @property {string} [visibility] This and the next two are absent in a replay.
 * @property {string} [watch_id]
 * @property {boolean} [recorded]
 * @property {'lobby' | 'countdown' | 'playing' | 'result' | 'over'} phase
 * @property {number | null} phase_ends_ms
 * @property {boolean} paused
 * @property {{waiting: boolean, ends_ms: number} | null} [resume] The game is held after a restart.
 * @property {boolean} [draining] The server is about to stop.
 * @property {number} started_ms
 * @property {number | null} [stopped_at_ms] The game time, while the boards stand still.
 * @property {number} round
 * @property {number | null} owner
 * @property {boolean} chat
 * @property {boolean} ranked
 * @property {number} level
 * @property {Cave | null} cave Null in a game without caves, so what all games share uses `placeName`.
 * @property {{outcome: string | null, speedrun_ms: number | null, save_error: string | null}} [expedition]
 * @property {number} capacity
 * @property {Seat[]} seats
 * @property {Seat[]} [departed] They played in the game shown, and have since left.
 * @property {{used: number, allowed: number}} [pauses]
 * @property {'recordings' | 'bots'} [rivals] What quick match found in place of people.
 * @property {Run | null} run
 * @property {boolean} [self_paced]
 * @property {Practice} [practice]
 * @property {Rescue} [rescue]
 * @property {TournamentMatch} [tournament]
 * @property {{id: string | null, saved: 'pending' | 'yes' | 'no', error: string | null} | null} match
 *
 * @typedef {object} Standing
 * @property {number} seat
 * @property {string} name
 * @property {number} rank
 * @property {'playing' | 'exited' | 'dead' | 'timeout' | 'retired' | 'unopposed'} status
 * @property {number} time_ms
 * @property {number} score
 * @property {number} diamonds
 * @property {number} deaths
 * @property {number} kills
 */

/** None on a TV with nothing to show: its document lacks a cave and seats.
 * @type {(view: View) => Room | undefined} */
export function roomOf(view) {
  const room = view.documents.get('room');
  return room?.cave || room?.seats?.length ? room : undefined;
}

/** @type {(view: View) => 'bracket' | 'game' | 'replay'} */
export const shotOf = (view) => view.documents.get('shot')?.shot ?? 'bracket';

/** @type {(view: View) => Standing[]} */
export const standingsOf = (view) => view.documents.get('standings')?.items ?? [];

/** The game time at which the game ends, once someone is out and others still play; else null.
 * @type {(view: View) => number | null} */
export function closingTimeOf(view) {
  const statuses = standingsOf(view).map(({ status }) => status);
  const closing = statuses.includes('exited') && statuses.includes('playing');
  return closing ? view.documents.get('standings').deadline_ms : null;
}

/**
 * @param {View} view
 * @param {Room} room
 * @param {number} nowMs The room time, which may run on between records.
 */
export function gameTimeOf(view, room, nowMs) {
  if (room.phase === 'lobby') return 0;
  if (room.phase === 'countdown') return room.stopped_at_ms ?? 0;
  const running = room.phase === 'playing' && !room.paused;
  // A snapshot's boards carry the time at which it was taken, however long they have stood.
  if (!running && typeof room.stopped_at_ms === 'number') return room.stopped_at_ms;
  const shownMs = running ? nowMs : Math.max(...view.boards.map((board) => board?.timeMs ?? 0));
  // A director's replay counts from its own start, and in slow motion.
  const { from_ms: fromMs = 0, slowdown = 1 } = view.documents.get('clip') ?? {};
  const playedMs = Math.max(0, fromMs + shownMs / slowdown - room.started_ms);
  return playedMs / (room.practice?.half_speed ? 2 : 1);
}

/** @type {(view: View) => {viewers: number, pings: {seat: number, ms: number}[]}} */
export const presenceOf = (view) => view.documents.get('presence') ?? { viewers: 0, pings: [] };

/** @type {(room: Room, seat: number | null) => Seat | undefined} */
export const seatOf = (room, seat) => room.seats.find((taken) => taken.seat === seat);

/** @param {Room} room Some person is connected. */
export const isAttended = ({ seats }) => seats.some(({ player, connected }) => player && connected);

/** @param {Room} room Worth offering: it can be taken now, and there is someone to play with. */
export const hasFreeSeat = (room) =>
  ['lobby', 'result'].includes(room.phase) && room.seats.length < room.capacity && isAttended(room);

/** @param {Room} room Who plays in the game shown, whether or not they are still in the room. */
export const lineupOf = ({ seats, departed = [] }) =>
  [...seats.filter(({ board }) => board !== null), ...departed].sort((a, b) => a.seat - b.seat);

/** Who went by that seat in the game shown, which need not be who has it now. Before a game it is.
 * @type {(room: Room, seat: number | null) => Seat | undefined} */
export const entrantOf = (room, seat) =>
  lineupOf(room).find((entrant) => entrant.seat === seat) ?? seatOf(room, seat);

/** The seat that whoever now has `seat` went by in the game shown; null if they had no part in it.
 * @type {(room: Room, seat: number | null) => number | null} */
export function playedAs(room, seat) {
  const player = seatOf(room, seat)?.player;
  return (
    (player ? lineupOf(room).find((entrant) => entrant.player === player)?.seat : null) ?? null
  );
}

/** @type {(room: Room, board: Board, actor: number) => Seat | undefined} */
export const seatAt = (room, { index }, actor) =>
  lineupOf(room).find((seat) => seat.board === index && seat.actor === actor);

/** @type {(room: Room, board: Board) => (actor: number) => string} */
export const namer = (room, board) => (actor) =>
  markedName(seatAt(room, board, actor) ?? { name: 'a rival' });

/** @param {{name: string, number: number} | null} cave Many files leave their caves unnamed. */
export const caveName = (cave) => (cave ? cave.name || `Cave ${cave.number}` : '');

/** @param {Cave} cave Published caves keep their numbers when others go, so the last is no count. */
export const isNumberedInOrder = (cave) => cave.set !== 'community';

/** @param {Cave} cave */
export const placeInSet = (cave) =>
  isNumberedInOrder(cave) ? `cave ${cave.number} of ${cave.count}` : `cave ${cave.number}`;

/**
 * Calls `update` now and after any document changes, once for all that arrive together.
 * @param {View} view
 * @param {AbortSignal} signal
 * @param {() => void} update
 */
export function followDocuments(view, signal, update) {
  let queued = false;
  const stop = view.on('document', () => {
    if (queued) return;
    queued = true;
    queueMicrotask(() => {
      queued = false;
      if (!signal.aborted) update();
    });
  });
  signal.addEventListener('abort', stop);
  if (!signal.aborted) update();
}

/** @param {unknown} bot A seat's. */
export const botWord = (bot) =>
  bot === 'replay' ? 'recording' : bot === 'remote' ? 'program' : 'bot';

/** The server's own bots are named as such already. @param {{name: string, bot?: unknown}} who */
export const markedName = ({ name, bot }) =>
  bot === 'replay' || bot === 'remote' ? `${name} (${botWord(bot)})` : name;

/** @param {{set: string}} cave */
export const isDaily = ({ set }) => /^daily(_|$)/.test(set);

/** @type {(cave: {set: string}) => string | undefined} Today's daily cave has none in its set. */
export const dailyDateOf = ({ set }) => set.split('_')[1];
