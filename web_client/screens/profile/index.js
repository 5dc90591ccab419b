/** `#/profile`: who is at this browser. `?token=` offers to become another device's player. */
import { button, notice, pageHeader, panel, showError } from '../../lib/components.js';
import { fill, h, useStyles } from '../../lib/dom.js';
import { formatNumber } from '../../lib/format.js';
import { icon } from '../../lib/icons.js';
import { api, identity, onRename, syncName } from '../../session/player.js';
import { replaceQuery, route } from '../../session/router.js';
import { matchList } from '../../widgets/matches/match_list.js';
import { storageWarning } from '../../widgets/matches/storage_warning.js';
import { nameForm } from '../../widgets/name_form.js';
import { offerToBecome, pasteForm, showSecretLink } from './transfer.js';

useStyles(new URL('profile.css', import.meta.url));

export const title = 'Profile';

const RECENT_GAMES = 8;

/** @type {(label: string, value: string | number) => HTMLElement} */
const figure = (label, value) =>
  h('div', {}, h('dt', { class: 'label' }, label), h('dd', {}, value));

const devices = () =>
  panel(
    'Other devices',
    h(
      'p',
      { class: 'muted' },
      'There is no account: a secret in this browser holds your results, and clearing its data ',
      'loses them. The secret link carries them to another device, and is your backup.',
    ),
    button([icon('link'), 'Show my secret link'], showSecretLink),
    pasteForm(),
  );

/** @type {(figures: HTMLElement, games: HTMLElement) => Promise<void>} */
async function showRecord(figures, games) {
  const { player, rating, races } = await api.get('api/me');
  fill(
    figures,
    figure('Race rating', rating ?? 'None'),
    figure('Rated races', formatNumber(races)),
  );
  const empty = () =>
    notice('No games yet', 'Your replays will gather here.', button('Play', '#/', 'primary'));
  const list = matchList({ limit: RECENT_GAMES, empty });
  fill(games, list.element);
  await list.load({ player });
}

/** @param {import('../../session/router.js').ScreenContext} context */
export function mount({ root, query, signal }) {
  const offered = query.get('token');
  replaceQuery({}); // takes the secret out of the address bar
  const header = h('div');
  const showName = () => fill(header, pageHeader(identity.name, 'Your player on this server.'));
  const figures = h('dl', { class: 'profile-figures' });
  const games = h('div');
  const all = button('All my games', route(['matches'], { mine: true }), 'small');
  showName();
  onRename(showName, signal);
  fill(
    root,
    header,
    storageWarning(),
    h(
      'div',
      { class: 'profile-columns' },
      h('div', { class: 'stack' }, panel('Player', nameForm(signal), figures), devices()),
      h(
        'section',
        { class: 'stack' },
        h('div', { class: 'row spread' }, h('h2', {}, 'Recent games'), all),
        games,
      ),
    ),
  );
  showRecord(figures, games).catch(({ message }) => fill(games, notice('Could not load', message)));
  syncName().catch(() => {});
  if (offered !== null) offerToBecome(offered).catch(showError);
}
