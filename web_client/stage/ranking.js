/** The live standings beside the boards, and the table of a finished game. */
import { playerColor } from '../art/players.js';
import { COLUMNS, finishOf, modeOf } from '../games/modes.js';
import { h, renderer } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { presenceOf, seatOf, standingsOf } from './documents.js';

/** @import { View } from '../state/view.js' */
/** @import { Room, Standing } from './documents.js' */

/** @typedef {Standing & {leads: boolean, focused: boolean, own: boolean, note: string}} Entry */

/** @type {(standing: Standing, all: Standing[]) => boolean} Nobody leads while all are level. */
const leads = ({ rank }, all) => rank === 1 && all.some((other) => other.rank > 1);

/** @type {(view: View, room: Room, standing: Standing) => string} */
function noteOf(view, room, standing) {
  if (standing.status !== 'playing') return finishOf(standing);
  const seat = seatOf(room, standing.seat);
  if (seat?.bot) return 'Bot';
  if (seat && !seat.connected) return 'Connection lost';
  const ping = presenceOf(view).pings.find((item) => item.seat === standing.seat);
  return ping ? `${ping.ms} ms` : '';
}

const leaderMark = () => [icon('crown'), h('span', { class: 'visually-hidden' }, 'Leader')];

/** @param {(seat: number) => void} onChoose */
export function createRanking(onChoose) {
  const element = h('ol', { class: 'ranking', 'aria-label': 'Ranking' });

  /** @param {Entry} entry */
  const row = (entry) =>
    h(
      'button',
      {
        class: `rank ${entry.status} ${entry.leads ? 'leads' : ''}`,
        style: { '--seat': playerColor(entry.seat) },
        'aria-pressed': String(entry.focused),
        'data-key': entry.seat,
        // The row is replaced as scores change, which may be between press and release.
        onpointerdown: () => onChoose(entry.seat),
        onclick: (/** @type {MouseEvent} */ event) => event.detail === 0 && onChoose(entry.seat),
      },
      h('span', { class: 'rank-place' }, entry.leads ? leaderMark() : entry.rank),
      h('span', { class: 'rank-name clip' }, entry.name),
      h(
        'span',
        { class: 'rank-note clip' },
        [entry.own && 'You', entry.note].filter(Boolean).join(' · '),
      ),
      h('span', { class: 'rank-gems' }, icon('gem'), entry.diamonds),
    );
  const render = renderer(element, (/** @type {Entry[]} */ entries) =>
    entries.map((entry) => h('li', {}, row(entry))),
  );

  return {
    element,
    /** @type {(view: View, room: Room, focus: number | null, own: number | null) => void} */
    show(view, room, focus, own) {
      const standings = standingsOf(view);
      element.hidden = standings.length < 2 || room.phase === 'lobby';
      render(
        standings.map((standing) => ({
          ...standing,
          leads: leads(standing, standings),
          focused: standing.seat === focus,
          own: standing.seat === own,
          note: noteOf(view, room, standing),
        })),
      );
    },
  };
}

/** @type {(seat: number, name: string) => HTMLElement} A name in its seat's colour. */
export const seatName = (seat, name) => h('b', { style: { color: playerColor(seat) } }, name);

/**
 * @param {Pick<Room, 'mode'>} room Or a match.
 * @param {Standing[]} standings
 * @param {number | null} [ownSeat]
 */
export function resultsTable(room, standings, ownSeat = null) {
  const columns = modeOf(room).columns.map((key) => COLUMNS[key]);
  const headings = columns.map(({ label }) => h('th', { class: 'number' }, label));
  const rows = standings.map((standing) =>
    h(
      'tr',
      { class: standing.seat === ownSeat && 'mine' },
      h('td', {}, standing.rank),
      h('td', {}, seatName(standing.seat, standing.name)),
      columns.map(({ value }) => h('td', { class: 'number' }, value(standing))),
    ),
  );
  return h(
    'table',
    { class: 'table results' },
    h('thead', {}, h('tr', {}, h('th', {}, '#'), h('th', {}, 'Player'), headings)),
    h('tbody', {}, rows),
  );
}
