/** The drafts in this browser. */
import { drawThumbnail } from '../../games/caves/painter/thumbnail.js';
import { button, dialog } from '../../lib/components.js';
import { fill, h } from '../../lib/dom.js';
import { when } from '../../lib/when.js';
import { identity, syncAccount } from '../../session/player.js';
import { redirect, route } from '../../session/router.js';
import { blankDraft, nameOf, withKeys } from './draft.js';
import { exportDraft, importDialog } from './files.js';
import { colorsOf } from './options.js';
import { openNew, draftStore } from './project.js';
import { riskyButton } from './question.js';

/** @import { Entry } from './draft_store.js' */
/** @import { Project } from './project.js' */

/** @param {() => void} onSynced */
function whereKept(onSynced) {
  const note = h('p', { class: 'muted' });
  if (!identity.claimed) {
    const claim = h('a', { href: '#/profile' }, 'Claim your name');
    fill(note, 'Drafts are kept in this browser only. ', claim, ' and they follow you.');
    return note;
  }
  void syncAccount().then(async () => {
    const { syncProblem } = await import('../../session/account_sync.js');
    const problem = `Some changes are only in this browser: ${syncProblem}`;
    fill(note, syncProblem ? problem : 'Drafts are kept with your account, on all your devices.');
    onSynced();
  });
  return note;
}

/** @param {Project} project */
export function draftsDialog(project) {
  const list = h('ul', { class: 'stack tight' });

  /** @param {Entry} entry */
  function row({ id, draft, editedAt }) {
    const picture = h('canvas', { class: 'thumbnail', 'aria-hidden': 'true' });
    drawThumbnail(picture, { ...draft, window: undefined, colors: colorsOf(draft) });
    const isOpen = id === project.entry.id;
    function remove() {
      draftStore.remove(id);
      if (isOpen) return redirect(route(['editor']));
      project.update({});
      show();
    }
    const link = { href: route(['editor', id]), onclick: () => opened.close() };
    return h(
      'li',
      { class: 'editor-item', 'aria-current': isOpen && 'true' },
      picture,
      h(
        'div',
        {},
        h('a', link, nameOf(draft)),
        h(
          'p',
          { class: 'muted' },
          `${draft.width}×${draft.height} · `,
          when(new Date(editedAt).toISOString()),
        ),
      ),
      riskyButton('Delete', `“${nameOf(draft)}” cannot be brought back.`, remove),
    );
  }

  const show = () => fill(list, draftStore.list().map(row));
  const { draft } = project.editor;
  const { source, after } = project.entry;
  const duplicate = () =>
    openNew({ draft: withKeys(draft, { Name: `${nameOf(draft)} copy` }) }, { source, after });
  show();
  const opened = dialog(
    'Drafts',
    h(
      'div',
      { class: 'row tight' },
      button('New cave', () => openNew({ draft: blankDraft() }), 'primary small'),
      button('Duplicate', duplicate, 'small'),
      button('Import', () => importDialog(), 'small'),
      button('Export', () => exportDraft(project.entry), 'small'),
    ),
    list,
    whereKept(show),
  );
}
