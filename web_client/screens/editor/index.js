/**
 * `#/editor` opens the latest draft, and `#/editor/ID` one of them, with `/play` or
 * `/solution/SOLVE` to see it move. `#/editor/copy/SET/N?level=&revise=` makes a draft of a cave.
 */
import { button, notice } from '../../lib/components.js';
import { fill, useStyles } from '../../lib/dom.js';
import { api } from '../../session/player.js';
import { redirect, route } from '../../session/router.js';
import { blankDraft } from './draft.js';
import { showEditPage } from './edit_page.js';
import { openNew, projectOf, draftStore } from './project.js';
import { playDraft, watchSolution } from './test_play.js';

/** @import { ScreenContext } from '../../session/router.js' */

useStyles(new URL('editor.css', import.meta.url));

export const title = 'Editor';
export const layout = 'full';

/** @param {ScreenContext} context */
async function copyCave({ args: [, set, number], query, signal }) {
  const level = Number(query.get('level')) || 1;
  const path = `api/sets/${encodeURIComponent(set)}/caves/${encodeURIComponent(number)}/draft`;
  const source = await api.get(path, { level });
  const published = query.has('revise') ? Number(number) : undefined;
  if (!signal.aborted) openNew(source, { level, published }, redirect);
}

function openLatest() {
  const [latest] = draftStore.list();
  if (latest) redirect(route(['editor', latest.id]));
  else openNew({ draft: blankDraft() }, {}, redirect);
}

/** @param {ScreenContext} context */
export function mount(context) {
  const [id, page, solve] = context.args;
  if (!id) return openLatest();
  if (id === 'copy') return copyCave(context);
  const entry = draftStore.get(id);
  if (!entry) {
    const why = 'A draft stays in the browser that made it. Publish or export a cave to share it.';
    const open = button('Open the editor', '#/editor', 'primary');
    return fill(context.root, notice('No such draft here', why, open));
  }
  if (page === 'play') return playDraft(context, projectOf(entry));
  if (page === 'solution') return watchSolution(context, projectOf(entry), solve);
  return showEditPage(context, projectOf(entry));
}
