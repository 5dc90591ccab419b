/**
 * Who is at this browser, and the API as them. Nobody is asked for a name: one is made up. Once the
 * server knows the player, its name counts, and the browser's is only a copy.
 */
import { Api, ApiError } from '../net/api.js';
import { Identity } from './identity.js';

const ADJECTIVES = 'Amber Bold Brisk Dusty Flinty Gritty Jolly Lucky Nimble Rusty Sooty Swift';
const NOUNS = 'Badger Beetle Canary Cricket Ferret Lantern Marmot Mole Newt Nugget Pebble Wombat';

/** @param {string} words */
function anyOf(words) {
  const list = words.split(' ');
  return list[Math.floor(Math.random() * list.length)];
}

const madeUpName = () => `${anyOf(ADJECTIVES)} ${anyOf(NOUNS)}`;

export const identity = new Identity();
identity.name ||= madeUpName();

export const api = new Api(identity);

const renames = new EventTarget();

/** @param {string} name */
function takeName(name) {
  if (name === identity.name) return;
  identity.name = name;
  renames.dispatchEvent(new Event('rename'));
}

/** @param {string} name If the server refuses it, this throws and nothing changes. */
export async function rename(name) {
  takeName((await api.post('api/me', { name })).name);
}

/**
 * Takes the name that the server has, which another browser may have changed.
 * @returns {Promise<boolean>} False if it has none.
 */
export async function syncName() {
  const { name } = await api.get('api/me');
  if (name) takeName(name);
  return Boolean(name);
}

/** Makes sure that the name is the current one, and that the server accepts it. Call it before
 * sending the name anywhere. With the store out of reach, the name stays as it is. */
export async function settleName() {
  try {
    if (!(await syncName())) await rename(identity.name);
  } catch (error) {
    if (error instanceof ApiError && error.status === 400) takeName(madeUpName());
  }
}

/** @type {(listener: () => void, signal?: AbortSignal) => void} */
export const onRename = (listener, signal) =>
  renames.addEventListener('rename', listener, { signal });
