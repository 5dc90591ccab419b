/** Starts the page. A screen is a folder of screens/ whose index.js has the exports of a Screen. */
import { startMenuInput } from './engine/input/menus.js';
import { find } from './lib/dom.js';
import { startRouter } from './session/router.js';
import { createNav } from './widgets/nav.js';
import { createCalls } from './widgets/tournament/calls.js';

const nav = createNav();
find('.site-header').append(...nav.elements);
document.body.append(createCalls());
startRouter(find('main'), (name) => import(`./screens/${name}/index.js`), nav.showCurrent);
startMenuInput();
