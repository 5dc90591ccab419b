/** `#/organise`: the host's tournaments and a form for a new one. `#/organise/ID` runs one. */
import { pageHeader, panel } from '../../lib/components.js';
import { fill, h, useStyles } from '../../lib/dom.js';
import { adminApi, signIn, signOutButton } from '../../session/admin.js';
import { navigate, route } from '../../session/router.js';
import { listTournaments, tournamentCard } from '../../widgets/tournament/parts.js';
import { showConsole } from './console.js';
import { DEFAULTS, settingsForm } from './settings_form.js';

useStyles(new URL('organise.css', import.meta.url));

export const title = 'Organise';

/** @param {import('../../session/tournament/state.js').Settings} settings */
async function create(settings) {
  const { id } = await adminApi.post('api/tournaments', settings);
  navigate(route(['organise', id]));
}

/** @param {import('../../session/router.js').ScreenContext} context */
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
