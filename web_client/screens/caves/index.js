/** `#/caves?set=&q=&offset=&level=`: every cave, with this player's bests. */
import { LEVELS, levelPicker, pageHeader } from '../../lib/components.js';
import { fill, h } from '../../lib/dom.js';
import { formatDuration, formatNumber } from '../../lib/format.js';
import { icon } from '../../lib/icons.js';
import { api } from '../../session/player.js';
import { replaceQuery } from '../../session/router.js';
import { changeSettings, settings } from '../../session/settings.js';
import { createBrowser } from '../../widgets/picker/browser.js';
import { caveDialog } from './cave_dialog.js';
import { loadProgress } from './progress.js';
import { setHeader } from './set_header.js';

/** @import { Cave } from '../../session/documents.js' */
/** @import { Best } from './progress.js' */

export const title = 'Caves';

/** @param {Best | undefined} best */
const bestLine = (best) =>
  best &&
  h(
    'span',
    { class: 'cave-best' },
    icon('check'),
    `Best ${formatNumber(best.score)} · ${formatDuration(best.time_ms)}`,
  );

/** @param {URLSearchParams} query */
async function selectionOf(query) {
  return {
    set: query.get('set') ?? (await api.get('api/sets', { limit: 1 })).items[0].id,
    q: query.get('q') ?? '',
    offset: Math.max(0, Math.floor(Number(query.get('offset'))) || 0),
    level: LEVELS.find((level) => level === Number(query.get('level'))) ?? settings.level,
  };
}

/** @param {import('../../session/router.js').ScreenContext} context */
export async function mount({ root, query, signal }) {
  const selection = await selectionOf(query);
  const header = h('div');
  /** @type {Best[]} Of the set shown. */
  let bests = [];

  async function prepare() {
    if (signal.aborted) return;
    replaceQuery({ ...selection, offset: selection.offset || null });
    const { set: id, q, level } = selection;
    const [set, progress] = q
      ? []
      : await Promise.all([
          api.get(`api/sets/${encodeURIComponent(id)}`).catch(() => null),
          loadProgress(id, level),
        ]);
    if (id !== selection.set || q !== selection.q || level !== selection.level) return;
    bests = progress?.bests ?? [];
    header.hidden = !set;
    fill(header, set && progress && setHeader(set, level, progress));
  }

  const browser = createBrowser(selection, {
    header,
    prepare,
    noteOf: (cave) => bestLine(bests.find((best) => best.cave === cave.number)),
    onPick: (/** @type {Cave} */ cave) => caveDialog(cave, selection.level),
  });
  const levels = levelPicker(selection.level, (level) => {
    changeSettings({ level });
    browser.select({ level });
  });
  fill(root, pageHeader('Caves', 'Start a run at any cave.', levels), browser.element);
}
