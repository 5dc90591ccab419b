/**
 * The fragment router. `#/NAME/a/b?x=1` loads the screen NAME on demand, and `#/` the lobby.
 */
import { button, notice } from '../lib/components.js';
import { reportLoadFailure } from '../lib/load_failure.js';
import { isEmbed } from './embed.js';
import { originFor } from './relay.js';
import { followSite, siteName } from './site.js';

/**
 * @typedef {object} ScreenContext
 * @property {HTMLElement} root Empty, in the page, and removed on leaving.
 * @property {string[]} args The decoded path after the screen's name.
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal Aborted on leaving: hang every listener, socket and timer on it.
 *
 * @typedef {object} Screen
 * @property {(context: ScreenContext) => void | Promise<void>} mount What it throws is shown.
 * @property {string} [title] For the tab; setTitle changes it later.
 * @property {'page' | 'full' | 'bare'} [layout] A scrolling column (the default), the whole window
 *   under the header, or the whole window with no header or background.
 *
 * @typedef {(name: string) => Promise<Screen>} ImportScreen
 *
 * @typedef {Record<string, string | number | boolean | null | undefined>} Query
 */

/** @param {Query} query Empty values are left out. */
function queryString(query) {
  const given = Object.entries(query).filter(([, value]) => value || value === 0);
  const text = new URLSearchParams(given.map(([key, value]) => [key, String(value)])).toString();
  return text && `?${text}`;
}

/**
 * The fragment of a screen: route(['watch', id], {focus: 2}).
 * @param {(string | number)[]} path
 * @param {Query} [query]
 */
export const route = (path, query = {}) =>
  `#/${path.map(encodeURIComponent).join('/')}${queryString(query)}`;

/** @type {Record<string, string>} The screens that have permanent pages, and the folders of those. */
const PAGE_FOLDERS = { cave: 'c', replay: 'm', tournament: 't', player: 'p' };

/** @param {string} fragment Gives its permanent page, such as `m/12`, if it has one. */
function permanentPath(fragment) {
  const [, screen, id] =
    /^#\/(cave|replay|tournament|player)\/([a-z\d]+)(\?|$)/.exec(fragment) ?? [];
  return id && `${PAGE_FOLDERS[screen]}/${id}`;
}

/** @param {string} fragment A whole URL that keeps it from servers and chats, as a secret needs. */
export const fragmentUrl = (fragment) => new URL(`./${fragment}`, location.href).href;

/** @param {string} fragment A whole URL to give to others: its permanent page, if it has one. */
export function shareUrl(fragment) {
  const path = permanentPath(fragment);
  return fragmentUrl(path ? path + fragment.replace(/^[^?]*/, '') : fragment);
}

/** @param {string} fragment */
export const navigate = (fragment) => location.assign(fragment);

/** @param {string} fragment Like navigate, but Back skips the present screen. */
export const redirect = (fragment) => location.replace(fragment);

/** Mounts the present screen afresh. */
export const remount = () => dispatchEvent(new Event('hashchange'));

/** @param {Query} query Records a screen's state in its URL without mounting it again. */
export function replaceQuery(query) {
  history.replaceState(null, '', (location.hash.split('?')[0] || '#/') + queryString(query));
}

export const currentQuery = () => currentRoute().query;

/** @param {Query} change As replaceQuery, keeping the rest of the query. */
export const changeQuery = (change) =>
  replaceQuery({ ...Object.fromEntries(currentQuery()), ...change });

/** @type {string | undefined} */
let screenTitle;

/** @param {string} [title] */
export function setTitle(title) {
  screenTitle = title;
  document.title = title ? `${title} · ${siteName()}` : siteName();
}

function currentRoute() {
  const [path, ...query] = location.hash.replace(/^#\/?/, '').split('?');
  const [name, ...args] = path.split('/').filter(Boolean);
  return { name: name ?? 'lobby', args, query: new URLSearchParams(query.join('?')) };
}

/** A server never sees the fragment, so `?link=` tells it what a copy of this address is about. The
 * path stays, since every relative URL depends on it. */
function nameLinkInAddress() {
  const path = permanentPath(location.hash);
  if (isEmbed || (!path && !location.search.startsWith('?link='))) return;
  const search = path ? `?link=${path}` : '';
  history.replaceState(history.state, '', location.pathname + search + location.hash);
}

/** @type {(importScreen: ImportScreen, name: string) => Promise<Screen>} */
async function loadScreen(importScreen, name) {
  const screen = /^[a-z-]+$/.test(name) ? await importScreen(name).catch(console.error) : null;
  if (!screen) throw new Error('There is no such page, or the server cannot be reached.');
  return screen;
}

/** @param {Screen['layout']} layout */
function setLayout(layout = 'page') {
  document.body.dataset.layout = layout;
  document.documentElement.classList.toggle('see-through', layout === 'bare');
}

/** @param {HashChangeEvent} event That of a remount has no URLs. */
const changesSearch = ({ oldURL, newURL }) =>
  oldURL && new URL(oldURL).search !== new URL(newURL).search;

/** @param {unknown} error */
const failure = (error) =>
  notice(
    'This tunnel is blocked',
    error instanceof Error ? error.message : String(error),
    button('Back to the lobby', '#/', 'primary'),
    button('Try again', () => location.reload()),
  );

/**
 * @param {HTMLElement} outlet
 * @param {ImportScreen} importScreen
 * @param {(name: string) => void} onChange Told the name of each screen that is shown.
 */
export function startRouter(outlet, importScreen, onChange) {
  let mounted = new AbortController();
  let shownSearch = '';

  async function show() {
    nameLinkInAddress();
    shownSearch = location.search;
    mounted.abort();
    mounted = new AbortController();
    const { signal } = mounted;
    const { name, args, query } = currentRoute();
    const root = document.createElement('div');
    root.className = 'screen';
    const previous = outlet.firstElementChild;
    previous?.classList.add('leaving');
    onChange(name);
    try {
      const [screen, origin] = await Promise.all([loadScreen(importScreen, name), originFor(name)]);
      if (signal.aborted) return;
      if (origin) return location.replace(origin + location.hash);
      setLayout(screen.layout);
      setTitle(screen.title);
      outlet.replaceChildren(root);
      outlet.focus({ preventScroll: true });
      scrollTo(0, 0);
      await screen.mount({ root, args: args.map(decodeURIComponent), query, signal });
    } catch (error) {
      if (signal.aborted) return;
      previous?.classList.remove('leaving');
      if (!root.isConnected && reportLoadFailure()) return;
      mounted.abort();
      setLayout('page');
      outlet.replaceChildren(failure(error));
    }
  }

  followSite(() => setTitle(screenTitle));
  addEventListener('hashchange', (event) => changesSearch(event) || show());
  // Not every browser sends hashchange for a step through history that changes the query too.
  addEventListener('popstate', () => location.search === shownSearch || remount());
  show();
}
