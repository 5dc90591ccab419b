import { startMenuInput } from './input/menus.js';
import { createNav } from './shell/nav.js';
import { startRouter } from './shell/router.js';
import { find } from './ui/dom.js';

const nav = createNav();
find('.site-header').append(...nav.elements);
startRouter(find('main'), nav.showCurrent);
startMenuInput();
