/** What lies over a game that a restart of the server interrupted, until play goes on. */
import { countdown } from '../../lib/countdown.js';
import { h } from '../../lib/dom.js';
import { listNames } from '../../lib/format.js';
import { roomPanel } from './panel.js';

/**
 * @param {import('../../session/documents.js').Room} room
 * @param {number} roomTimeMs
 */
export function resumePanel({ resume, seats }, roomTimeMs) {
  if (!resume) return null;
  const left = countdown(resume.ends_ms - roomTimeMs);
  if (!resume.waiting) return roomPanel('Get ready', 'low', h('p', {}, 'Play goes on in ', left));
  const missing = listNames(seats.filter(({ connected }) => !connected).map(({ name }) => name));
  const text = `Waiting for ${missing || 'the players'}: `;
  return roomPanel('The server is back', 'low', h('p', {}, text, left));
}
