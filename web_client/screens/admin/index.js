/** `#/admin`: how the server is doing, and the host's tools against abuse. */
import { signIn, signOutButton } from '../../ui/admin_session.js';
import { button, pageHeader } from '../../ui/components.js';
import { fill, h, setText, useStyles } from '../../ui/dom.js';
import { poll } from '../../ui/lifetime.js';
import { bansPanel } from './bans.js';
import { publishedPanel } from './published.js';
import { roomsPanel } from './rooms.js';
import { vitals } from './vitals.js';

export const title = 'Admin';

const REFRESH_MS = 2000;

useStyles(new URL('admin.css', import.meta.url));

/** @param {import('../../shell/router.js').ScreenContext} context */
export async function mount({ root, signal }) {
  await signIn(root, title);
  const trouble = h('p', { class: 'error-text admin-trouble', role: 'alert' });
  const parts = [vitals(), roomsPanel(refresh), bansPanel(refresh), publishedPanel(refresh)];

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
