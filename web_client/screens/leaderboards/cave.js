/** `#/leaderboards/cave/SET/N?level=&by=&programs=&page=`: the boards of one cave. */
import { button, pageHeader, toast } from '../../lib/components.js';
import { fill, h } from '../../lib/dom.js';
import { icon } from '../../lib/icons.js';
import { caveName, dailyDateOf, isDaily, isNumberedInOrder } from '../../session/documents.js';
import { api } from '../../session/player.js';
import { openRoom } from '../../session/rooms.js';
import { redirect, remount, route, setTitle } from '../../session/router.js';
import { caveLink } from '../../widgets/cave_link.js';
import { embedBoardButton } from '../../widgets/embed/button.js';
import { leaderboard } from '../../widgets/leaderboard/board.js';
import { boardChoice, caveBoard } from '../../widgets/leaderboard/cave_board.js';
import { storageWarning } from '../../widgets/matches/storage_warning.js';
import { caveThumbnail } from '../../widgets/picker/thumbnail.js';

/** @import { Cave } from '../../session/documents.js' */

/** @type {(cave: Cave, query: {level: number, by: string}) => HTMLElement} */
function neighbours(cave, query) {
  const { set, number, count } = cave;
  /** @type {(label: string, to: number) => HTMLElement | false} */
  const step = (label, to) =>
    isNumberedInOrder(cave) &&
    to >= 1 &&
    to <= count &&
    button(label, route(['leaderboards', 'cave', set, to], query), 'small');
  const all = button('Whole set', route(['leaderboards'], { set, level: query.level }), 'small');
  return h('div', { class: 'row' }, step('Previous', number - 1), step('Next', number + 1), all);
}

/** @param {import('../../session/router.js').ScreenContext} context */
export async function mountCave({ root, args: [, set = '', number], query, signal }) {
  if (isDaily({ set })) {
    return redirect(route(['daily'], { ...Object.fromEntries(query), date: dailyDateOf({ set }) }));
  }
  /** @type {() => Promise<Cave>} */
  const load = () =>
    api.get(`api/sets/${encodeURIComponent(set)}/caves/${encodeURIComponent(number)}`);
  const cave = await load();
  if (signal.aborted) return;
  if (!cave.playable) throw new Error(`That cave is not playable: ${cave.reason}`);
  const { choice, controls } = boardChoice(query, 'score', show);
  const table = h('div', { class: 'panel' });
  const side = h('div', { class: 'stack' });

  async function play(mode = 'solo') {
    if ((await load()).key === cave.key) {
      await openRoom({ mode, set: cave.set, cave: cave.number, level: choice.level });
    } else if (!signal.aborted) {
      toast('This cave has a new version.');
      remount();
    }
  }

  function show() {
    fill(table, leaderboard(caveBoard(cave.key, choice)).element);
    fill(
      side,
      caveThumbnail(cave, choice.level),
      button([icon('play'), 'Play this cave'], play, 'primary'),
      button([icon('flag'), 'Race a friend on it'], () => play('race')),
      cave.count > 1 && neighbours(cave, choice),
    );
  }

  const lead = `${cave.set_name}, cave ${cave.number} of ${cave.count}. Each player's best win.`;
  setTitle(`${caveName(cave)} leaderboard`);
  fill(
    root,
    pageHeader(caveLink(cave), lead, controls, embedBoardButton()),
    storageWarning(),
    h('div', { class: 'board-cave' }, side, table),
  );
  show();
}
