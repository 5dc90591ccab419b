/** The scoreboard's plates for a heat: small ones, with each racer's place, diamonds and points. */
import { playerColor } from '../../engine/render/player_colors.js';
import { Counter, PlayerCounter, playerCounter } from '../../games/caves/numbers.js';
import { h, setText } from '../../lib/dom.js';
import { formatDuration } from '../../lib/format.js';
import { entrantOf, standingsOf } from '../../session/documents.js';

/** @import { Room } from '../../session/documents.js' */
/** @import { View } from '../../wire/view.js' */

/** @type {(view: View, room: Room, seat: number) => {text: string, share: number}} */
function progressOf(view, room, seat) {
  const racer = entrantOf(room, seat);
  if (room.phase === 'lobby') return { text: racer?.ready ? 'Ready' : '…', share: 0 };
  const board = view.boards[racer?.board ?? -1];
  const standing = standingsOf(view).find((item) => item.seat === seat);
  if (!board || standing?.status === 'retired') return { text: 'Away', share: 0 };
  if (standing?.status === 'exited') return { text: formatDuration(standing.time_ms), share: 1 };
  const found = playerCounter(board, 0, PlayerCounter.DIAMONDS);
  const required = board.counters[Counter.REQUIRED];
  return { text: `${found}/${required}`, share: required ? Math.min(1, found / required) : 1 };
}

/** @param {number} seat */
export function createHeatPlate(seat) {
  const [place, name, haul] = [h('b'), h('bdi', { class: 'clip' }), h('span')];
  const points = h('small');
  const bar = h('span', { class: 'cast-progress' });
  const style = { '--seat': playerColor(seat) };
  const element = h('div', { class: 'cast-racer', style }, place, name, points, haul, bar);

  /** @type {(view: View, room: Room) => void} */
  function draw(view, room) {
    const { text, share } = progressOf(view, room, seat);
    const standing = standingsOf(view).find((item) => item.seat === seat);
    const heat = room.tournament?.heat;
    setText(place, room.phase === 'lobby' ? '' : String(standing?.rank ?? '–'));
    setText(name, entrantOf(room, seat)?.name ?? '');
    setText(points, heat && heat.game > 1 ? `${heat.points[seat]} pt` : '');
    setText(haul, text);
    bar.style.setProperty('--share', String(share));
  }
  return { element, draw };
}
