/**
 * `#/editor` opens the latest draft, and `#/editor/ID` one of them, with `/play` or
 * `/solution/SOLVE` to see it move. `#/editor/copy/SET/N?level=&revise=` makes a draft of a cave,
 * and so does `#/editor/copy/KEY`.
 */
import { button, notice } from '../../lib/components.js';
import { fill } from '../../lib/dom.js';
import { api, syncAccount } from '../../session/player.js';
import { redirect, route } from '../../session/router.js';
import { blankDraft } from './draft.js';
import { showEditPage } from './edit_page.js';
import { loadElementNames } from './element_select.js';
import { openNew, projectOf, draftStore } from './project.js';
import { playDraft, watchSolution } from './test_play.js';

/** @import { ScreenContext } from '../../session/router.js' */
/** @import { Entry } from './draft_store.js' */

export const title = 'Editor';
export const layout = 'full';

/** @type {(number: number) => Promise<{version: number} | undefined>} */
const ownPublished = async (number) =>
  (await api.get('api/published')).items.find((/** @type {any} */ own) => own.number === number);

/** The draft here that a published cave came from, unless it has since been revised elsewhere.
 * @type {(number: number, latest: number) => Entry | undefined} */
const draftOfPublished = (number, latest) =>
  draftStore
    .list()
    .find(({ published, version = latest }) => published === number && version === latest);

/** @param {ScreenContext} context */
async function copyCave({ args: [, set, numeral], query, signal }) {
  const [level, number] = [Number(query.get('level')) || 1, Number(numeral)];
  const own = query.has('revise') ? await ownPublished(number) : undefined;
  const known = own && draftOfPublished(number, own.version);
  if (signal.aborted) return;
  if (known) return redirect(route(['editor', known.id]));

  const setPath = `api/sets/${encodeURIComponent(set)}`;
  const cavePath = `${setPath}/caves/${encodeURIComponent(numeral)}`;
  const [copy, { key, author }, { author: setAuthor }] = await Promise.all([
    api.get(`${cavePath}/draft`, { level }),
    api.get(cavePath),
    api.get(setPath),
  ]);
  const revision = own && {
    published: number,
    version: own.version,
    proof: { key, published: number },
    after: author.replace(/^.*?, after /, ''),
  };
  if (!signal.aborted) openNew(copy, { level, after: author || setAuthor, ...revision }, redirect);
}

/** @param {ScreenContext} context */
async function copyByKey({ args: [, key], query, signal }) {
  const level = Number(query.get('level')) || 1;
  const path = `api/caves/${encodeURIComponent(key)}`;
  const [copy, { credit }] = await Promise.all([
    api.get(`${path}/draft`, { level }),
    api.get(path),
  ]);
  if (!signal.aborted) openNew(copy, { level, after: credit }, redirect);
}

function openLatest() {
  const [latest] = draftStore.list();
  if (latest) redirect(route(['editor', latest.id]));
  else openNew({ draft: blankDraft() }, {}, redirect);
}

/** @param {ScreenContext} context */
export async function mount(context) {
  const [id, page, solve] = context.args;
  if (!id || (id !== 'copy' && !draftStore.get(id))) await syncAccount();
  if (context.signal.aborted) return;
  if (!id) return openLatest();
  if (id === 'copy') return context.args.length > 2 ? copyCave(context) : copyByKey(context);
  const entry = draftStore.get(id);
  if (!entry) {
    const why =
      'A draft stays with the browser or account that made it. Publish or export a cave to share it.';
    const open = button('Open the editor', '#/editor', 'primary');
    return fill(context.root, notice('No such draft here', why, open));
  }
  if (page === 'play') return playDraft(context, projectOf(entry));
  if (page === 'solution') return watchSolution(context, projectOf(entry), solve);
  await loadElementNames();
  if (!context.signal.aborted) showEditPage(context, projectOf(entry));
}
