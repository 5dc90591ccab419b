/** A game's page as a spectator has it. */
import { h } from '../../lib/dom.js';
import { onAbort } from '../../lib/lifetime.js';
import { Connection } from '../../net/connection.js';
import { isEmbed } from '../../session/embed.js';
import { SpectatorChat, withChat } from '../../session/spectator_chat.js';
import { showRoom } from '../room/page.js';
import { createSpectatorPanel } from './panel.js';

/** As in stage.css, for a stage that fills the window. */
const SIDE_COLUMN = '(min-width: 861px)';

/**
 * @param {import('../../session/router.js').ScreenContext} context
 * @param {string} feed
 */
export function watchRoom(context, feed) {
  const { signal } = context;
  const connection = new Connection(isEmbed ? feed : withChat(feed));
  const page = showRoom({ ...context, args: [feed] }, connection, () => null);
  onAbort(signal, () => connection.close());
  if (isEmbed) return { ...page, connection }; // the chat would speak as the visitor
  const chat = new SpectatorChat(feed, connection.view, signal);
  const { element, sky } = createSpectatorPanel(chat, signal);
  const split = h('div', { class: 'crowd-split' });
  page.stage.element.replaceWith(split);
  split.append(page.stage.element);
  const hasSideColumn = matchMedia(SIDE_COLUMN);
  const place = () => (hasSideColumn.matches ? page.stage.side : split).append(element);
  hasSideColumn.addEventListener('change', place, { signal });
  place();
  page.stage.field.append(sky);
  chat.catchUpAfterOutages(connection);
  return { ...page, connection };
}
