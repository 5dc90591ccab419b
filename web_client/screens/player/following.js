/** On one's own profile, and for nobody else: whom one follows and takes challenges from. */
import { pager, panel, segmented, showError } from '../../lib/components.js';
import { fill, h, renderer } from '../../lib/dom.js';
import { api } from '../../session/player.js';
import { followedList, watchFollows } from '../../widgets/following/following.js';

/** @import { Followed } from '../../widgets/following/following.js' */

const PAGE_SIZE = 12;
/** @type {[string, string][]} */
const CHALLENGERS = [
  ['anyone', 'Anyone'],
  ['followed', 'Those I follow'],
  ['nobody', 'Nobody'],
];
const HINT = 'Follow players from their profiles, and the lobby shows when they are playing.';

/** @type {(place: HTMLElement, saved: string) => void} A choice that is not saved springs back. */
function showChallengers(place, saved) {
  /** @param {string} from */
  const save = (from) =>
    api.post('api/me/challengers', { from }).then(
      () => (saved = from),
      (error) => {
        showError(error);
        showChallengers(place, saved);
      },
    );
  fill(place, segmented('Who can challenge you', CHALLENGERS, saved, save));
}

/** @param {AbortSignal} signal */
export function followingPanel(signal) {
  const list = h('div', { class: 'stack' });
  const choice = h('div');
  /** @type {Followed[]} */
  let all = [];
  let offset = 0;
  /** @type {(shown: unknown) => void} */
  const draw = renderer(list, () => [
    all.length ? followedList(all.slice(offset, offset + PAGE_SIZE)) : h('p', {}, HINT),
    pager({ offset, limit: PAGE_SIZE, total: all.length }, (to) => draw([all, (offset = to)])),
  ]);
  watchFollows(signal, ({ items, challenges_from: from }) => {
    all = [...items].sort((a, b) => Number(!a.playing) - Number(!b.playing));
    draw([all, offset]);
    if (!choice.firstChild) showChallengers(choice, from);
  });
  return panel('Following', h('p', { class: 'muted' }, 'Only you see this part.'), list, choice);
}
