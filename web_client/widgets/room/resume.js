/** What lies over a game that a restart of the server interrupted, until play goes on. */
import { countdown } from '../../lib/countdown.js';
import { h } from '../../lib/dom.js';
import { listNames } from '../../lib/format.js';
import { keepAside } from './aside.js';
import { roomPanel } from './panel.js';

/**
 * @param {import('./flows.js').Situation} now
 * @param {number} roomTimeMs
 */
export function resumePanel({ room: { resume, seats }, stage }, roomTimeMs) {
  if (!resume) return null;
  const left = countdown(resume.ends_ms - roomTimeMs);
  /** @type {(title: string, text: string) => HTMLElement} */
  const panel = (title, text) => keepAside(roomPanel(title, '', h('p', {}, text, left)), stage);
  if (!resume.waiting) return panel('Get ready', 'Play goes on in ');
  const missing = listNames(seats.filter(({ connected }) => !connected).map(({ name }) => name));
  return panel('The server is back', `Waiting for ${missing || 'the players'}: `);
}
