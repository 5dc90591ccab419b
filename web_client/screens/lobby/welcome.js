/** The site's name and welcome, or the product's until the host has written some. */
import { fill, h } from '../../lib/dom.js';
import { onAbort } from '../../lib/lifetime.js';
import { followSite, site, siteName } from '../../session/site.js';
import { createTitle } from '../../widgets/title.js';

const TAGLINE = 'Dig for diamonds. Mind the boulders. Get out before the lamp burns down.';
const LONG_NAME = 20;

/** @param {AbortSignal} signal */
export function welcome(signal) {
  const element = h('div', { class: 'lobby-title stack' });
  const logo = h('canvas', { role: 'img', 'aria-label': 'cavecast' });
  const title = createTitle(logo);
  onAbort(signal, () => title.destroy());
  followSite(() => {
    const { name, welcome, rules, contact } = site;
    const classes = name.length > LONG_NAME ? 'lobby-logo long' : 'lobby-logo';
    fill(
      element,
      h('h1', { class: classes, dir: 'auto' }, name || logo),
      h('p', { dir: 'auto' }, welcome || TAGLINE),
      (welcome || rules || contact) &&
        h('a', { href: '#/about' }, rules ? 'About, and the rules' : `About ${siteName()}`),
    );
  }, signal);
  return element;
}
