/** `#/about`: the host's welcome, rules and contact. */
import { button, pageHeader, panel } from '../../lib/components.js';
import { fill, h } from '../../lib/dom.js';
import { loadSite, site, siteName } from '../../session/site.js';

export const title = 'About';

const LINK = /(https?:\/\/[^\s<>"]*[^\s<>".,;:!?)]|[\w.+-]+@[\w-]+(?:\.[\w-]+)+)/;

/** @param {string} address A web or e-mail address. */
const link = (address) =>
  h('a', { href: /^https?:/.test(address) ? address : `mailto:${address}` }, address);

/** @param {string} text Plain, with blank lines between paragraphs. */
const paragraphs = (text) =>
  text.split(/\n\s*\n/).map((paragraph) => {
    const parts = paragraph.split(LINK).map((part, i) => (i % 2 ? link(part) : part));
    return h('p', { dir: 'auto' }, parts);
  });

/** @param {import('../../session/router.js').ScreenContext} context */
export async function mount({ root }) {
  await loadSite();
  const { welcome, rules, contact } = site;
  root.classList.add('about');
  fill(
    root,
    pageHeader(`About ${siteName()}`, null, button('Browse the caves', '#/caves', 'small')),
    h(
      'div',
      { class: 'stack about-welcome' },
      paragraphs(welcome || 'Dig for diamonds, race your friends, or watch live.'),
    ),
    rules && panel('Rules', paragraphs(rules)),
    contact && panel('Contact', paragraphs(contact)),
    site.name && h('p', { class: 'muted' }, 'This site runs on cavecast.'),
  );
}
