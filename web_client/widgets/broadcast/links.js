/** The addresses of a tournament's stream. Only the caster's holds a token. */
import { route, shareUrl } from '../../session/router.js';

/** @type {(id: string, part?: string) => string} */
export const overlayLink = (id, part) =>
  shareUrl(route(part ? ['overlay', id, part] : ['overlay', id]));

/** Only the first has the sound, or a scene with several would echo.
 * @type {(id: string, sound?: string) => {label: string, url: string}[]} */
export const streamLinks = (id, sound) => [
  { label: 'Broadcast', url: shareUrl(route(['overlay', id], { sound })) },
  { label: 'Scoreboard', url: overlayLink(id, 'scoreboard') },
  { label: 'Bracket', url: overlayLink(id, 'bracket') },
  { label: 'Ticker', url: overlayLink(id, 'ticker') },
];

/** @type {(id: string, token: string) => string} */
export const casterLink = (id, token) => shareUrl(route(['caster', id], { token }));

/** @param {string} id HTML for another site. */
export function embedCode(id) {
  const attributes = 'title="cavecast" width="960" height="540" style="border:0;max-width:100%"';
  return `<iframe src="${overlayLink(id)}" ${attributes}></iframe>`;
}
