/** `#/cave/KEY?level=&set=`: a cave's permanent page, whichever sets hold it.
 * `#/cave/SET/N` leads to the page of the cave that is in that place now. */
import { button, notice } from '../../lib/components.js';
import { fill, h } from '../../lib/dom.js';
import { ApiError } from '../../net/api.js';
import { caveName } from '../../session/documents.js';
import { api } from '../../session/player.js';
import { redirect, replaceQuery, setTitle } from '../../session/router.js';
import { settings } from '../../session/settings.js';
import { caveRoute } from '../../widgets/cave_link.js';
import { selectionOf } from '../../widgets/picker/listing.js';
import { storageWarning } from '../../widgets/matches/storage_warning.js';
import { caveActions } from './actions.js';
import { elementsPanel, heading, setsPanel, storyPanel, trail } from './facts.js';
import { historicPanel } from './historic.js';
import { pictures } from './pictures.js';
import { firstClear, recentGames, recordsPanel } from './records.js';

/** @import { FullCave, Stats } from './cave.js' */

export const title = 'Cave';

/** @param {ApiError} error */
const notFound = (error) =>
  notice(
    'No such cave here',
    `The server says: ${error.message}. It may have been changed or taken down.`,
    button('Browse the caves', '#/caves/all', 'primary'),
  );

/** @type {(key: string, query: Record<string, string | number>) => Promise<FullCave | ApiError>} */
const loadCave = (key, query) =>
  api.get(`api/caves/${encodeURIComponent(key)}`, query).catch((error) => {
    if (error instanceof ApiError && error.status === 404) return error;
    throw error;
  });

/** @param {import('../../session/router.js').ScreenContext} context */
export async function mount({ root, args: [typed = '', number], query, signal }) {
  const { set, level } = selectionOf(query, settings.level);
  if (number) {
    const path = `api/sets/${encodeURIComponent(typed)}/caves/${encodeURIComponent(number)}`;
    const placed = await api.get(path);
    return signal.aborted ? undefined : redirect(caveRoute(placed, level));
  }
  const cave = await loadCave(typed.trim().toLowerCase() || 'none', { level, set });
  if (cave instanceof ApiError) return fill(root, notFound(cave));
  /** @type {Stats | null} The cave can be seen and played without them. */
  const stats = await api.get(`api/caves/${cave.key}/stats`).catch(() => null);
  if (signal.aborted) return;

  const chosen = { level };
  const records = recordsPanel(cave, signal);
  const picture = pictures(cave, level, (next) => {
    chosen.level = next;
    replaceQuery({ set, level: next });
    records.show(next);
  });
  records.show(level);
  setTitle(caveName(cave));
  fill(
    root,
    trail(cave, chosen),
    h(
      'div',
      { class: 'cave-hero' },
      heading(cave, stats),
      picture,
      h(
        'div',
        { class: 'stack cave-side' },
        caveActions(cave, chosen, stats),
        cave.playable && stats && firstClear(stats),
      ),
    ),
    storageWarning(),
    h(
      'div',
      { class: 'cave-columns' },
      cave.playable && h('div', { class: 'stack' }, records.element, historicPanel(cave)),
      h('div', { class: 'stack' }, storyPanel(cave), elementsPanel(cave), setsPanel(cave)),
    ),
    cave.playable && recentGames(cave),
  );
}
