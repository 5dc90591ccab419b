/** What can be done with a cave. */
import { button } from '../../lib/components.js';
import { h, setText } from '../../lib/dom.js';
import { formatNumber } from '../../lib/format.js';
import { icon } from '../../lib/icons.js';
import { api } from '../../session/player.js';
import { openRoom } from '../../session/rooms.js';
import { navigate, remount, route, shareUrl } from '../../session/router.js';
import { reportButton } from '../../widgets/report.js';
import { shareDialog } from '../../widgets/share.js';

/** @import { FullCave, Stats } from './cave.js' */

/** @type {(key: string, stats: Stats) => HTMLElement} */
function likeButton(key, stats) {
  const path = `api/caves/${key}/like`;
  const count = h('span');
  const toggle = async () => show(await (stats.liked ? api.delete(path) : api.post(path)));
  const element = button([icon('heart'), 'Like', count], toggle, 'cave-like');

  /** @param {Stats} latest */
  function show(latest) {
    stats = latest;
    element.setAttribute('aria-pressed', String(stats.liked));
    setText(count, stats.likes > 0 ? formatNumber(stats.likes) : '');
  }

  show(stats);
  return element;
}

/** A room is opened by set and number, which may have gone to another cave since the page loaded.
 * @type {(cave: FullCave, fields: Record<string, unknown>) => Promise<void>} */
async function openRoomOn(cave, fields) {
  /** @type {FullCave} */
  const { set, number, sets } = await api.get(`api/caves/${cave.key}`, { set: cave.set });
  if (sets.length > 0) await openRoom({ set, cave: number, ...fields });
  else remount();
}

/** @type {(cave: FullCave, chosen: {level: number}, stats: Stats | null) => HTMLElement} */
export function caveActions(cave, chosen, stats) {
  const isOnOffer = cave.playable && cave.sets.length > 0;
  /** @param {string} mode */
  const start = (mode) => () => openRoomOn(cave, { mode, level: chosen.level });
  const edit = () => navigate(route(['editor', 'copy', cave.key], chosen));
  const practise = () => navigate(route(['practice', cave.set, cave.number], chosen));
  const share = () => shareDialog('This cave', shareUrl(route(['cave', cave.key])));
  const file = api.url(`api/caves/${cave.key}/cave.bd`);
  return h(
    'div',
    { class: 'cave-actions', 'data-menu': true },
    isOnOffer && button([icon('play'), 'Play'], start('solo'), 'primary large'),
    cave.sets.length === 0 &&
      h('p', { class: 'muted' }, 'No set here holds it now. You can still race a ghost on it.'),
    isOnOffer && button([icon('flag'), 'Race'], start('race')),
    isOnOffer && button('Practise', practise),
    stats && likeButton(cave.key, stats),
    cave.playable && button([icon('pencil'), 'Edit a copy'], edit, 'small'),
    button([icon('download'), 'Download'], file, 'small', { download: true }),
    button([icon('link'), 'Share'], share, 'small'),
    cave.set === 'community' &&
      reportButton('Report this cave', {
        label: 'This cave',
        about: { kind: 'cave', set: cave.set, cave: cave.number },
      }),
  );
}
