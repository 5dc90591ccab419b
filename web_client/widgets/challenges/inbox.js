/** Asks for this player's challenges, on whichever page they are. What shows them loads with the first. */
import { getWithOthers, identity } from '../../session/player.js';

const VISIBLE_MS = 5000;
const HIDDEN_MS = 20_000;

/** @type {typeof import('./banners.js') | undefined} */
let banners;
let timer = 0;
let latest = 0;

/** Asks now, and from then on. Someone who has only ever watched cannot be challenged, and an
 * overlay is on air, so neither costs the server anything. */
export async function checkChallenges() {
  const request = ++latest;
  clearTimeout(timer);
  timer = setTimeout(checkChallenges, document.hidden ? HIDDEN_MS : VISIBLE_MS);
  const asks = identity.hasProfile && !location.hash.startsWith('#/overlay');
  const answer = asks ? await getWithOthers('api/me/challenges').catch(() => null) : null;
  if (answer?.received.length || answer?.sent?.state === 'open') {
    banners ??= await import('./banners.js');
  }
  if (request === latest) banners?.showChallenges(answer ?? { received: [], sent: null });
}

/** Call it once. */
export function followChallenges() {
  document.addEventListener('visibilitychange', () => document.hidden || checkChallenges());
  void checkChallenges();
}
