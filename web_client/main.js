/** Starts the page. A screen is a folder of screens/ whose index.js has the exports of a Screen. */
import { startMenuInput } from './engine/input/menus.js';
import { find, setText } from './lib/dom.js';
import { isEmbed, needsOwnTab } from './session/embed.js';
import { startPlayer } from './session/player.js';
import { queuePlace } from './session/queue.js';
import { startRouter } from './session/router.js';
import { followSite, isPageFromOrigin, loadSite, siteName } from './session/site.js';
import { firstSeat } from './session/tournament/seat.js';
import { followChallenges } from './widgets/challenges/inbox.js';
import { createNav } from './widgets/nav.js';

followSite(() => setText(find('.brand span'), siteName()));
const nav = createNav();
find('.site-header').append(...nav.elements);
// Most visitors have no seat in a tournament, and are spared the code that calls them to one.
void firstSeat.then(async () => {
  if (isEmbed) return;
  const { createCalls } = await import('./widgets/tournament/calls.js');
  document.body.append(createCalls());
});

async function startVisit() {
  if (!isPageFromOrigin) loadSite().catch(() => {}); // every page works under our own name
  await startPlayer();
  followChallenges();
  if (queuePlace()?.held)
    void import('./widgets/queue/held_seat.js').then((seat) => seat.followQueue());
}

/** @type {Promise<void> | undefined} */
let visit;

/** @param {string} name */
const importModule = (name) => import(`./screens/${name}/index.js`);

/** @param {string} name */
async function importScreen(name) {
  if (isEmbed && name !== 'overlay')
    return (await import('./widgets/embed/frame.js')).embeddedScreen(name, importModule);
  if (needsOwnTab(name)) return import('./widgets/embed/own_tab.js');
  const screen = await importModule(name);
  // An overlay has no visitor, and runs on feeds and files alone.
  if (screen.layout !== 'bare') await (visit ??= startVisit());
  // The lobby has its TV. A page works without its scenery, so it does not wait for it.
  if (name !== 'lobby' && !screen.layout)
    import('./widgets/scenery.js').then((scenery) => scenery.showScenery(name)).catch(() => {});
  return screen;
}

startRouter(find('main'), importScreen, nav.showCurrent);
startMenuInput();
