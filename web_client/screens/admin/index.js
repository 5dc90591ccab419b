/** `#/admin`: how the server is doing, and the host's tools against abuse. */
import { button, pageHeader } from '../../lib/components.js';
import { fill, h, setText, useStyles } from '../../lib/dom.js';
import { poll } from '../../lib/lifetime.js';
import { signIn, signOutButton } from '../../session/admin.js';
import { bansPanel } from './bans.js';
import { publishedPanel } from './published.js';
import { roomsPanel } from './rooms.js';
import { serverLoad } from './server_load.js';

export const title = 'Admin';

const REFRESH_MS = 2000;

useStyles(new URL('admin.css', import.meta.url));

/** @param {import('../../session/router.js').ScreenContext} context */
export async function mount({ root, signal }) {
  await signIn(root, title);
  const trouble = h('p', { class: 'error-text admin-trouble', role: 'alert' });
  const parts = [serverLoad(), roomsPanel(refresh), bansPanel(refresh), publishedPanel(refresh)];

  async function refresh() {
    try {
      await Promise.all(parts.map((part) => part.refresh()));
      setText(trouble, '');
    } catch (error) {
      setText(trouble, `These figures are out of date: ${/** @type {Error} */ (error).message}`);
    }
  }

  const [figures, rooms, bans, published] = parts.map((part) => part.element);
  fill(
    root,
    pageHeader(title, null, button('Tournaments', '#/organise', 'small'), signOutButton()),
    trouble,
    figures,
    rooms,
    h('div', { class: 'admin-columns' }, bans, published),
  );
  poll(signal, REFRESH_MS, refresh);
}
