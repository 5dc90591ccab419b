/** How the host presents this site. */
import { Api } from '../net/api.js';

/** @typedef {{name: string, welcome: string, rules: string, contact: string, featured: string}} Site */

/** @type {Site} Each is empty unless the host has set it. */
export const site = { name: '', welcome: '', rules: '', contact: '', featured: '' };

/** The origin puts this in its front page. A relay's is a plain file. */
const given = globalThis.document?.querySelector('meta[name=site]')?.getAttribute('content');
export const isPageFromOrigin = Boolean(given);
if (given) Object.assign(site, JSON.parse(given));

export const siteName = () => site.name || 'cavecast';

const changes = new EventTarget();

/** @param {Site} latest */
export function takeSite(latest) {
  Object.assign(site, latest);
  changes.dispatchEvent(new Event('change'));
}

export const loadSite = () => new Api().get('api/site').then(takeSite);

/** @type {(show: () => void, signal?: AbortSignal) => void} Calls it now, and after each change. */
export function followSite(show, signal) {
  changes.addEventListener('change', show, { signal });
  show();
}
