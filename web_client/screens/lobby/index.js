/** The front page: the live TV picture, Play, the multiplayer modes and the rooms to watch. */
import { button } from '../../lib/components.js';
import { fill, h } from '../../lib/dom.js';
import { icon } from '../../lib/icons.js';
import { getWithOthers, identity, onRename, syncName } from '../../session/player.js';
import { openRoom, playSet, startPlaying } from '../../session/rooms.js';
import { route } from '../../session/router.js';
import { settings } from '../../session/settings.js';
import { followSite, site } from '../../session/site.js';
import { campaignCards } from './campaigns.js';
import { liveRooms } from './live_rooms.js';
import { expeditionCard, modeCards } from './mode_cards.js';
import { currentTournaments } from './tournaments.js';
import { television } from './tv.js';
import { welcome } from './welcome.js';

/** @param {AbortSignal} signal */
function playingAs(signal) {
  const name = h('b', { class: 'clip', dir: 'auto' }, identity.name);
  onRename(() => (name.textContent = identity.name), signal);
  const change = async () => (await import('../../widgets/name_form.js')).nameDialog();
  const label = { 'aria-label': 'Change your name' };
  return h(
    'p',
    { class: 'lobby-name lobby-player' },
    h('span', {}, 'Playing as'),
    name,
    button('Change', change, 'quiet small', label),
    !identity.claimed && button('Sign in', '#/profile?sign-in', 'quiet small'),
  );
}

/** @param {HTMLElement} row Gains a warp if this player has got anywhere in Play's set. */
async function offerWarp(row) {
  const { level } = settings;
  const set = await playSet();
  const { furthest } = await getWithOthers(`api/me/sets/${encodeURIComponent(set)}`, { level });
  const warp = () => openRoom({ set, cave: furthest, level });
  if (furthest > 1) row.prepend(button(`Continue at cave ${furthest}`, warp));
}

/** @param {AbortSignal} signal Names the set that Play starts, if the host has chosen it. */
function featuredLine(signal) {
  const line = h('p', { class: 'lobby-name clip', hidden: true });
  followSite(async () => {
    const path = `api/sets/${encodeURIComponent(site.featured)}`;
    const set = site.featured && (await getWithOthers(path).catch(() => null));
    line.hidden = !set?.playable;
    if (line.hidden) return;
    const link = h('a', { href: route(['caves'], { set: set.id }) }, set.name || set.id);
    fill(line, 'Featured: ', link, set.credit && ` by ${set.credit}`);
  }, signal);
  return line;
}

/** Few visitors have a run waiting, so the others are spared the code.
 * @type {(list: HTMLElement) => Promise<void>} */
async function offerRuns(list) {
  const { items } = await getWithOthers('api/me/runs');
  if (items.length > 0) (await import('./runs.js')).showRuns(list, items);
}

/** Likewise for those who follow nobody.
 * @type {(section: HTMLElement, signal: AbortSignal) => Promise<void>} */
async function offerFollowed(section, signal) {
  const { items } = await getWithOthers('api/me/follows');
  if (items.length === 0) return;
  (await import('../../widgets/following/following.js')).showFollowedAtPlay(section, signal);
}

/** @param {import('../../session/router.js').ScreenContext} context */
export function mount({ root, signal }) {
  const play = button([icon('play'), 'Play'], () => startPlaying(settings.level), 'primary large');
  const more = h(
    'div',
    { class: 'row' },
    button('Pick a cave', '#/caves'),
    button('Daily cave', '#/daily'),
    button('How to play', '#/help'),
  );
  const runs = h('ul', { class: 'cards lobby-offers', 'aria-label': 'Your unfinished runs' });
  const followed = h('section', { class: 'stack', hidden: true });
  fill(
    root,
    h(
      'div',
      { class: 'lobby-hero' },
      welcome(signal),
      h(
        'div',
        { class: 'lobby-play stack', 'data-menu': true },
        play,
        featuredLine(signal),
        more,
        playingAs(signal),
      ),
      television(signal),
    ),
    runs,
    followed,
    currentTournaments(signal),
    modeCards(),
    campaignCards(),
    expeditionCard(),
    liveRooms(signal),
  );
  // Play works without these, and says for itself when the server is in trouble.
  syncName().catch(() => {});
  offerWarp(more).catch(() => {});
  offerRuns(runs).catch(() => {});
  offerFollowed(followed, signal).catch(() => {});
}
