/** A moderator's buttons on public pages. Each is an empty slot for everyone else. */
import { button, confirmed } from '../../lib/components.js';
import { fill, h } from '../../lib/dom.js';
import { canModerate, loadPowers } from '../../session/admin.js';
import { remount } from '../../session/router.js';

/** @param {() => HTMLElement} create */
function forModerators(create) {
  const slot = h('span', { style: { display: 'contents' } });
  loadPowers().then(
    () => canModerate() && fill(slot, create()),
    () => {}, // the page itself says when the server is out of reach
  );
  return slot;
}

/** @param {{id: string, voided?: boolean}} match */
export const voidButton = ({ id, voided }) =>
  forModerators(() => {
    const change = async () => {
      const { restoreMatch, voidMatch } = await import('./actions.js');
      await (voided ? restoreMatch : voidMatch)(id);
      remount();
    };
    const consequence = `Boards and ratings are worked out again, ${voided ? 'with' : 'without'} it.`;
    return confirmed(voided ? 'Restore' : 'Void', `match ${id}`, consequence, change);
  });

/** @param {string} player */
export const moderateButton = (player) =>
  forModerators(() => {
    const show = async () => (await import('./player_card.js')).showPlayerCard(player);
    return button('Moderate', show, 'small');
  });
