/**
 * Who is at this browser, and the API as them. Nobody is asked for a name: one is made up. Once the
 * server knows the player, its name counts, and the browser's is only a copy.
 */
import { toast } from '../lib/components.js';
import { Api, ApiError } from '../net/api.js';
import { getInBatch } from '../net/batch.js';
import { isEmbed } from './embed.js';
import { Identity, saysWhoPlays } from './identity.js';
import { relaysOrigin } from './relay.js';

const ADJECTIVES = 'Amber Bold Brisk Dusty Flinty Gritty Jolly Lucky Nimble Rusty Sooty Swift';
const NOUNS = 'Badger Beetle Canary Cricket Ferret Lantern Marmot Mole Newt Nugget Pebble Wombat';

/** @param {string} words */
function anyOf(words) {
  const list = words.split(' ');
  return list[Math.floor(Math.random() * list.length)];
}

const madeUpName = () => `${anyOf(ADJECTIVES)} ${anyOf(NOUNS)}`;

/** An embed neither learns who is at this browser, nor makes them a player.
 * @returns {never} */
function refuseStorage() {
  throw new Error('An embed keeps nothing.');
}

export const identity = new Identity(isEmbed ? { storage: refuseStorage } : {});
identity.name ||= madeUpName();

export const api = new Api(isEmbed ? {} : identity);
if (!isEmbed) api.onUnauthorised = () => void syncName().catch(() => {});

/** @type {typeof api.get} For what the lobby reads as it opens: see net/batch.js. */
export const getWithOthers = (path, query) =>
  getInBatch(identity.token, path, query).catch((error) => {
    if (error.status === 401) api.onUnauthorised();
    throw error;
  });

const COOKIE = api.url('api/cookie/token', { origin: location.origin });

const changes = new EventTarget();

/** @param {string} name */
function takeName(name) {
  if (name === identity.name) return;
  identity.name = name;
  changes.dispatchEvent(new Event('rename'));
}

/** @typedef {{player: string, name: string | null, guest: boolean, lost_name?: string}} Me */

/** @param {Me} me What the server says of this token. */
export function takePlayer({ player, name, guest, lost_name }) {
  const wasClaimed = identity.claimed;
  identity.account = guest ? '' : player;
  identity.hasProfile = Boolean(name);
  if (identity.claimed && !wasClaimed) void syncAccount();
  if (lost_name && name !== identity.name) {
    toast(
      `Another player has claimed “${lost_name}”, so you are ${name}. Your games are still yours.`,
    );
  }
  if (name) takeName(name);
}

/** @param {string} name If the server refuses it, this throws and nothing changes. */
export async function rename(name) {
  takePlayer(await api.post('api/me', { name }));
}

/**
 * Takes the name that the server has, which another browser may have changed. If that one has
 * signed this one out, it becomes a guest.
 * @returns {Promise<boolean>} False if it has none.
 */
export async function syncName() {
  const { token } = identity;
  try {
    const me = await getInBatch(token, 'api/me');
    if (token === identity.token) takePlayer(me);
    return Boolean(me.name);
  } catch (error) {
    if (!(error instanceof ApiError && error.status === 401)) throw error;
    if (token !== identity.token) return false;
    await becomeGuest();
    toast('This device was signed out. You are playing as a guest.');
    return false;
  }
}

/** Makes sure that the name is the current one, and that the server accepts it. Call it before
 * sending the name anywhere. With the store out of reach, the name stays as it is. */
export async function settleName() {
  try {
    if (await syncName()) return;
    takePlayer(await api.post('api/me', { name: identity.name, or_numbered: true }));
  } catch (error) {
    if (error instanceof ApiError && error.status === 400) takeName(madeUpName());
  }
}

/** Brings an account's settings and drafts into step: at once, or `soon` after an edit. */
export async function syncAccount(soon = false) {
  if (!identity.claimed) return;
  const { syncNow, syncSoon } = await import('./account_sync.js');
  await (soon ? syncSoon() : syncNow());
}

/** Safari clears a site's storage after a week without a visit, but not a cookie from its server. */
async function keepToken() {
  if (identity.confirmed && (await relaysOrigin()) === null) await api.post(COOKIE);
}

/** @param {{token: string, name?: string | null}} other A device's token, or a secret link's. */
export async function becomePlayer({ token, name }) {
  if (identity.claimed) await (await import('./account_sync.js')).stopSync(false);
  else identity.setAside();
  identity.importToken(token);
  identity.confirmed = true;
  if (name) takeName(name);
  await Promise.allSettled([keepToken(), syncName()]);
}

/** @param {boolean} [clearDrafts] Those that the account has. */
export async function becomeGuest(clearDrafts = false) {
  const { token } = identity;
  await (await import('./account_sync.js')).stopSync(clearDrafts);
  if (token !== identity.token) return;
  takeName(identity.takeUpGuest() || madeUpName());
  changes.dispatchEvent(new CustomEvent('signout', { detail: token }));
  await keepToken().catch(() => {});
}

async function restoreToken() {
  identity.confirmed = false;
  const { token } = await new Api().get(COOKIE);
  identity.importToken(token ?? identity.token);
  identity.confirmed = true;
  if (token) await syncName();
}

/** Call it once. Until it has resolved, nothing may use the token. */
export async function startPlayer() {
  if (!identity.confirmed) await restoreToken().catch(() => {});
  Promise.all([keepToken(), syncAccount()]).catch(() => {});
}

/** @type {(listener: () => void, signal?: AbortSignal) => void} */
export const onRename = (listener, signal) =>
  changes.addEventListener('rename', listener, { signal });

/** Another tab has renamed the player, claimed the name, or signed in or out.
 * @type {(listener: () => void, signal?: AbortSignal) => void} */
export const onChangeElsewhere = (listener, signal) =>
  addEventListener('storage', ({ key }) => saysWhoPlays(key) && listener(), { signal });

/** @param {(token: string) => void} listener Told the token that this browser has given up. */
export const onSignOut = (listener) =>
  changes.addEventListener('signout', (event) =>
    listener(/** @type {CustomEvent} */ (event).detail),
  );
