/** Gives the HTML that shows a page of ours in another site's. */
import { button, dialog } from '../../lib/components.js';
import { h } from '../../lib/dom.js';
import { currentQuery } from '../../session/router.js';
import { settings } from '../../session/settings.js';
import { copyText } from '../share.js';

/** @param {string} fragment */
function embedDialog(fragment) {
  // A URL's own encoding leaves no quote or angle bracket.
  const src = new URL(`./?embed${fragment}`, document.baseURI).href.replaceAll('&', '&amp;');
  const attributes =
    'title="cavecast" width="960" height="600" allow="fullscreen" style="border:0;max-width:100%"';
  const html = `<iframe src="${src}" ${attributes}></iframe>`;
  const code = h('textarea', { readonly: true, rows: 5, 'aria-label': 'Embed code' }, html);
  dialog(
    'Embed',
    h('p', { class: 'muted' }, 'Paste this into your own page. It fits any width and height.'),
    code,
    button('Copy code', () => copyText(code, 'Code copied'), 'primary'),
  );
}

/** @type {(fragmentOf: () => string, label?: string) => HTMLElement} */
export const embedButton = (fragmentOf, label = 'Embed') =>
  button(label, () => embedDialog(fragmentOf()), 'small embed-button');

/** The board that the page shows now. Its difficulty is named, as each visitor has a usual one. */
export const embedBoardButton = () =>
  embedButton(() => {
    const query = currentQuery();
    if (!query.has('level')) query.set('level', String(settings.level));
    return `${location.hash.split('?')[0]}?${query}`;
  });
