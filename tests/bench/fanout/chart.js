// A bar chart of CPU per spectator-tick, with a panel for each scenario.
import { median } from './tables.js';

const WIDTH = 720;
const MARGIN = 20;
const BAR_X = 230;
const LONGEST_BAR = 420;
const LINE = 26;

function colorOf(name) {
  if (name.startsWith('cavecast')) return '#d97706';
  return name.startsWith('bare') ? '#334155' : '#94a3b8';
}

const text = (x, y, words, more = '') => `<text x="${x}" y="${y}" ${more}>${words}</text>`;

function bar({ name, us }, y, mostUs) {
  const width = Math.round((us / mostUs) * LONGEST_BAR);
  return [
    text(BAR_X - 10, y, name, 'text-anchor="end"'),
    `<rect x="${BAR_X}" y="${y - 14}" width="${width}" height="18" fill="${colorOf(name)}"/>`,
    text(BAR_X + width + 8, y, us.toFixed(1)),
  ];
}

export function chartOf(results) {
  const panels = results.map(({ spectators, rows }) => ({
    title: `${spectators.toLocaleString('en')} spectators`,
    bars: rows.map(({ name, runs }) => ({ name, us: median(runs, 'us') })),
  }));
  const mostUs = Math.max(...panels.flatMap(({ bars }) => bars.map(({ us }) => us)));
  const title = 'Server CPU per spectator and tick, in µs (less is better)';
  let y = MARGIN + 14;
  const shapes = [text(MARGIN, y, title, 'font-size="17" font-weight="bold"')];
  for (const panel of panels) {
    shapes.push(text(MARGIN, (y += 1.5 * LINE), panel.title, 'font-weight="bold"'));
    for (const each of panel.bars) shapes.push(...bar(each, (y += LINE), mostUs));
  }
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${y + MARGIN}"
 font-family="sans-serif" font-size="13" fill="#0f172a">
<title>${title}</title>
<rect width="100%" height="100%" fill="#fff"/>
${shapes.join('\n')}
</svg>
`;
}
