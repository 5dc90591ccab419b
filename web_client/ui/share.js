/** Handing a link to someone else. */
import { button, dialog, toast } from './components.js';
import { h } from './dom.js';

/**
 * A link to copy, with its QR code.
 * @param {string} label
 * @param {string} url
 * @param {string} [qr] The code's picture, for a link too secret to appear in a proxy's log.
 */
export function shareBox(label, url, qr = `api/qr?text=${encodeURIComponent(url)}`) {
  const input = h('input', { readonly: true, value: url, 'aria-label': label });
  input.addEventListener('focus', () => input.select());
  const copy = async () => {
    input.select();
    // Browsers offer the clipboard only over HTTPS, and a game on a home network has none.
    if (navigator.clipboard) await navigator.clipboard.writeText(url);
    else document.execCommand('copy');
    toast('Link copied');
  };
  return h(
    'div',
    { class: 'share' },
    h('img', { src: qr, alt: `QR code: ${label}` }),
    h(
      'div',
      { class: 'stack tight' },
      h('span', { class: 'label' }, label),
      input,
      button('Copy link', copy, 'small'),
    ),
  );
}

/** @type {(label: string, url: string) => HTMLDialogElement} */
export const shareDialog = (label, url) => dialog('Share', shareBox(label, url));

/**
 * Saves a file made in the page.
 * @param {string} name
 * @param {Blob} blob
 */
export function download(name, blob) {
  const href = URL.createObjectURL(blob);
  h('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
