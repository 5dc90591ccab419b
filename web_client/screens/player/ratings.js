/** A panel for each mode in which the player has a rating. */
import { MODES } from '../../games/modes.js';
import { fill, h } from '../../lib/dom.js';
import { formatNumber, ordinal, plural } from '../../lib/format.js';
import { icon } from '../../lib/icons.js';
import { api } from '../../session/player.js';
import { ratingFigure } from '../../widgets/rating.js';
import { ratingChart } from './rating_chart.js';

/** @import { Profile, RankedRating } from './profile.js' */

/** @type {(mode: string, rating: RankedRating, answer: Promise<any>) => HTMLElement} */
function ratingPanel(mode, rating, answer) {
  const { label, icon: picture } = MODES[mode];
  const chart = h('div', { class: 'player-chart-place' });
  answer.then(
    ({ history }) => fill(chart, history[mode].length > 0 && ratingChart(label, history[mode])),
    ({ message }) => fill(chart, h('p', { class: 'muted' }, message)),
  );
  const place = `${ordinal(rating.rank)} of ${formatNumber(rating.players)}`;
  return h(
    'section',
    { class: `panel stack player-rating ${mode}` },
    h(
      'div',
      { class: 'row spread' },
      h(
        'div',
        {},
        h('h2', {}, icon(picture), ` ${label}`),
        h('p', { class: 'muted' }, `${place} · ${plural(rating.games, 'game')}`),
      ),
      h('p', { class: 'player-rating-figure' }, ratingFigure(rating)),
    ),
    chart,
  );
}

/** @param {Profile} profile */
export function ratingPanels({ player, ratings }) {
  if (!Object.values(ratings).some(Boolean)) return null;
  const answer = api.get(`api/players/${player}/ratings`);
  return h(
    'div',
    { class: 'player-panels' },
    Object.entries(ratings).map(([mode, rating]) => rating && ratingPanel(mode, rating, answer)),
  );
}
