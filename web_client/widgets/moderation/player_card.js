/** A player as moderators see them: how they stand, what can be done, and what has been. */
import { badge, button, dialog } from '../../lib/components.js';
import { fill, h } from '../../lib/dom.js';
import { plural } from '../../lib/format.js';
import { adminApi, powers } from '../../session/admin.js';
import { route } from '../../session/router.js';
import { actionLine } from './action_line.js';
import { askForRecoveryCode, askToBan, askToMute, askToRemoveResults } from './actions.js';
import { askToRename, playerPath } from './actions.js';

/**
 * @typedef {object} Card
 * @property {string} player
 * @property {string | null} name
 * @property {string | null} seated_as
 * @property {boolean} guest
 * @property {boolean} banned
 * @property {string | null} muted_until
 * @property {string | null} name_held_until
 * @property {number} matches
 * @property {number} removed_matches
 * @property {number} reports
 * @property {import('../../session/admin.js').Grant[]} roles
 */

const ACTIONS_SHOWN = 8;

/** @param {string} time */
const until = (time) =>
  new Date(time).toLocaleString('en', { dateStyle: 'medium', timeStyle: 'short' });

/** @param {Card} card */
const standing = ({ guest, banned, muted_until, name_held_until, removed_matches, roles }) => [
  guest ? badge('Guest') : badge('Claimed', 'good'),
  [...new Set(roles.map(({ role }) => role))].map((role) => badge(role, 'cyan')),
  banned && badge('Banned', 'bad'),
  muted_until && badge(`Muted until ${until(muted_until)}`, 'amber'),
  name_held_until && badge(`Name set until ${until(name_held_until)}`, 'amber'),
  removed_matches > 0 && badge(`${plural(removed_matches, 'result')} removed`, 'bad'),
];

/** @type {(card: Card, name: string, onDone: () => unknown) => import('../../lib/dom.js').Child} */
function tools(card, name, onDone) {
  const { player } = card;
  /** @type {(label: string, ask: import('./actions.js').Ask, classes?: string) => HTMLElement} */
  const asking = (label, ask, classes) =>
    button(label, () => ask({ player, name }, onDone), classes);
  /** @type {(label: string, path: string) => HTMLElement} */
  const lifting = (label, path) => button(label, () => adminApi.delete(path).then(onDone));
  const restore = () => adminApi.post(playerPath(player, 'results/restore')).then(onDone);
  return [
    card.muted_until ? lifting('Unmute', playerPath(player, 'mute')) : asking('Mute', askToMute),
    asking('Rename', askToRename),
    card.name_held_until && lifting('Free the name', playerPath(player, 'name')),
    !card.guest && asking('Recovery code', askForRecoveryCode),
    card.removed_matches > 0 && button('Restore results', restore),
    card.matches > card.removed_matches && asking('Remove results', askToRemoveResults, 'danger'),
    card.banned ? lifting('Unban', `api/admin/bans/${player}`) : asking('Ban', askToBan, 'danger'),
  ];
}

/** @type {(player: string, onChange?: () => unknown) => Promise<void>} */
export async function showPlayerCard(player, onChange) {
  const body = h('div', { class: 'stack' });
  const onDone = () => Promise.all([refresh(), onChange?.()]);

  async function refresh() {
    /** @type {[Card, {items: import('./action_line.js').Action[]}]} */
    const [card, { items }] = await Promise.all([
      adminApi.get(playerPath(player)),
      adminApi.get('api/admin/log', { player, limit: ACTIONS_SHOWN }),
    ]);
    const name = card.seated_as ?? card.name ?? player;
    const counts = `${plural(card.matches, 'match', 'matches')}, ${plural(card.reports, 'report')}`;
    fill(
      body,
      h(
        'h3',
        { dir: 'auto' },
        card.name ? h('a', { href: route(['player', player]) }, name) : name,
      ),
      h('div', { class: 'row tight' }, standing(card)),
      h('p', { class: 'muted' }, `${counts}. Id ${player}`),
      card.roles.length > 0 && !powers.host
        ? h('p', {}, 'Only the host can act on someone who has a role.')
        : h('div', { class: 'moderation-tools' }, tools(card, name, onDone)),
      items.length > 0 && h('ul', { class: 'moderation-list' }, items.map(actionLine)),
    );
  }

  await refresh();
  dialog('Player', body);
}
