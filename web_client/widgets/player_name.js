/** A player's name, as a link to their page, with a mark if they are a guest or no person. */
import { h } from '../lib/dom.js';
import { botWord } from '../session/documents.js';
import { api, identity } from '../session/player.js';
import { route } from '../session/router.js';

/** @typedef {{name: string, player?: string | null, bot?: unknown, guest?: boolean, hasPage?: boolean}} Named */

const DELETED_ID = '0000000000000000';
const LOOKUP_LIMIT = 200;
const REMEMBER_MS = 60_000;

/** @type {Map<string, boolean>} Whether each is a guest, so that a redrawn list does not flicker. */
const known = new Map();
/** @type {Map<string, HTMLElement[]>} The marks that wait for an answer. */
let waiting = new Map();

async function lookUp() {
  const asked = waiting;
  waiting = new Map();
  const ids = [...asked.keys()];
  setTimeout(() => ids.forEach((id) => known.delete(id)), REMEMBER_MS);
  for (let start = 0; start < ids.length; start += LOOKUP_LIMIT) {
    const batch = ids.slice(start, start + LOOKUP_LIMIT).sort();
    const { players } = await api.get('api/claimed', { players: batch.join() });
    for (const id of batch) {
      known.set(id, !players.includes(id));
      for (const mark of asked.get(id) ?? []) {
        if (known.get(id)) mark.hidden = false;
        else mark.remove();
      }
    }
  }
}

/** @param {Named} who Without `guest`, the server is asked, once for all the names on a page. */
export function guestMark({ player, bot, guest }) {
  if (!player || player === DELETED_ID || bot) return null;
  // What is remembered of the visitor may be from before their claim.
  const isGuest = guest ?? (player !== identity.account && known.get(player));
  if (isGuest === false) return null;
  const title = 'A guest: this name has not been claimed';
  const mark = h('small', { class: 'guest-mark', title, hidden: !isGuest }, 'guest');
  if (isGuest) return mark;
  if (waiting.size === 0) setTimeout(() => lookUp().catch(() => {}));
  waiting.set(player, [...(waiting.get(player) ?? []), mark]);
  return mark;
}

/** `label` as it is for someone who has no page: a bot, a recording or a deleted player. A
 * program gets one with its first solo win, which only its own boards can vouch for by `hasPage`.
 * @type {(who: Omit<Named, 'name'> | undefined, label: Node, newTab?: boolean) => Node} */
export const linkToPlayer = (who, label, newTab = false) =>
  who?.player && who.player !== DELETED_ID && (who.hasPage || !who.bot)
    ? h(
        'a',
        { class: 'player-link', href: route(['player', who.player]), target: newTab && '_blank' },
        label,
      )
    : label;

/** @param {Named[]} people With commas between. */
export const playerNames = (people) => people.map((who, i) => [i > 0 && ', ', playerName(who)]);

/**
 * @param {Named} who
 * @param {{link?: boolean, newTab?: boolean}} [options] Without a link inside another link or a
 *   button, and while playing. Between a room's games, a new tab keeps the seat.
 */
export function playerName(who, { link = true, newTab = false } = {}) {
  const name = h('bdi', { title: who.name }, who.name);
  return h(
    'span',
    { class: 'player-name' },
    link ? linkToPlayer(who, name, newTab) : name,
    who.bot ? h('small', { class: 'guest-mark' }, botWord(who.bot)) : guestMark(who),
  );
}
