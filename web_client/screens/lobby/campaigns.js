/** A card for each of the server's own campaigns. */
import { button } from '../../lib/components.js';
import { h } from '../../lib/dom.js';
import { icon } from '../../lib/icons.js';
import { openRoom } from '../../session/rooms.js';
import { settings } from '../../session/settings.js';

/** @typedef {{set: string, name: string, symbol: Parameters<typeof icon>[0], pitch: string}} Campaign */

/** @type {Campaign[]} */
const CAMPAIGNS = [
  {
    set: 'campaign',
    name: 'The Deep Seam',
    symbol: 'gem',
    pitch: 'Twenty caves of boulders, flies and amoeba. Start here.',
  },
  {
    set: 'old_workings',
    name: 'The Old Workings',
    symbol: 'miner',
    pitch: 'Twelve caves, each with something new: keys, bombs, belts, and gravity that turns.',
  },
];

/** @param {Campaign} campaign */
const card = ({ set, name, symbol, pitch }) =>
  h(
    'div',
    { class: 'panel glowing mode-card', role: 'group', 'aria-label': name },
    icon(symbol),
    h('h3', {}, name),
    h('p', { class: 'muted' }, pitch),
    h(
      'div',
      { class: 'row' },
      button('Begin', () => openRoom({ set, level: settings.level }), 'small'),
      button('See the caves', `#/caves?set=${set}`, 'small'),
    ),
  );

export const campaignCards = () =>
  h(
    'section',
    { class: 'stack' },
    h('h2', {}, 'Campaigns'),
    h('div', { class: 'mode-cards' }, CAMPAIGNS.map(card)),
  );
