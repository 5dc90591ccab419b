/** The head of a profile: who they are, their tallies, and what a visitor can do. */
import { minerIcon } from '../../games/caves/painter/icons.js';
import { badge, button } from '../../lib/components.js';
import { h, renderer } from '../../lib/dom.js';
import { formatNumber, plural } from '../../lib/format.js';
import { icon } from '../../lib/icons.js';
import { poll } from '../../lib/lifetime.js';
import { canModerate } from '../../session/admin.js';
import { api } from '../../session/player.js';
import { remount, route, shareUrl } from '../../session/router.js';
import { activity, watchButton } from '../../widgets/following/following.js';
import { medalCounts } from '../../widgets/medals/medals.js';
import { reportButton, reportableName } from '../../widgets/report.js';
import { shareDialog } from '../../widgets/share.js';
import { isOwn, monthOf } from './profile.js';

/** @import { IconName } from '../../lib/icons.js' */
/** @import { Profile } from './profile.js' */

const REFRESH_MS = 5000;
const OUTFITS = 8;

/** @param {Profile} profile The id picks the colours, so they are the same for everyone. */
const portrait = ({ player }) =>
  h(
    'div',
    { class: 'player-portrait' },
    minerIcon(parseInt(player.slice(0, 2), 16) % OUTFITS, { animated: true }),
  );

/** @param {Profile} profile */
function standing(profile) {
  const { bot, claimed_at: claimedAt } = profile;
  if (bot) return badge([icon('bot'), 'Program'], 'cyan');
  if (claimedAt) return h('span', {}, `Member since ${monthOf(claimedAt)}`);
  return [
    badge('Guest'),
    isOwn(profile) && h('a', { href: '#/profile' }, 'Claim this name to keep it'),
  ];
}

/** @type {(profile: Profile, onChange: () => void) => HTMLElement} It changes `profile`. */
function followButton(profile, onChange) {
  const { you, player } = profile;
  async function toggle() {
    if (!you) return;
    const path = `api/me/follows/${player}`;
    await (you.follows ? api.delete(path) : api.post(path));
    you.follows = !you.follows;
    profile.followers += you.follows ? 1 : -1;
    onChange();
  }
  const label = you?.follows ? [icon('check'), 'Following'] : [icon('heart'), 'Follow'];
  return button(label, toggle, '', { 'data-key': 'follow', title: you?.follows && 'Unfollow' });
}

/** @type {(profile: Profile, onChange: () => void) => import('../../lib/dom.js').Child} */
function actions(profile, onChange) {
  const share = () =>
    shareDialog('Link to this profile', shareUrl(route(['player', profile.player])));
  if (isOwn(profile)) {
    return [button([icon('link'), 'Share'], share, 'primary'), button('Account', '#/profile')];
  }
  const challenge = async () =>
    (await import('../../widgets/challenges/dialog.js')).challengeDialog(profile);
  const moderate = async () =>
    (await import('../../widgets/moderation/player_card.js')).showPlayerCard(
      profile.player,
      remount,
    );
  return [
    !profile.bot && button([icon('flag'), 'Challenge'], challenge, 'primary'),
    followButton(profile, onChange),
    button([icon('link'), 'Share'], share),
    canModerate() && button('Moderate', moderate),
    reportButton('Report', reportableName(profile, { stored: true })),
  ];
}

/** @param {Profile} profile Only what they have: a row of noughts is nothing to show anyone. */
function tallies({ cleared, records, first_clears: firsts, trophies, published, medals }) {
  /** @type {[IconName, number, string, string][]} */
  const counts = [
    ['crown', trophies.total, 'trophy', 'trophies'],
    ['clock', records.total, 'record', 'records'],
    ['flag', firsts.total, 'first clear', 'first clears'],
    ['gem', cleared, 'cave cleared', 'caves cleared'],
    ['pencil', published.total, 'cave made', 'caves made'],
  ];
  /** @param {(typeof counts)[0]} tally */
  const item = ([name, count, one, many]) =>
    h(
      'li',
      {},
      h('b', {}, icon(name), formatNumber(count)),
      h('span', { class: 'label' }, count === 1 ? one : many),
    );
  return h(
    'ul',
    { class: 'player-tallies' },
    counts.filter(([, count]) => count > 0).map(item),
    medals.total > 0 && h('li', { class: 'player-medal-tally' }, medalCounts(medals)),
  );
}

/** @type {(profile: Profile, signal: AbortSignal) => HTMLElement} */
function liveLine({ player, name, playing }, signal) {
  const line = h('div', { class: 'player-live' });
  const show = renderer(line, (/** @type {Profile['playing']} */ now) =>
    now ? [activity(now), watchButton(name, now)] : null,
  );
  show(playing);
  poll(signal, REFRESH_MS, () =>
    api.get(`api/players/${player}/playing`).then(
      (answer) => show(answer.playing),
      () => show(null),
    ),
  );
  return line;
}

/** @type {(profile: Profile, signal: AbortSignal) => HTMLElement} */
export function hero(profile, signal) {
  const facts = h('p', { class: 'row muted' });
  const buttons = h('div', { class: 'row player-actions' });
  const showFacts = renderer(facts, (/** @type {number} */ followers) => [
    standing(profile),
    followers > 0 && badge(plural(followers, 'follower')),
  ]);
  const showButtons = renderer(buttons, () => actions(profile, update));
  function update() {
    showFacts(profile.followers);
    showButtons(profile.you);
  }
  update();
  return h(
    'header',
    { class: 'panel player-hero' },
    portrait(profile),
    h('div', { class: 'stack tight' }, h('h1', {}, h('bdi', {}, profile.name)), facts),
    buttons,
    liveLine(profile, signal),
    tallies(profile),
  );
}
