import { confirmed } from '../../lib/components.js';
import { fill, h } from '../../lib/dom.js';
import { canModerate, loadPowers } from '../../session/admin.js';
import { remount } from '../../session/router.js';

/** @param {{id: string, voided?: boolean}} match It stays an empty slot for all but moderators. */
export function voidButton({ id, voided }) {
  const slot = h('span', { style: { display: 'contents' } });
  async function change() {
    const { restoreMatch, voidMatch } = await import('./actions.js');
    await (voided ? restoreMatch : voidMatch)(id);
    remount();
  }
  const verb = voided ? 'Restore' : 'Void';
  const consequence = `Boards and ratings are worked out again, ${voided ? 'with' : 'without'} it.`;
  loadPowers().then(
    () => canModerate() && fill(slot, confirmed(verb, `match ${id}`, consequence, change)),
    () => {}, // the page itself says when the server is out of reach
  );
  return slot;
}
