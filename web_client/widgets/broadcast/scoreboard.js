/** The players' names, diamonds and games won, either side of the clock. */
import { onFrame } from '../../engine/render/frame_loop.js';
import { playerColor } from '../../engine/render/player_colors.js';
import { laterFor } from '../../games/caves/later_loader.js';
import { Counter, PlayerCounter, playerCounter } from '../../games/caves/numbers.js';
import { elementIcon, minerIcon } from '../../games/caves/painter/icons.js';
import { addWhenOffered, fill, h, renderer, setText } from '../../lib/dom.js';
import { formatDuration } from '../../lib/format.js';
import { onAbort } from '../../lib/lifetime.js';
import { entrantOf, gameTimeOf, roomOf, shotOf, standingsOf } from '../../session/documents.js';
import { gameOfHeat } from '../../session/tournament/heats.js';
import { createHeatPlate } from './heat_plates.js';
import { airedAttemptOf } from './rescue_caption.js';

/** @import { Moment } from '../../games/game.js' */
/** @import { Room, TournamentMatch } from '../../session/documents.js' */
/** @import { Entrant } from '../../session/tournament/state.js' */
/** @import { View } from '../../wire/view.js' */

const LARGE_NAME_LETTERS = 10;

/** @type {(view: View) => TournamentMatch | undefined} Where in its tournament a game belongs. */
export const tournamentMatchOf = (view) => view.documents.get('room')?.tournament;

/** @param {Room} room Two, or more in a heat. A premiere's may have a lone run. */
export const seatCount = (room) =>
  Math.max(room.tournament?.aired ? 1 : 2, room.tournament?.players.length ?? 0);

/** @param {View} view The seat that is ahead alone. */
export function leaderOf(view) {
  const [first, second] = standingsOf(view);
  return second?.rank > 1 ? first.seat : undefined;
}

/** @type {(view: View, room: Room, seat: number) => string} */
function statusOf(view, room, seat) {
  const place = entrantOf(room, seat);
  const standing = standingsOf(view).find((item) => item.seat === seat);
  if (room.phase === 'lobby') return place?.ready ? 'Ready' : 'Awaited';
  if (room.phase === 'result' && leaderOf(view) === seat) return 'Winner';
  if (standing?.status === 'exited') return `Escaped ${formatDuration(standing.time_ms)}`;
  if (view.boards[place?.board ?? -1]?.counters[Counter.EXIT_OPEN]) return 'Exit open';
  return leaderOf(view) === seat ? 'In the lead' : '';
}

/** @param {number} seat */
function createPlate(seat) {
  const name = h('b', { class: 'cast-name clip' });
  const seed = h('span', { class: 'cast-seed clip' });
  const status = h('span', { class: 'cast-status clip' });
  const games = h('span', { class: 'cast-games' });
  const diamonds = h('b');
  const quota = h('small');
  const progress = h('span', { class: 'cast-progress' });
  const showGames = renderer(games, (/** @type {boolean[]} */ won) =>
    won.map((taken) => h('i', { class: taken && 'won' })),
  );
  const portrait = h('span', { class: 'cast-portrait' });
  const showMiner = renderer(portrait, (/** @type {string} */ miner) =>
    minerIcon(seat, { miner, animated: true }),
  );
  const count = h('span', {}, diamonds, quota);
  const haul = h('div', { class: 'cast-haul' }, elementIcon('diamond'), count);
  /** @type {(now: Pick<Moment, 'room' | 'board' | 'actor'>) => void} */
  const drawInventory = addWhenOffered(haul, ({ board }) => laterFor(board)?.createInventory());
  const element = h(
    'div',
    { class: 'cast-plate', 'data-seat': seat, style: { '--seat': playerColor(seat) } },
    portrait,
    h('span', { class: 'cast-who' }, name, h('span', {}, seed, games, status)),
    haul,
    progress,
  );

  /** @type {(view: View, room: Room, seedNumber: number | undefined) => void} */
  function draw(view, room, seedNumber) {
    const place = entrantOf(room, seat);
    const board = view.boards[place?.board ?? 0];
    const found = board ? playerCounter(board, place?.actor ?? 0, PlayerCounter.DIAMONDS) : 0;
    const required = board?.counters[Counter.REQUIRED] ?? 0;
    const { best_of: bestOf = 1, wins = [] } = tournamentMatchOf(view) ?? {};
    const won = wins[seat] + Number(room.phase === 'result' && leaderOf(view) === seat);
    showMiner(place?.miner ?? '');
    setText(name, place?.name ?? '');
    setText(seed, seedNumber ? `${place?.bot ? 'Bot · ' : ''}Seed ${seedNumber}` : '');
    setText(status, statusOf(view, room, seat));
    setText(diamonds, String(found));
    setText(quota, room.mode === 'race' ? `/${required}` : '');
    if (board) drawInventory({ room, board, actor: place?.actor ?? 0 });
    showGames(Array.from({ length: bestOf > 1 ? (bestOf >> 1) + 1 : 0 }, (_, i) => i < won));
    name.classList.toggle('long', (place?.name.length ?? 0) > LARGE_NAME_LETTERS);
    progress.style.setProperty('--share', String(required ? Math.min(1, found / required) : 1));
  }
  return { element, draw };
}

/** @type {(view: View, room: Room) => string} Races count up, and the rest count down. */
function clockOf(view, room) {
  if (room.mode !== 'race') {
    return formatDuration((view.boards[0]?.counters[Counter.CLOCK] ?? 0) * 1000, 0);
  }
  const latestMs = Math.max(0, ...view.boards.map((board) => board?.timeMs ?? 0));
  return formatDuration(gameTimeOf(view, room, latestMs), 0);
}

/**
 * @param {View} view A game.
 * @param {View} event Its tournament.
 * @param {AbortSignal} signal
 */
export function createScoreboard(view, event, signal) {
  /** @type {ReturnType<typeof createPlate>[]} */
  let plates = [];
  const time = h('b');
  const caption = h('span', { class: 'clip' });
  const clock = h('div', { class: 'cast-clock' }, time, caption);

  const element = h('div', { class: 'cast-scoreboard' });

  /** @param {number} count */
  function layOut(count) {
    plates = Array.from({ length: count }, (_, seat) =>
      (count > 2 ? createHeatPlate : createPlate)(seat),
    );
    const [all, half] = [plates.map((plate) => plate.element), Math.ceil(count / 2)];
    const [left, right] = [all.slice(0, half), all.slice(half)].map((side) =>
      count > 2 ? h('div', { class: `cast-racers ${half > 2 ? 'crowded' : ''}` }, side) : side,
    );
    fill(element, left, clock, right);
  }

  function draw() {
    const room = roomOf(view);
    const match = tournamentMatchOf(view);
    const entrants = event.documents.get('entrants')?.items ?? [];
    if (!room || !match) return;
    if (seatCount(room) !== plates.length) layOut(seatCount(room));
    plates.forEach((plate, seat) => {
      const entrant = entrants.find((/** @type {Entrant} */ { id }) => id === match.players[seat]);
      const attempt = airedAttemptOf(view);
      const isViewer = attempt && entrantOf(room, seat)?.player === attempt.player;
      plate.draw(view, room, isViewer ? undefined : entrant?.seed);
    });
    setText(time, clockOf(view, room));
    const length = match.heat ? gameOfHeat(match.heat) : `Best of ${match.best_of}`;
    setText(caption, shotOf(view) === 'replay' ? 'Replay' : match.aired ? 'Premiere' : length);
  }

  layOut(2);
  onAbort(signal, onFrame(draw));
  return element;
}
