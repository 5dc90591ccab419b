/** Who is at this browser, and the API as them. Nobody is asked for a name: one is made up. */
import { Api } from '../net/api.js';
import { Identity } from './identity.js';

const ADJECTIVES = 'Amber Bold Brisk Dusty Flinty Gritty Jolly Lucky Nimble Rusty Sooty Swift';
const NOUNS = 'Badger Beetle Canary Cricket Ferret Lantern Marmot Mole Newt Nugget Pebble Wombat';

/** @param {string} words */
function anyOf(words) {
  const list = words.split(' ');
  return list[Math.floor(Math.random() * list.length)];
}

export const identity = new Identity();
identity.name ||= `${anyOf(ADJECTIVES)} ${anyOf(NOUNS)}`;

export const api = new Api(identity);

const renames = new EventTarget();

/**
 * Changes the name here, and on the server for the leaderboards.
 * @param {string} name
 */
export async function rename(name) {
  const trimmed = name.trim();
  if (!trimmed) throw new Error('A name needs at least one character.');
  identity.name = trimmed;
  renames.dispatchEvent(new Event('rename'));
  await api.post('api/me', { name: trimmed });
}

/** @type {(listener: () => void, signal?: AbortSignal) => void} */
export const onRename = (listener, signal) =>
  renames.addEventListener('rename', listener, { signal });
