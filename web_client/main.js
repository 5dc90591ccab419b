import { startMenuInput } from './engine/input/menus.js';
import { find } from './lib/dom.js';
import { startRouter } from './session/router.js';
import { createNav } from './widgets/nav.js';

const nav = createNav();
find('.site-header').append(...nav.elements);
startRouter(find('main'), nav.showCurrent);
startMenuInput();
