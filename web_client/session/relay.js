/** A relay shows only what spectators need, and sends everyone else to its origin. */
import { Api } from '../net/api.js';
import { isPageFromOrigin } from './site.js';

const SPECTATORS_SCREENS = [
  'watch',
  'tournaments',
  'tournament',
  'tournament-watch',
  'tournament-log',
  'bracket',
  'series',
  'overlay',
  'settings',
  'help',
];

let isKnownOrigin = isPageFromOrigin;

/**
 * The origin's URL, ending in a slash, or null if this server is the origin.
 * @returns {Promise<string | null>}
 */
export async function relaysOrigin() {
  if (isKnownOrigin) return null;
  // A server that is out of reach is for the screen itself to report.
  const role = await new Api().get('api/role').catch(() => null);
  isKnownOrigin = role?.relay === false;
  if (role?.relay && !role.origin) throw new Error('The game server is out of reach.');
  return role?.origin ?? null;
}

/** @param {string} screen Gives the URL of the server to show it on, or null for this one. */
export const originFor = async (screen) =>
  SPECTATORS_SCREENS.includes(screen) ? null : relaysOrigin();
