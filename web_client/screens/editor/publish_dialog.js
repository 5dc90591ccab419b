/** Publishing a draft, and the author's published caves. */
import { button, dialog, field } from '../../lib/components.js';
import { fill, h, setText } from '../../lib/dom.js';
import { api, identity } from '../../session/player.js';
import { openRoom } from '../../session/rooms.js';
import { route, shareUrl } from '../../session/router.js';
import { shareBox } from '../../widgets/share.js';
import { withKeys } from './draft.js';
import { riskyButton } from './question.js';
import { judge } from './status.js';

/** @import { Child } from '../../lib/dom.js' */
/** @import { Entry } from './draft_store.js' */
/** @import { Project } from './project.js' */
/** @import { Verdict } from './status.js' */

/** @typedef {{set: string, number: number, version: number, name: string}} Published */
/** @typedef {{items: Published[], enabled: boolean, limit: number}} Own */

/** @param {Published} cave */
const pageOf = ({ set, number }) => route(['leaderboards', 'cave', set, number]);

/** @param {Published} cave */
async function permanentLink({ set, number }) {
  const { key } = await api.get(`api/sets/${set}/caves/${number}`);
  return shareUrl(route(['cave', key]));
}

/** @param {Published} cave */
const success = async (cave) => [
  h('p', { role: 'status' }, `Published, as version ${cave.version}. Anyone can now play it.`),
  shareBox('Link to the cave', await permanentLink(cave)),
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

/** @param {Entry} entry Whom it is after. An earlier publication may have named oneself first. */
function creditOf({ after, draft }) {
  const credit = after ?? draft.keys.Author ?? '';
  const own = `${identity.name}, after `;
  if (credit.startsWith(own)) return credit.slice(own.length);
  return credit === identity.name ? '' : credit;
}

/** @type {(project: Project, own: Own, onPublished: (cave: Published) => void) => Child} */
function form(project, { items }, onPublished) {
  const { editor, entry } = project;
  const name = h('input', { value: editor.draft.keys.Name, required: true, maxlength: 200 });
  const original = h('input', { value: creditOf(entry), placeholder: 'Nobody: it is all mine' });
  const byline = h('b');
  function showByline() {
    const after = original.value.trim();
    setText(
      byline,
      after && after !== identity.name ? `${identity.name}, after ${after}` : identity.name,
    );
  }
  original.addEventListener('input', showByline);
  showByline();
  const earlier = items.find(({ number }) => number === entry.published);
  /** @param {number} [replaces] */
  async function publish(replaces) {
    name.value = name.value.trim();
    if (!name.reportValidity()) return;
    editor.commit(withKeys(editor.draft, { Name: name.value }));
    const after = original.value.trim();
    const draft = withKeys(editor.draft, { Author: after || null });
    const body = { draft, name: identity.name, ...entry.proof, replaces };
    const cave = await api.post('api/published', body);
    // The win is now stored with the cave, where it outlasts a restart of the server.
    const proof = entry.proof?.solve
      ? { key: entry.proof.key, published: cave.number }
      : entry.proof;
    project.update({ published: cave.number, version: cave.version, after, proof });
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
    field('Based on a cave by', original),
    h(
      'p',
      { class: 'muted' },
      'It will be listed for everyone, by ',
      byline,
      '.',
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
      h('div', {}, h('a', { href: route(['cave', set, number]) }, name), ` version ${version}`),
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
  const [top, list] = [h('div', { class: 'stack' }), h('div', { class: 'stack tight' })];

  /** @type {(own: Own, verdict: Verdict) => Child} */
  function offer(own, { problems, publishing }) {
    if (!own.enabled) {
      return h('p', {}, 'The host has turned publishing off. You can still export the cave.');
    }
    if (publishing?.ready) return form(project, own, refresh);
    const fatal = problems.filter((problem) => problem.fatal);
    return [
      publishing
        ? h(
            'p',
            { class: 'error-text' },
            `Not ready to publish: ${publishing.reason?.replace(/\.$/, '')}.`,
          )
        : h('p', {}, 'A cave needs a win first, yours or the solver’s, on the cave as it is now.'),
      !publishing && fatal.map(({ message }) => h('p', { class: 'error-text' }, message)),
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
    if (published) fill(top, await success(published));
    const own = await api.get('api/published');
    if (!published) fill(top, offer(own, await judge(project.entry)));
    fill(
      list,
      ownCaves(own, () => refresh()),
    );
  }

  await refresh();
  const opened = dialog('Publish', top, list);
  // What the status line said of the win may be out of date: it was judged just now, or withdrawn.
  opened.addEventListener('close', () => project.editor.dispatchEvent(new Event('edit')));
  if (!project.editor.draft.keys.Name) top.querySelector('input')?.focus();
}
