/** Publishing a draft, and the author's published caves. */
import { button, dialog, field } from '../../lib/components.js';
import { fill, h } from '../../lib/dom.js';
import { api, identity } from '../../session/player.js';
import { openRoom } from '../../session/rooms.js';
import { route, shareUrl } from '../../session/router.js';
import { shareBox } from '../../widgets/share.js';
import { withKeys } from './draft.js';
import { riskyButton } from './drafts_dialog.js';
import { check, isProven } from './status.js';

/** @import { Child } from '../../lib/dom.js' */
/** @import { Project } from './project.js' */

/** @typedef {{set: string, number: number, version: number, name: string}} Published */
/** @typedef {{items: Published[], enabled: boolean, limit: number}} Own */

/** @param {Published} cave */
const pageOf = ({ set, number }) => route(['leaderboards', 'cave', set, number]);

/** @param {Published} cave */
const success = (cave) => [
  h('p', { role: 'status' }, `Published, as version ${cave.version}. Anyone can now play it.`),
  shareBox('Link to the cave', shareUrl(pageOf(cave))),
  h(
    'div',
    { class: 'row' },
    button(
      'Race on it',
      () => openRoom({ mode: 'race', set: cave.set, cave: cave.number }),
      'primary',
    ),
    button('Leaderboard', pageOf(cave)),
  ),
];

/** @type {(project: Project, own: Own, onPublished: (cave: Published) => void) => Child} */
function form(project, { items }, onPublished) {
  const { editor, entry } = project;
  const name = h('input', { value: editor.draft.keys.Name, required: true, maxlength: 200 });
  const earlier = items.find(({ number }) => number === entry.published);
  /** @param {number} [replaces] */
  async function publish(replaces) {
    name.value = name.value.trim();
    if (!name.reportValidity()) return;
    editor.commit(withKeys(editor.draft, { Name: name.value }));
    const { match, solve } = entry.proof ?? {};
    const body = { draft: editor.draft, name: identity.name, match, solve, replaces };
    const cave = await api.post('api/published', body);
    project.update({ published: cave.number });
    onPublished(cave);
  }
  const update =
    earlier &&
    button(`Publish version ${earlier.version + 1}`, () => publish(earlier.number), 'primary');
  const anew = button('Publish as a new cave', () => publish(), earlier ? '' : 'primary');
  name.addEventListener('keydown', ({ key }) => {
    if (key === 'Enter') (update ?? anew).click();
  });
  return [
    field('Name of the cave', name),
    h(
      'p',
      { class: 'muted' },
      `It will be listed for everyone, by ${identity.name}.`,
      earlier && ' A version that plays differently starts a new leaderboard.',
    ),
    h('div', { class: 'row' }, update, anew),
  ];
}

/** @type {(own: Own, refresh: () => Promise<void>) => Child} */
function ownCaves({ items, enabled, limit }, refresh) {
  /** @param {Published} cave */
  function row(cave) {
    const { set, number, name, version } = cave;
    const withdraw = () => api.delete(`api/published/${number}`).then(refresh);
    return h(
      'li',
      { class: 'editor-item' },
      h('div', {}, h('a', { href: pageOf(cave) }, name), ` version ${version}`),
      button('Edit', route(['editor', 'copy', set, number], { revise: 1 }), 'quiet small'),
      riskyButton('Withdraw', `Nobody will be able to play “${name}”. Replays stay.`, withdraw),
    );
  }
  const title = `Your published caves${enabled ? `: ${items.length} of at most ${limit}` : ''}`;
  return (
    items.length > 0 && [
      h('span', { class: 'label' }, title),
      h('ul', { class: 'stack tight' }, items.map(row)),
    ]
  );
}

/** @type {(project: Project, solve: () => Promise<void>) => Promise<void>} */
export async function publishDialog(project, solve) {
  const verdict = await check(project.editor.draft);
  const [top, list] = [h('div', { class: 'stack' }), h('div', { class: 'stack tight' })];

  /** @param {Own} own */
  function offer(own) {
    if (!own.enabled) {
      return h('p', {}, 'The host has turned publishing off. You can still export the cave.');
    }
    if (isProven(project, verdict)) return form(project, own, refresh);
    const fatal = verdict.problems.filter((problem) => problem.fatal);
    return [
      h('p', {}, 'A cave needs a win first, yours or the solver’s, on the cave as it is now.'),
      fatal.map(({ message }) => h('p', { class: 'error-text' }, message)),
      h(
        'div',
        { class: 'row' },
        button('Play it', project.route('play'), 'primary'),
        button('Ask the solver', () => solve().then(() => opened.close())),
      ),
    ];
  }

  /** @param {Published} [published] */
  async function refresh(published) {
    if (published) fill(top, success(published));
    const own = await api.get('api/published');
    if (!published) fill(top, offer(own));
    fill(
      list,
      ownCaves(own, () => refresh()),
    );
  }

  await refresh();
  const opened = dialog('Publish', top, list);
  if (!project.editor.draft.keys.Name) top.querySelector('input')?.focus();
}
