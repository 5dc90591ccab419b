/** The live standings beside the boards, and the table of a finished game. */
import { playerColor } from '../../engine/render/player_colors.js';
import { COLUMNS, finishOf, modeOf } from '../../games/modes.js';
import { h, renderer, setText } from '../../lib/dom.js';
import { icon } from '../../lib/icons.js';
import {
  botWord,
  entrantOf,
  markedName,
  presenceOf,
  standingsOf,
} from '../../session/documents.js';
import { linkToPlayer } from '../player_name.js';

/** @import { Moment } from '../../games/game.js' */
/** @import { Room, Standing } from '../../session/documents.js' */
/** @import { View } from '../../wire/view.js' */

/** @typedef {Standing & {leads: boolean, focused: boolean, own: boolean, note: string}} Entry */

/** @type {(standing: Standing, all: Standing[]) => boolean} Nobody leads while all are level. */
const leads = ({ rank }, all) => rank === 1 && all.some((other) => other.rank > 1);

/** @type {(view: View, room: Room, standing: Standing) => string} */
function noteOf(view, room, standing) {
  const seat = entrantOf(room, standing.seat);
  const kind = seat?.bot && botWord(seat.bot).replace(/./, (first) => first.toUpperCase());
  if (kind) return kind;
  if (standing.status !== 'playing') return '';
  if (seat && !seat.connected) return 'Connection lost';
  const ping = presenceOf(view).pings.find((item) => item.seat === standing.seat);
  return ping ? `${ping.ms} ms` : '';
}

/** @param {Entry} entry A narrow stage has room only for the finish, so the rest stands apart. */
function noteLine(entry) {
  const finish = entry.status === 'playing' ? '' : finishOf(entry);
  const rest = [entry.own && 'You', entry.note].filter(Boolean).join(' · ');
  const aside = rest && h('span', { class: 'rank-aside' }, finish && ' · ', rest);
  return h('span', { class: 'rank-note clip' }, finish, aside);
}

const leaderMark = () => [icon('crown'), h('span', { class: 'visually-hidden' }, 'Leader')];

/** Standings are sent seldom, so the count of someone still playing is read from their board.
 * @type {(view: View, now: Moment, standing: Standing) => string} */
function diamondsOf(view, now, standing) {
  const seat = standing.status === 'playing' ? entrantOf(now.room, standing.seat) : undefined;
  const board = view.boards[seat?.board ?? -1];
  const live = board && now.game.stats.own?.value({ ...now, board, actor: seat?.actor ?? 0 });
  return live ?? String(standing.diamonds);
}

/**
 * @param {View} view
 * @param {(seat: number) => void} onChoose
 */
export function createRanking(view, onChoose) {
  /** @type {HTMLElement[]} By seat. They outlive the rows, and are written every frame. */
  const counts = [];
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
      h('span', { class: 'rank-name clip', dir: 'auto' }, entry.name),
      noteLine(entry),
      h('span', { class: 'rank-gems' }, icon('gem'), (counts[entry.seat] ??= h('span'))),
    );
  const render = renderer(element, (/** @type {Entry[]} */ entries) =>
    entries.map((entry) => h('li', {}, row(entry))),
  );

  return {
    element,
    /** @type {(room: Room, focus: number | null, own: number | null) => void} */
    show(room, focus, own) {
      const standings = standingsOf(view);
      element.hidden = standings.length < 2 || room.phase === 'lobby';
      element.classList.toggle('timed', modeOf(room).columns.includes('finish'));
      element.classList.toggle('team', Boolean(modeOf(room).team));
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

    /** @param {Moment} now */
    draw(now) {
      for (const standing of standingsOf(view)) {
        const count = counts[standing.seat];
        if (count) setText(count, diamondsOf(view, now, standing));
      }
    },
  };
}

/** @type {(seat: number, name: string) => HTMLElement} A name in its seat's colour. */
export const seatName = (seat, name) => h('b', { style: { color: playerColor(seat) } }, name);

/** @type {(room: Room, standing: Standing) => Node} */
function linkedName(room, standing) {
  const entrant = entrantOf(room, standing.seat);
  return linkToPlayer(entrant, seatName(standing.seat, markedName(entrant ?? standing)), true);
}

/**
 * @param {Room} room
 * @param {Standing[]} standings
 * @param {number | null} [ownSeat]
 */
export function resultsTable(room, standings, ownSeat = null) {
  const columns = modeOf(room).columns.map((key) => COLUMNS[key]);
  const ranked = !modeOf(room).team;
  const headings = columns.map(({ label }) => h('th', { class: 'number' }, label));
  const rows = standings.map((standing) =>
    h(
      'tr',
      { class: standing.seat === ownSeat && 'mine' },
      ranked && h('td', {}, standing.rank),
      h('td', {}, linkedName(room, standing)),
      columns.map(({ value }) => h('td', { class: 'number' }, value(standing))),
    ),
  );
  return h(
    'table',
    { class: 'table results' },
    h('thead', {}, h('tr', {}, ranked && h('th', {}, '#'), h('th', {}, 'Player'), headings)),
    h('tbody', {}, rows),
  );
}
