/** `#/player/ID`: anyone's public profile. Without an id, that of whoever is at this browser. */
import { button, notice } from '../../lib/components.js';
import { fill, h } from '../../lib/dom.js';
import { ApiError } from '../../net/api.js';
import { loadPowers } from '../../session/admin.js';
import { api, settleName } from '../../session/player.js';
import { redirect, route, setTitle } from '../../session/router.js';
import { matchList } from '../../widgets/matches/match_list.js';
import { followingPanel } from './following.js';
import { hero } from './hero.js';
import { firstClears, medals, publishedCaves, records, trophies } from './honours.js';
import { isOwn } from './profile.js';
import { ratingPanels } from './ratings.js';
import { scoreBetween } from './score.js';

/** @import { Profile } from './profile.js' */

export const title = 'Player';

const RECENT_GAMES = 6;

const nobody = () =>
  notice(
    'Nobody is down this shaft',
    'This player has yet to finish a game here, or has deleted their account.',
    button('See the leaderboards', '#/leaderboards', 'primary'),
    button('Back to the lobby', '#/'),
  );

/** @param {Profile} profile */
function recentGames(profile) {
  const { player, name } = profile;
  const empty = () =>
    isOwn(profile)
      ? notice('Yours to fill', 'Clear a cave, and it shows here.', button('Play', '#/', 'primary'))
      : notice('No games yet', [h('bdi', {}, name), ' has only just picked up a lamp.']);
  /** @type {(before?: string) => unknown} */
  const show = (before) => list.load({ player, before });
  const list = matchList({ limit: RECENT_GAMES, empty, onPage: show });
  show();
  return h('section', { class: 'stack' }, h('h2', {}, 'Recent games'), list.element);
}

/** @type {(id: string) => Promise<Profile | null>} */
const loadProfile = (id) =>
  api.get(`api/players/${encodeURIComponent(id.trim().toLowerCase())}`).catch((error) => {
    if (error instanceof ApiError && error.status === 404) return null;
    throw error;
  });

/** @param {import('../../session/router.js').ScreenContext} context */
export async function mount({ root, args: [id], signal }) {
  if (!id) {
    await settleName();
    const { player } = await api.get('api/me');
    return signal.aborted ? undefined : redirect(route(['player', player]));
  }
  const [profile] = await Promise.all([loadProfile(id), loadPowers().catch(() => {})]);
  if (signal.aborted) return;
  if (!profile) return fill(root, nobody());
  setTitle(profile.name);
  fill(
    root,
    hero(profile, signal),
    scoreBetween(profile),
    trophies(profile),
    ratingPanels(profile),
    h('div', { class: 'player-panels' }, records(profile), medals(profile), firstClears(profile)),
    publishedCaves(profile),
    isOwn(profile) && followingPanel(signal),
    recentGames(profile),
  );
}
