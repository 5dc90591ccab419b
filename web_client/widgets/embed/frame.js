/** What a page does as an embed: which screens it shows, and its links out to the site. */
import { h, setText } from '../../lib/dom.js';
import { icon } from '../../lib/icons.js';
import { fragmentUrl } from '../../session/router.js';
import { followSite, loadSite, siteName } from '../../session/site.js';

/** @import { ImportScreen, Screen } from '../../session/router.js' */

/** By the name in the address, the screen that an embed shows. */
const SCREENS = new Map([
  ['replay', 'replay'],
  ['watch', 'watch'],
  ['tournament-watch', 'tournament-watch'],
  ['leaderboards', 'leaderboards'],
  ['daily', 'daily'],
  ['bracket', 'bracket'],
  ['tournament', 'bracket'],
]);

/** @param {MouseEvent} event */
function openOnSite({ target }) {
  const link = target instanceof Element && target.closest('a');
  if (!link || !link.getAttribute('href')?.startsWith('#')) return;
  Object.assign(link, { href: fragmentUrl(link.hash), target: '_blank' });
}

const credit = h('span');
const homeLink = h('a', { class: 'embed-link', target: '_blank' }, credit, icon('link'));
const aimLink = () =>
  (homeLink.href = fragmentUrl(location.hash.replace('#/bracket/', '#/tournament/')));

document.body.classList.add('embed');
document.body.append(h('footer', { class: 'embed-footer' }, homeLink));
addEventListener('click', openOnSite, { capture: true });
// A screen may have changed its query since.
homeLink.addEventListener('click', aimLink);
followSite(() => setText(credit, `Open on ${siteName()}`));
loadSite().catch(() => {}); // the product's own name serves

/** @type {(name: string, importScreen: ImportScreen) => Promise<Screen>} */
export async function embeddedScreen(name, importScreen) {
  aimLink();
  const shown = SCREENS.get(name);
  return shown ? importScreen(shown) : import('./own_tab.js');
}
