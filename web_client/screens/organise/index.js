/** `#/organise`: the host's tournaments and a form for a new one. `#/organise/ID` runs one. */
import { navigate, route } from '../../shell/router.js';
import { listTournaments, tournamentCard } from '../../tournament/parts.js';
import { adminApi, signIn, signOutButton } from '../../ui/admin_session.js';
import { pageHeader, panel } from '../../ui/components.js';
import { fill, h, useStyles } from '../../ui/dom.js';
import { showConsole } from './console.js';
import { DEFAULTS, settingsForm } from './settings_form.js';

useStyles(new URL('organise.css', import.meta.url));

export const title = 'Organise';

/** @param {import('../../tournament/state.js').Settings} settings */
async function create(settings) {
  const { id } = await adminApi.post('api/tournaments', settings);
  navigate(route(['organise', id]));
}

/** @param {import('../../shell/router.js').ScreenContext} context */
export async function mount(context) {
  const { root, args, signal } = context;
  await signIn(root, title);
  if (args[0]) return showConsole(context);
  const cards = (await listTournaments()).map((tournament) =>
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
    cards.length > 0 && h('div', { class: 'cards', style: { '--column': '340px' } }, cards),
    panel('New tournament', form),
  );
}
