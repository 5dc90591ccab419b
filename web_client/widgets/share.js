/** Handing a link to someone else. */
import { button, dialog, toast } from '../lib/components.js';
import { h } from '../lib/dom.js';
import { api } from '../session/player.js';

/** @type {(box: HTMLInputElement | HTMLTextAreaElement, done: string) => Promise<void>} */
export async function copyText(box, done) {
  box.select();
  // Browsers offer the clipboard only over HTTPS, and a game on a home network has none.
  if (navigator.clipboard) await navigator.clipboard.writeText(box.value);
  else document.execCommand('copy');
  toast(done);
}

/** @type {(label: string, url: string, noun?: string) => HTMLElement} A link, or code, to copy. */
export function copyBox(label, url, noun = 'Link') {
  const input = h('input', { readonly: true, value: url, 'aria-label': label });
  input.addEventListener('focus', () => input.select());
  const copy = () => copyText(input, `${noun} copied`);
  return h(
    'div',
    { class: 'copy stack tight' },
    h('span', { class: 'label' }, label),
    input,
    button(`Copy ${noun.toLowerCase()}`, copy, 'small'),
  );
}

/** @type {(label: string, url: string, qr?: string) => HTMLElement} With its QR code. */
export const shareBox = (label, url, qr = `api/qr?text=${encodeURIComponent(url)}`) =>
  h(
    'div',
    { class: 'share' },
    h('img', { src: qr, alt: `QR code: ${label}` }),
    copyBox(label, url),
  );

/** @type {(label: string, url: string) => Promise<HTMLElement>} Kept out of a proxy's log. */
export async function secretShareBox(label, url) {
  const { svg } = await api.post('api/qr', { text: url });
  return shareBox(label, url, `data:image/svg+xml,${encodeURIComponent(svg)}`);
}

/** @type {(label: string, url: string, ...more: import('../lib/dom.js').Child[]) => HTMLDialogElement} */
export const shareDialog = (label, url, ...more) => dialog('Share', shareBox(label, url), ...more);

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
