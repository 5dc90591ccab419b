/** Calls a tournament's players to their games on whichever page they are, and keeps the screen on. */
import { button, iconButton } from '../../lib/components.js';
import { countdown } from '../../lib/countdown.js';
import { h, renderer } from '../../lib/dom.js';
import { keepAwake } from '../../lib/wake_lock.js';
import { navigate, route } from '../../session/router.js';
import { isFarOff, onPosition, startFollowingSeats } from '../../session/tournament/positions.js';
import { chooseSeat, currentSeat, gameRoute, isSameSeat } from '../../session/tournament/seat.js';
import { ABSENCES } from '../../session/tournament/words.js';

/** @import { Absence, Position } from '../../session/tournament/positions.js' */
/** @import { Seat } from '../../session/tournament/seat.js' */

/** @typedef {{seat: Seat, position: Position | Absence, sinceMs: number}} Standing */

/** Long enough to read the call and put a hand on the keys. */
const CALL_MS = 2500;
const TITLE = '▶ Your game is ready · ';
const BUZZ_MS = [200, 100, 200];
/** Leaving these would cost a game or some work, so their player must choose to. */
const BUSY_SCREENS = ['play', 'tournament-play', 'editor', 'organise', 'caster', 'admin'];

/** @type {Map<string, Standing>} */
const standings = new Map();
/** @type {Set<string>} Whoever has left a room is not taken back to it unasked. */
const visitedRooms = new Set();

/** @param {string} room */
export const markVisited = (room) => visitedRooms.add(room);

const currentPath = () => location.hash.split('?')[0].split('/').slice(1);

/** @param {Standing | undefined} standing */
const gameOf = (standing) => (standing?.position.entrant ? standing.position.game : null);

/** @param {Standing} standing Whether this page is about it already. */
function isOnShow(standing) {
  const [screen, id, room] = currentPath();
  if (id !== standing.seat.id) return false;
  if (screen === 'tournament-play') return room === gameOf(standing)?.room;
  return screen === 'tournament' && isSameSeat(standing.seat, currentSeat(id));
}

/** @param {Standing} standing A hidden tab is only told, as joining would start the game. */
function joinIfDue(standing) {
  const { seat, position } = standing;
  if (!position.entrant || !position.game || visitedRooms.has(position.game.room)) return;
  if (document.hidden || BUSY_SCREENS.includes(currentPath()[0])) {
    standing.sinceMs = performance.now();
  } else if (isSameSeat(seat, currentSeat(seat.id))) {
    const due = position.status === 'playing' || performance.now() - standing.sinceMs >= CALL_MS;
    if (due) navigate(gameRoute(seat.id, position.game.room));
  }
}

/** @type {(standing: Standing, dismiss: () => void) => import('../../lib/dom.js').Child} */
function banner({ seat, position }, dismiss) {
  /** @type {(label: string, to: string) => HTMLElement} */
  const go = (label, to) => button(label, () => (chooseSeat(seat), navigate(to)), 'primary');
  if (position.entrant === null) {
    return h(
      'div',
      { class: 'call-banner' },
      h('p', {}, h('b', {}, position.why && ABSENCES[position.why]?.title)),
      go('See why', route(['tournament', seat.id])),
      iconButton('close', 'Dismiss', dismiss),
    );
  }
  const { game, name } = position;
  if (position.check_in_due || position.called_off) {
    const text = position.called_off
      ? ', your tournament is called off'
      : ', it is time to check in';
    return h(
      'div',
      { class: 'call-banner' },
      h('p', {}, h('b', {}, h('bdi', {}, name), text)),
      go(position.called_off ? 'See why' : 'Go there', route(['tournament', seat.id])),
      position.called_off && iconButton('close', 'Dismiss', dismiss),
    );
  }
  const leftMs = game?.deadline_in_ms;
  return h(
    'div',
    { class: 'call-banner' },
    h(
      'p',
      {},
      h('b', {}, h('bdi', {}, name), ', your game is ready'),
      typeof leftMs === 'number' && h('span', {}, 'Be there within ', countdown(leftMs)),
    ),
    game && go('Play now', gameRoute(seat.id, game.room)),
  );
}

/** @param {Standing} standing */
const needsAttention = ({ position }) =>
  position.entrant === null || position.game || position.check_in_due || position.called_off;

/** @param {Standing} standing Whether it is news that need be seen only once. */
const hasEnded = ({ position }) => position.entrant === null || position.called_off;

/** @param {Standing} standing */
const mayBeCalled = ({ position }) =>
  position.entrant &&
  position.rank === null &&
  position.status !== 'out' &&
  !position.qualifier &&
  !position.called_off &&
  !isFarOff(position);

/** Call it once, and put what it returns into the page. */
export function createCalls() {
  const element = h('div', { class: 'call-banners', role: 'alert' });
  const shown = () => [...standings].filter(([, each]) => needsAttention(each) && !isOnShow(each));
  const draw = renderer(element, () =>
    shown().map(([key, each]) => banner(each, () => standings.delete(key) && update())),
  );

  function update() {
    const all = [...standings.values()];
    for (const [key, each] of standings) {
      if (hasEnded(each) && isOnShow(each)) standings.delete(key);
    }
    draw(
      shown().map(([key, each]) => [
        key,
        gameOf(each)?.room,
        !gameOf(each)?.deadline_in_ms,
        hasEnded(each),
      ]),
    );
    const called = all.some((each) => !visitedRooms.has(gameOf(each)?.room ?? '') && gameOf(each));
    document.title = (called ? TITLE : '') + document.title.replace(TITLE, '');
    keepAwake(all.some(mayBeCalled));
  }

  onPosition((seat, position) => {
    // An overlay is on air, and may share a browser with a player.
    if (currentPath()[0] === 'overlay') return;
    const key = `${seat.id} ${seat.token}`;
    const before = standings.get(key);
    const standing = { seat, position, sinceMs: performance.now() };
    const isSameCall = gameOf(before)?.room === gameOf(standing)?.room;
    if (before && isSameCall) standing.sinceMs = before.sinceMs;
    if (!isSameCall && gameOf(standing) && navigator.userActivation?.hasBeenActive) {
      navigator.vibrate?.(BUZZ_MS);
    }
    if (position.entrant !== null || (seat.active && ABSENCES[position.why ?? '']))
      standings.set(key, standing);
    else standings.delete(key);
    joinIfDue(standing);
    update();
  });
  addEventListener('hashchange', update);
  startFollowingSeats();
  return element;
}
