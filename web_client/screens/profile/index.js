/** `#/profile`: who is at this browser. `?sign-in` opens on that form, and `?token=` offers to become another device's player. */
import { badge, button, notice, pageHeader, panel, showError } from '../../lib/components.js';
import { fill, h } from '../../lib/dom.js';
import { icon } from '../../lib/icons.js';
import { canModerate, canOrganise, loadPowers } from '../../session/admin.js';
import { api, identity, onChangeElsewhere, onRename, syncName } from '../../session/player.js';
import { remount, replaceQuery, route } from '../../session/router.js';
import { matchList } from '../../widgets/matches/match_list.js';
import { storageWarning } from '../../widgets/matches/storage_warning.js';
import { nameForm } from '../../widgets/name_form.js';
import { ratingFigure } from '../../widgets/rating.js';
import { accountPanel } from './account.js';
import { dataPanel } from './data.js';
import { guestPanel } from './guest.js';
import { offerToBecome, pasteForm, showSecretLink } from './transfer.js';

export const title = 'Profile';

const RECENT_GAMES = 8;

/** @type {(label: string, value: HTMLElement | string) => HTMLElement} */
const figure = (label, value) =>
  h('div', {}, h('dt', { class: 'label' }, label), h('dd', {}, value));

const secretLinks = () =>
  panel(
    'Without a password',
    h(
      'p',
      { class: 'muted' },
      'A secret in this browser holds a guest’s results, and clearing its data ',
      'loses them. The secret link carries them to another device, and is your backup.',
    ),
    button([icon('link'), 'Show my secret link'], showSecretLink),
    pasteForm(),
  );

/** @type {(figures: HTMLElement, games: HTMLElement) => Promise<void>} */
async function showRecord(figures, games) {
  const { player, ratings } = await api.get('api/me');
  fill(
    figures,
    figure('Race rating', ratings.race ? ratingFigure(ratings.race) : 'Unrated'),
    figure('Versus rating', ratings.versus ? ratingFigure(ratings.versus) : 'Unrated'),
  );
  const empty = () =>
    notice('No games yet', 'Your replays will gather here.', button('Play', '#/', 'primary'));
  const list = matchList({ limit: RECENT_GAMES, empty });
  fill(games, list.element);
  await list.load({ player });
}

/** @param {import('../../session/router.js').ScreenContext} context */
export async function mount({ root, query, signal }) {
  const offered = query.get('token');
  replaceQuery({}); // takes the secret out of the address bar
  await syncName()
    .then(loadPowers)
    .catch(() => {});
  const duties = [
    button('Public profile', '#/player', 'small'),
    canModerate() && button('Moderate', '#/admin', 'small'),
    canOrganise() && button('Organise', '#/organise', 'small'),
  ];
  const header = h('div');
  const figures = h('dl', { class: 'profile-figures' });
  const standing = identity.claimed
    ? [badge([icon('flag'), 'Claimed'], 'good'), ' This name is yours alone on this server.']
    : [badge('Guest'), ' Play all you like. Until you claim this name, anyone may use it.'];
  const showName = () => fill(header, pageHeader(identity.name, standing, duties));
  const player = panel('Player', nameForm(signal), figures);
  const panels = identity.claimed
    ? [player, accountPanel()]
    : [guestPanel(query.has('sign-in')), player, secretLinks()];
  const games = h('div');
  const all = button('All my games', route(['matches'], { mine: true }), 'small');
  showName();
  onRename(showName, signal);
  onChangeElsewhere(remount, signal);
  fill(
    root,
    header,
    storageWarning(),
    h(
      'div',
      { class: 'profile-columns' },
      h('div', { class: 'stack' }, panels, dataPanel()),
      h(
        'section',
        { class: 'stack' },
        h('div', { class: 'row spread' }, h('h2', {}, 'Recent games'), all),
        games,
      ),
    ),
  );
  showRecord(figures, games).catch(({ message }) => fill(games, notice('Could not load', message)));
  if (offered !== null) offerToBecome(offered).catch(showError);
}
