/** The drawn bracket of an elimination tournament. */
import { fill, h } from '../../lib/dom.js';
import { roundName } from '../../session/tournament/words.js';
import { bracketPages, pageSizeIn } from './bracket_pages.js';
import { CARD, connector, layOut } from './layout.js';
import { matchCard } from './match_card.js';

/** @import { Match, Tournament } from '../../session/tournament/state.js' */
/** @import { CardOptions } from './match_card.js' */

const SVG = 'http://www.w3.org/2000/svg';

/** @param {Tournament} tournament */
const knockout = ({ matches }) => matches.filter(({ group }) => !group);

/** @type {(tournament: Tournament, match: Match) => string} */
const columnTitle = (tournament, match) =>
  roundName(tournament, match) +
  (match.best_of === tournament.settings.best_of ? '' : ` · best of ${match.best_of}`);

/** @type {(matches: Match[], layout: ReturnType<typeof layOut>) => SVGElement} */
function connectors(matches, { cards, width, height }) {
  const paths = { open: '', decided: '' };
  for (const match of matches) {
    const [from, to] = [match.id, match.winner_to?.[0] ?? 0].map((id) => cards.get(id));
    if (from && to) paths[match.state === 'done' ? 'decided' : 'open'] += connector(from, to);
  }
  const svg = document.createElementNS(SVG, 'svg');
  svg.setAttribute('viewBox', `0 0 ${width} ${height}`);
  svg.setAttribute('aria-hidden', 'true');
  for (const [kind, steps] of Object.entries(paths)) {
    const path = svg.appendChild(document.createElementNS(SVG, 'path'));
    path.setAttribute('class', kind);
    path.setAttribute('d', steps);
  }
  return svg;
}

/**
 * At the size of the font around it.
 * @param {Tournament} tournament
 * @param {CardOptions} [options]
 * @param {Match[]} [matches] The part to draw.
 */
export function bracket(tournament, options = {}, matches = knockout(tournament)) {
  const layout = layOut(matches);
  /** @type {(point: {x: number, y: number} | undefined, child: HTMLElement) => HTMLElement} */
  const at = (point, child) =>
    h('div', { style: { left: `${point?.x}em`, top: `${point?.y}em` } }, child);
  const columns = layout.columns.map((column) => [
    at(column, h('p', { class: 'bracket-round' }, columnTitle(tournament, column.matches[0]))),
    column.matches.map((match) =>
      at(layout.cards.get(match.id), matchCard(tournament, match, options)),
    ),
  ]);
  const style = {
    '--across': layout.width,
    '--down': layout.height,
    '--card-width': `${CARD.width}em`,
    '--card-height': `${CARD.height}em`,
  };
  return h('div', { class: 'bracket', style }, connectors(matches, layout), columns);
}

/**
 * One page of the bracket, scaled into its parent, which must have a height. A smaller
 * parent gets more pages, of fewer matches.
 * @param {Tournament} tournament
 * @param {number} turn Pages repeat as it counts up.
 */
export function fittedBracket(tournament, turn) {
  const element = h('div', { class: 'bracket-fit' });
  // In place of container units, which the browser in OBS 28 to 30 (Chromium 103) lacks.
  const observer = new ResizeObserver(([{ contentRect }]) => {
    if (!element.isConnected) return observer.disconnect();
    const size = pageSizeIn(contentRect.width, contentRect.height);
    const pages = bracketPages(knockout(tournament), size);
    fill(element, bracket(tournament, {}, pages[turn % pages.length]));
    element.style.setProperty('--fit-width', `${contentRect.width}px`);
    element.style.setProperty('--fit-height', `${contentRect.height}px`);
  });
  observer.observe(element);
  return element;
}
