/** `#/daily?date=&month=`: a day's generated cave with its boards, today's by default, and the calendar. */
import { button, notice, pageHeader, toast } from '../../lib/components.js';
import { fill, h } from '../../lib/dom.js';
import { icon } from '../../lib/icons.js';
import { poll } from '../../lib/lifetime.js';
import { patiently } from '../../net/patiently.js';
import { caveName } from '../../session/documents.js';
import { api } from '../../session/player.js';
import { openRoom } from '../../session/rooms.js';
import { changeQuery, remount, route } from '../../session/router.js';
import { caveLink } from '../../widgets/cave_link.js';
import { embedBoardButton } from '../../widgets/embed/button.js';
import { leaderboard } from '../../widgets/leaderboard/board.js';
import { boardChoice, caveBoard } from '../../widgets/leaderboard/cave_board.js';
import { resultBox, streakLine } from '../../widgets/leaderboard/daily_result.js';
import { storageWarning } from '../../widgets/matches/storage_warning.js';
import { caveThumbnail } from '../../widgets/picker/thumbnail.js';
import { calendarView, longDate } from './calendar.js';

/** @import { Calendar } from './calendar.js' */

/** @typedef {import('../../session/documents.js').Cave & {date: string, final: boolean}} Daily */

export const title = 'Daily cave';

const CHECK_MS = 30_000;

/** @type {(date: string | null) => Promise<Daily>} */
const loadCave = (date) => patiently(() => api.get('api/daily', date ? { date } : {}));

/** @param {Daily} cave */
const leadOf = ({ date, final }) =>
  `The daily cave for ${longDate(date)}. ` +
  (final ? 'Its board is final, so a game now is unranked.' : 'Everyone has the same luck.');

/** @param {number} leftMs */
function closingNote(leftMs) {
  const minutes = Math.ceil(leftMs / 60_000);
  const left =
    minutes >= 60 ? `${Math.floor(minutes / 60)} h ${minutes % 60} min` : `${minutes} min`;
  return `The board closes in ${left}, at midnight UTC.`;
}

const nobodyDid = () =>
  notice('Nobody cleared it that day', 'Try another difficulty, or another day.');

/** @param {import('../../session/router.js').ScreenContext} context */
export async function mount({ root, query, signal }) {
  fill(root, notice('Digging the cave…', 'The first visit to a day takes a moment.'));
  const cave = await loadCave(query.get('date'));
  if (signal.aborted) return;
  const { date, final } = cave;
  const { choice, controls } = boardChoice(query, 'time', show);
  const [players, measure, difficulty] = controls;
  let month = query.get('month') ?? date.slice(0, 7);
  const [picture, standing] = [h('div'), h('div', { class: 'stack' })];
  const table = h('div', { class: 'panel' });
  const days = h('section', { class: 'panel stack' });
  const closing = h('p', { class: 'muted daily-closing' });

  /** Shows the page afresh if its day has ended. True if it has. */
  async function followMidnight() {
    /** @type {Calendar} */
    const { today, next_in_ms } = await api.get('api/daily/calendar');
    closing.textContent = closingNote(next_in_ms);
    if (today !== date && !signal.aborted) {
      toast('A new day has begun, with a new cave.');
      remount();
    }
    return today !== date;
  }

  async function play(mode = 'solo') {
    if (!final && (await followMidnight().catch(() => false))) return;
    await openRoom({ mode, set: cave.set, level: choice.level });
  }

  /** A failure is the board's to show. */
  async function showCalendar() {
    const asked = { month, level: choice.level };
    const [calendar, board] = await Promise.all([
      api.get('api/daily/calendar', asked),
      api.get(`api/leaderboards/caves/${cave.key}`, { by: 'time', level: asked.level, limit: 1 }),
    ]).catch(() => []);
    if (!calendar || asked.month !== month || asked.level !== choice.level) return;
    const { streak, today } = calendar;
    /** @param {string} to */
    const linkTo = (to) => route(['daily'], { ...choice, date: to !== today && to });
    fill(days, calendarView(calendar, date, linkTo, turnTo));
    const result = {
      ...board,
      date,
      name: caveName(cave),
      level: asked.level,
      streak: final ? 0 : streak.days,
    };
    fill(standing, streakLine(streak), board.me && resultBox(result));
  }

  /** @param {string} to */
  function turnTo(to) {
    month = to;
    changeQuery({ month });
    return showCalendar();
  }

  function show() {
    const board = caveBoard(cave.key, choice);
    fill(
      table,
      leaderboard(final ? { ...board, empty: nobodyDid } : board, { limit: 10, podium: true })
        .element,
    );
    fill(picture, caveThumbnail(cave, choice.level));
    showCalendar();
  }

  const side = h(
    'div',
    { class: 'stack' },
    picture,
    button([icon('play'), 'Play this cave'], play, 'primary'),
    final
      ? button([icon('gem'), 'Today’s cave'], '#/daily')
      : button([icon('flag'), 'Race a friend on it'], () => play('race')),
    !final && closing,
    standing,
  );
  const filters = h('div', { class: 'row board-filters' }, players, measure, embedBoardButton());
  fill(
    root,
    pageHeader(caveLink(cave), leadOf(cave), difficulty),
    storageWarning(),
    h('div', { class: 'board-cave' }, side, h('div', {}, filters, table)),
    days,
  );
  show();
  // A server that is out of reach is for Play to report.
  if (!final) poll(signal, CHECK_MS, async () => void (await followMidnight().catch(() => {})));
}
