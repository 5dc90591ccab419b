/** The players whom this one follows, and where they are playing. */
import { modeOf } from '../../games/modes.js';
import { badge, button } from '../../lib/components.js';
import { h, renderer } from '../../lib/dom.js';
import { poll } from '../../lib/lifetime.js';
import { api } from '../../session/player.js';
import { route } from '../../session/router.js';
import { playerName } from '../player_name.js';

/**
 * @typedef {{room: string, mode: string, phase: string, cave_name: string | null}} Playing
 * @typedef {{player: string, name: string, guest: boolean, playing: Playing | null}} Followed
 * @typedef {{items: Followed[], challenges_from: string}} Follows
 */

const REFRESH_MS = 8000;
const SHOWN_IN_LOBBY = 12;

/** @param {Playing} playing */
export const activity = (playing) =>
  h(
    'p',
    { class: 'muted clip' },
    playing.phase === 'lobby' ? badge('Waiting', 'amber') : badge('Playing', 'live'),
    ` ${modeOf(playing).label}`,
    playing.cave_name && [' · ', h('bdi', {}, playing.cave_name)],
  );

/** @type {(name: string, playing: Playing) => HTMLElement} */
export const watchButton = (name, { room }) =>
  button('Watch', route(['watch', room]), 'small', {
    'aria-label': `Watch ${name}`,
    'data-key': `watch ${name}`,
  });

/** @param {Followed} who */
function followedRow(who) {
  const { player, name, playing } = who;
  const challenge = async () => (await import('../challenges/dialog.js')).challengeDialog(who);
  return h(
    'li',
    { class: 'panel live-room' },
    h('div', {}, h('b', {}, playerName(who)), playing && activity(playing)),
    playing && watchButton(name, playing),
    button('Challenge', challenge, 'small', {
      'aria-label': `Challenge ${name}`,
      'data-key': `challenge ${player}`,
    }),
  );
}

/** @param {Followed[]} people */
export const followedList = (people) =>
  h('ul', { class: 'cards live-rooms' }, people.map(followedRow));

/** @type {(signal: AbortSignal, show: (follows: Follows) => void) => unknown} */
export const watchFollows = (signal, show) =>
  poll(signal, REFRESH_MS, () => api.get('api/me/follows').then(show, () => {}));

/** For the lobby: fills and shows `section` while any of them is playing.
 * @type {(section: HTMLElement, signal: AbortSignal) => void} */
export function showFollowedAtPlay(section, signal) {
  const draw = renderer(section, (/** @type {Followed[]} */ people) => [
    h('h2', {}, 'Players you follow'),
    followedList(people),
  ]);
  watchFollows(signal, ({ items }) => {
    const playing = items.filter((each) => each.playing).slice(0, SHOWN_IN_LOBBY);
    section.hidden = playing.length === 0;
    draw(playing);
  });
}
