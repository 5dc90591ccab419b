/** Challenges to answer, and word of the one that this player sent. */
import { modeOf } from '../../games/modes.js';
import { button, iconButton } from '../../lib/components.js';
import { countdown } from '../../lib/countdown.js';
import { h, renderer } from '../../lib/dom.js';
import { api } from '../../session/player.js';
import { navigate, route } from '../../session/router.js';
import { playerName } from '../player_name.js';
import { ring } from '../ring.js';

/**
 * @typedef {object} Challenge
 * @property {string} id
 * @property {{player: string, name: string, guest: boolean}} from
 * @property {{player: string, name: string, guest: boolean}} to
 * @property {string} mode
 * @property {'open' | 'accepted' | 'declined' | 'withdrawn' | 'expired'} state
 * @property {number} expires_in_ms
 * @property {string} room
 *
 * @typedef {{received: Challenge[], sent: Challenge | null}} Challenges
 */

const TITLE = '▶ You are challenged · ';
/** @type {Partial<Record<Challenge['state'], string>>} */
const OUTCOMES = { declined: ' declined your challenge', expired: ' did not answer' };

/** @type {Challenges} */
let now = { received: [], sent: null };
/** @type {Set<string>} Dealt with here, though an answer on its way may still list them. */
const closed = new Set();
/** @type {Set<string>} */
const announced = new Set();
let unfolded = '';

const element = h('div', { class: 'call-banners challenge-banners', role: 'status' });
const draw = renderer(element, content);
document.body.append(element);
addEventListener('hashchange', update);

/** There a banner would hide the game, and a stray tap on it would end the game. */
const isInGame = () => /^#\/(tournament-)?play\//.test(location.hash);

const waiting = () => now.received.filter(({ id }) => !closed.has(id));

/** @param {Challenge} challenge */
function close({ id }) {
  closed.add(id);
  update();
}

/** @param {Challenge} challenge Declines it, or withdraws it. */
async function end(challenge) {
  await api.delete(`api/me/challenges/${challenge.id}`);
  close(challenge);
}

/** @param {Challenge} challenge */
async function accept(challenge) {
  const { room } = await api.post(`api/me/challenges/${challenge.id}/accept`);
  navigate(route(['play', room]));
  close(challenge);
}

/** @param {Challenge} challenge */
const banner = (challenge) =>
  h(
    'div',
    { class: 'call-banner' },
    h(
      'p',
      {},
      h('b', {}, playerName(challenge.from, { newTab: isInGame() }), ' challenges you'),
      h('span', {}, `${modeOf(challenge).label} · `, countdown(challenge.expires_in_ms)),
    ),
    h(
      'div',
      { class: 'row' },
      button('Accept', () => accept(challenge), 'primary'),
      button('Decline', () => end(challenge)),
    ),
  );

/** @param {import('../../lib/dom.js').Child[]} children */
const note = (...children) => h('div', { class: 'queue-note' }, children);

/** @param {Challenge} challenge */
function foldedNote({ id, from }) {
  function unfold() {
    unfolded = id;
    update();
  }
  const text = h('span', {}, h('bdi', {}, from.name), ' challenges you');
  return note(text, button('Answer', unfold, 'quiet small'));
}

/** @param {Challenge} sent */
function sentNote(sent) {
  const name = h('bdi', {}, sent.to.name);
  const room = route(['play', sent.room]);
  if (sent.state === 'open') {
    return note(
      h('span', {}, 'Waiting for ', name, ' · ', countdown(sent.expires_in_ms)),
      location.hash !== room && !isInGame() && button('Return', room, 'quiet small'),
      iconButton('close', 'Withdraw the challenge', () => end(sent)),
    );
  }
  const dismiss = iconButton('close', 'Dismiss', () => close(sent));
  if (sent.state === 'accepted') {
    if (location.hash === room) closed.add(sent.id);
    else return note(h('span', {}, name, ' accepted'), button('Join', room, 'small'), dismiss);
  }
  const outcome = location.hash === room && OUTCOMES[sent.state];
  return (
    outcome && h('div', { class: 'call-banner' }, h('p', {}, h('b', {}, name, outcome)), dismiss)
  );
}

function content() {
  const [first] = waiting();
  if (first) return isInGame() && unfolded !== first.id ? foldedNote(first) : banner(first);
  return now.sent && announced.has(now.sent.id) && !closed.has(now.sent.id) && sentNote(now.sent);
}

function update() {
  const [first] = waiting();
  draw([first?.id, now.sent?.id, now.sent?.state, closed.size, unfolded, location.hash]);
  document.title = (first ? TITLE : '') + document.title.replace(TITLE, '');
}

/** @param {Challenges} challenges */
export function showChallenges(challenges) {
  now = challenges;
  const fresh = waiting().filter(({ id }) => !announced.has(id));
  if (fresh.length > 0 && !isInGame()) ring();
  for (const { id } of fresh) announced.add(id);
  if (now.sent?.state === 'open') announced.add(now.sent.id);
  update();
}
