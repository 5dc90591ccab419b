/** `#/leaderboards`: the rankings, or with a further path one board of them. */
import { levelPicker, pageHeader } from '../../lib/components.js';
import { fill, h } from '../../lib/dom.js';
import { api } from '../../session/player.js';
import { replaceQuery, setTitle } from '../../session/router.js';
import { embedBoardButton } from '../../widgets/embed/button.js';
import { leaderboard, levelOf } from '../../widgets/leaderboard/board.js';
import { storageWarning } from '../../widgets/matches/storage_warning.js';
import { EXPEDITIONS, PROGRAMS, RATINGS, speedruns, totals } from './boards.js';
import { mountCave } from './cave.js';
import { mountOverview } from './overview.js';
import { mountSet } from './set.js';

/** @import { Child } from '../../lib/dom.js' */
/** @import { Screen, ScreenContext } from '../../session/router.js' */
/** @import { Selection, Titled } from './boards.js' */

export const title = 'Leaderboards';

/** @type {(root: HTMLElement, board: Titled, controls?: Child) => void} */
function showBoard(root, board, controls) {
  const table = h('div', { class: 'panel' }, leaderboard(board, { podium: true }).element);
  setTitle(board.title);
  fill(
    root,
    pageHeader(board.title, board.lead, controls, embedBoardButton()),
    storageWarning(),
    table,
  );
}

/** @type {(boardOf: (selection: Selection) => Titled) => Screen['mount']} */
const ofSet =
  (boardOf) =>
  async ({ root, args: [, id = ''], query, signal }) => {
    const set = await api.get(`api/sets/${encodeURIComponent(id)}`);
    if (signal.aborted) return;
    /** @param {number} level */
    const show = (level) =>
      showBoard(root, boardOf({ set: set.id, set_name: set.name || set.id, level }), picker);
    const picker = levelPicker(levelOf(query), (level) => {
      const focused = document.activeElement;
      replaceQuery({ level });
      show(level);
      if (focused instanceof HTMLElement) focused.focus();
    });
    show(levelOf(query));
  };

/** @param {ScreenContext} context */
export function mount(context) {
  const [name] = context.args;
  const board = [...RATINGS, EXPEDITIONS, PROGRAMS].find(({ id }) => id === name);
  if (board) return showBoard(context.root, board);
  if (name === 'cave') return mountCave(context);
  if (name === 'totals') return ofSet(totals)(context);
  if (name === 'speedruns') return ofSet(speedruns)(context);
  return context.query.has('set') ? mountSet(context) : mountOverview(context);
}
