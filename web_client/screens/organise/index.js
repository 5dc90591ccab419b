/** `#/organise`: your tournaments and a form for a new one. `#/organise/ID` runs one. */
import { button, pageHeader, panel } from '../../lib/components.js';
import { fill, h } from '../../lib/dom.js';
import {
  adminApi,
  canOrganise,
  hasRole,
  powers,
  signIn,
  signOutButton,
} from '../../session/admin.js';
import { navigate, remount, route } from '../../session/router.js';
import { apiPath } from '../../session/tournament/state.js';
import { tournamentCard } from '../../widgets/tournament/parts.js';
import { showConsole } from './console.js';
import { confirm } from '../../lib/forms.js';
import { DEFAULTS, settingsForm } from './settings_form.js';

export const title = 'Organise';

const PAGE_SIZE = 200;

/** @param {import('../../session/tournament/state.js').Settings} settings */
async function create(settings) {
  const { id } = await adminApi.post('api/tournaments', settings);
  navigate(route(['organise', id]));
}

/** The newest page for the host. Anyone else's may be further back. */
async function listTournaments() {
  const list = await adminApi.get('api/tournaments', { limit: PAGE_SIZE });
  for (let offset = PAGE_SIZE; !powers.host && offset < list.total; offset += PAGE_SIZE) {
    list.items.push(...(await adminApi.get('api/tournaments', { offset, limit: PAGE_SIZE })).items);
  }
  return list;
}

/** @param {{id: string, error: string}} damaged */
function damagePanel({ id, error }) {
  const remove = () => adminApi.delete(apiPath(id)).then(remount);
  const ask = () => confirm(`Delete tournament ${id}?`, 'Delete it', remove);
  return panel(
    `Tournament ${id} cannot be read`,
    h('p', { class: 'error-text' }, error),
    h('p', { class: 'muted' }, 'Restore a backup of the database to get it back.'),
    h('div', { class: 'row' }, button('Delete tournament', ask, 'danger')),
  );
}

/** @param {import('../../session/router.js').ScreenContext} context */
export async function mount(context) {
  const { root, args, signal } = context;
  const [id] = args;
  /** @param {string} tournament */
  const isOwn = (tournament) => hasRole('organiser', tournament) || hasRole('referee', tournament);
  await signIn(root, title, id ? () => isOwn(id) : canOrganise);
  if (id) return showConsole(context);
  /** @type {{items: import('../../session/tournament/state.js').Summary[], damaged: {id: string, error: string}[]}} */
  const { items, damaged } = await listTournaments();
  const cards = items
    .filter((tournament) => isOwn(tournament.id))
    .map((tournament) => tournamentCard(tournament, route(['organise', tournament.id]), null));
  const form = settingsForm(DEFAULTS, { label: 'Create tournament', signal, onSubmit: create });
  fill(
    root,
    pageHeader(
      title,
      hasRole('organiser')
        ? 'Set up a tournament. Its games open and are scored by themselves.'
        : 'The tournaments that the host has given you.',
      signOutButton(),
    ),
    damaged.filter((each) => hasRole('organiser', each.id)).map(damagePanel),
    cards.length > 0 && h('div', { class: 'cards', style: { '--column': '340px' } }, cards),
    hasRole('organiser') && panel('New tournament', form.element),
  );
}
