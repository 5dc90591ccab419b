/** `#/organise`: the host's tournaments and a form for a new one. `#/organise/ID` runs one. */
import { button, pageHeader, panel } from '../../lib/components.js';
import { fill, h, useStyles } from '../../lib/dom.js';
import { adminApi, signIn, signOutButton } from '../../session/admin.js';
import { navigate, remount, route } from '../../session/router.js';
import { apiPath } from '../../session/tournament/state.js';
import { tournamentCard } from '../../widgets/tournament/parts.js';
import { showConsole } from './console.js';
import { confirm } from './forms.js';
import { DEFAULTS, settingsForm } from './settings_form.js';

useStyles(new URL('organise.css', import.meta.url));

export const title = 'Organise';

/** @param {import('../../session/tournament/state.js').Settings} settings */
async function create(settings) {
  const { id } = await adminApi.post('api/tournaments', settings);
  navigate(route(['organise', id]));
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
  await signIn(root, title);
  if (args[0]) return showConsole(context);
  /** @type {{items: import('../../session/tournament/state.js').Summary[], damaged: {id: string, error: string}[]}} */
  const { items, damaged } = await adminApi.get('api/tournaments', { limit: 200 });
  const cards = items.map((tournament) =>
    tournamentCard(tournament, route(['organise', tournament.id]), null),
  );
  const form = settingsForm(DEFAULTS, { label: 'Create tournament', signal, onSubmit: create });
  fill(
    root,
    pageHeader(
      title,
      'Set up a tournament. Its games open and are scored by themselves.',
      signOutButton(),
    ),
    damaged.map(damagePanel),
    cards.length > 0 && h('div', { class: 'cards', style: { '--column': '340px' } }, cards),
    panel('New tournament', form.element),
  );
}
