/** The picture of any View, live or recorded: scoreline, boards, ranking and ticker. */
import { onFrame } from '../../engine/render/frame_loop.js';
import { addWhenOffered, h, setText } from '../../lib/dom.js';
import { Emitter } from '../../lib/emitter.js';
import { formatDuration } from '../../lib/format.js';
import { onAbort } from '../../lib/lifetime.js';
import {
  closingTimeOf,
  entrantOf,
  gameTimeOf,
  lineupOf,
  playedAs,
  roomOf,
  standingsOf,
} from '../../session/documents.js';
import { followSettings } from '../../session/settings.js';
import { createBoards } from './boards.js';
import { createExplainer } from './lead.js';
import { createRanking } from './ranking.js';
import { createScoreline } from './scoreline.js';
import { createTicker } from './ticker.js';

/** @import { CUES } from '../../engine/audio/effects.js' */
/** @import { Ghost } from '../../engine/render/board_view.js' */
/** @import { Display, Game, GameSource, Moment } from '../../games/game.js' */
/** @import { Room, Seat } from '../../session/documents.js' */
/** @import { View } from '../../wire/view.js' */

/** @typedef {ReturnType<typeof createStage<Game>>} Stage */

/**
 * The stage fills its parent, which must have a height.
 * @template {Display} Part
 * @param {View} view
 * @param {GameSource<Part>} game
 * @param {object} options
 * @param {AbortSignal} options.signal Ends it.
 * @param {() => number} [options.clock] The room time now, if it runs on between records.
 * @param {() => number | null} [options.ownSeat] The seat of whoever plays here.
 * @param {boolean} [options.fill] Boards are cropped to fill their panes, until the overview is
 *   asked for.
 */
export function createStage(
  view,
  game,
  { signal, clock = () => view.timeMs, ownSeat = () => null, fill = false },
) {
  /** @type {number | null | undefined} A seat, null for the overview, or undefined if not chosen. */
  let chosen;
  let chosenIn = '';
  /** @type {Ghost[]} */
  let ghosts = [];
  const scoreline = createScoreline();
  const boards = createBoards(view, game, signal, toggleFocus);
  const ranking = createRanking(view, toggleFocus);
  const countdown = h('div', { class: 'stage-countdown', role: 'timer' });
  const closing = h('div', { class: 'stage-closing', role: 'timer' });
  const isWatching = () => ownSeat() === null;
  const ticker = createTicker(view, game, signal, isWatching);
  const explainer = createExplainer(view);
  explainer.element.hidden = true;
  const field = h('div', { class: 'stage-field' }, boards.element, ticker, closing, countdown);
  /** @type {(now: Moment) => void} */
  const drawGuide = addWhenOffered(field, (now) => now.game.createGuide?.(now.board));
  const side = h('div', { class: 'stage-side' }, ranking.element);
  const map = h('div', { class: 'stage-map' }, boards.minimap);
  const element = h(
    'div',
    { class: 'stage' },
    h('div', {}, scoreline.element, explainer.element, field, map, side),
  );

  /** @param {Room} room The seat that the camera follows; none in the overview. */
  function focused(room) {
    const playing = lineupOf(room);
    const wanted = chosen === undefined ? playedAs(room, ownSeat()) : chosen;
    const only = playing.length === 1 && chosen !== null ? playing[0] : undefined;
    return playing.find(({ seat }) => seat === wanted) ?? only;
  }

  /** @type {(room: Room) => Seat | undefined} Whose scoreline it is: in the overview, the leader's. */
  const featured = (room) =>
    focused(room) ?? entrantOf(room, standingsOf(view)[0]?.seat ?? null) ?? room.seats[0];

  /** @returns {Moment | undefined} */
  function moment() {
    const room = roomOf(view);
    const seat = room && featured(room);
    const board = view.boards[seat?.board ?? 0];
    const shown = game.current();
    if (!room || !board || !shown) return undefined;
    const standing = standingsOf(view).find((item) => item.seat === seat?.seat);
    const actor = seat?.actor ?? 0;
    return { room, game: shown, board, actor, standing, gameMs: gameTimeOf(view, room, clock()) };
  }

  function arrange() {
    const room = roomOf(view);
    const shown = game.current();
    if (!room || !shown) return;
    // A spectator's choice lasts for the room. A player who looked at a rival is back for the rematch.
    const rivals = ownSeat() !== null && Math.max(room.seats.length, lineupOf(room).length) > 1;
    const scope = rivals ? `${room.id} ${room.round}` : room.id;
    if (chosenIn && chosenIn !== scope) chosen = undefined;
    chosenIn = scope;
    const focus = focused(room);
    boards.arrange(room, focus, ghosts, fill && chosen !== null ? featured(room) : undefined);
    explainer.element.hidden = !isWatching();
    explainer.show();
    ranking.show(room, focus?.seat ?? null, playedAs(room, ownSeat()));
    scoreline.arrange(room, shown, featured(room), !focus && standingsOf(view)[1]?.rank > 1);
  }

  /** @param {Moment} now */
  function closingText(now) {
    const endMs = now.room.phase === 'playing' ? closingTimeOf(view) : null;
    if (endMs === null) return '';
    return `Ends in ${formatDuration(Math.max(0, Math.ceil((endMs - now.gameMs) / 1000)) * 1000, 0)}`;
  }

  function draw() {
    const now = moment();
    if (!now) return;
    const { phase, phase_ends_ms: endsMs } = now.room;
    const seconds = phase === 'countdown' && endsMs ? Math.ceil((endsMs - clock()) / 1000) : null;
    setText(countdown, seconds === null ? '' : String(Math.max(1, seconds)));
    setText(closing, closingText(now));
    scoreline.draw(now);
    explainer.showExit(now.game.isExitOpen?.(now.board) ?? false);
    ranking.draw(now);
    boards.draw(now);
    drawGuide(now);
  }

  /** @param {number | null | undefined} seat */
  function focus(seat) {
    chosen = seat;
    arrange();
  }

  /** @param {number | null} seat From the seat in focus to the overview, or else to `seat`. */
  function toggleFocus(seat) {
    const room = roomOf(view);
    if (room) focus(focused(room)?.seat === seat ? null : seat);
  }

  game.follow(arrange);
  followSettings(signal, arrange);
  onAbort(signal, onFrame(draw));
  onAbort(
    signal,
    view.on('delta', (delta) => game.current()?.observe?.(delta)),
  );

  return {
    element,
    view,
    game,
    /** The area of the boards, for panels laid over them. */
    field,
    boards: boards.element,
    /** @param {HTMLElement} bar It goes under the scoreline. */
    addBar(bar) {
      bar.style.gridArea = 'bar';
      field.before(bar);
    },
    /** @type {Emitter<{cue: keyof typeof CUES}>} Sounds to play, if the stage has sound. */
    cues: new Emitter(),
    /** The column that holds the ranking; on a narrow stage it is a strip. */
    side,
    countdown,
    moment,
    /** Follows a seat; null shows everything, and undefined goes back to the default. */
    focus,
    toggleOverview() {
      const room = roomOf(view);
      if (!room) return;
      toggleFocus(focused(room)?.seat ?? playedAs(room, ownSeat()) ?? featured(room)?.seat ?? null);
    },
    /** @param {Ghost[]} list Players from other Views, drawn over the board in focus. */
    setGhosts(list) {
      ghosts = list;
      arrange();
    },
    focusPoint: boards.focusPoint,
    stats: boards.stats,
    screenshot: boards.screenshot,
  };
}
