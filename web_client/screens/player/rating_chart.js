/** A rating from game to game, as a line inside the band where it very likely lies. */
import { h } from '../../lib/dom.js';

/** @typedef {{at: string, rating: number, deviation: number}} Point */

const SVG = 'http://www.w3.org/2000/svg';
const GRID_STEPS = [25, 50, 100, 250, 500, 1000];
const MOST_GRID_LINES = 5;

/** @param {Point} point */
const dayOf = ({ at }) => new Date(at).toLocaleDateString('en', { dateStyle: 'medium' });

/** @param {Point} point */
const describe = (point) => `${point.rating} ±${2 * point.deviation} on ${dayOf(point)}`;

/** The first games' wide band runs off the chart, or it would flatten all the rest.
 * @param {Point[]} points */
function rangeOf(points) {
  const ratings = points.map(({ rating }) => rating);
  const margin = 2.2 * Math.min(...points.map(({ deviation }) => deviation));
  return { low: Math.min(...ratings) - margin, high: Math.max(...ratings) + margin };
}

/** @param {{low: number, high: number}} range */
function gridValues({ low, high }) {
  const step = GRID_STEPS.find((size) => (high - low) / size <= MOST_GRID_LINES) ?? 2000;
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, i) => (first + i) * step);
}

/** @type {(points: Point[], yOf: (rating: number) => number) => SVGElement} 100 units each way. */
function picture(points, yOf) {
  const drawn = points.length > 1 ? points : [points[0], points[0]];
  /** @param {number} deviations */
  const trace = (deviations) =>
    drawn.map(({ rating, deviation }, i) =>
      [(100 * i) / (drawn.length - 1), yOf(rating + deviations * deviation)].join(),
    );
  const svg = document.createElementNS(SVG, 'svg');
  svg.setAttribute('viewBox', '0 0 100 100');
  svg.setAttribute('preserveAspectRatio', 'none');
  const shapes = { polygon: [...trace(2), ...trace(-2).reverse()], polyline: trace(0) };
  for (const [tag, corners] of Object.entries(shapes)) {
    svg.appendChild(document.createElementNS(SVG, tag)).setAttribute('points', corners.join(' '));
  }
  return svg;
}

/**
 * An unseen slider lies over it, so that a finger, the keys or a screen reader can pick a game.
 * @type {(label: string, points: Point[]) => HTMLElement}
 */
export function ratingChart(label, points) {
  const { low, high } = rangeOf(points);
  const last = points.length - 1;
  /** @param {number} rating */
  const yOf = (rating) => (100 * (high - rating)) / (high - low);
  const marker = h('i', { class: 'player-chart-marker' });
  const readout = h('b');
  const slider = h('input', { type: 'range', max: last, 'aria-label': `${label} rating by game` });

  /** @param {number} index */
  function pick(index) {
    marker.style.left = `${last ? (100 * index) / last : 100}%`;
    marker.style.top = `${yOf(points[index].rating)}%`;
    readout.textContent = describe(points[index]);
    slider.valueAsNumber = index;
    slider.setAttribute('aria-valuetext', describe(points[index]));
  }
  slider.addEventListener('input', () => pick(slider.valueAsNumber));
  slider.addEventListener('pointermove', ({ offsetX }) =>
    pick(Math.round(last * Math.min(1, Math.max(0, offsetX / slider.clientWidth)))),
  );
  pick(last);

  const grid = gridValues({ low, high }).map((value) =>
    h('span', { style: { top: `${yOf(value)}%` }, 'aria-hidden': 'true' }, value),
  );
  return h(
    'figure',
    { class: 'player-chart' },
    h('div', { class: 'player-chart-plot' }, grid, picture(points, yOf), marker, slider),
    h('figcaption', { class: 'row spread muted' }, h('span', {}, dayOf(points[0])), readout),
  );
}
