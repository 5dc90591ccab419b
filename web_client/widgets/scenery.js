/** The slice of cave that each page's heading stands in. scenery.css places the pictures. */
import { createSurface } from '../engine/render/canvas.js';
import { seatPalette } from '../engine/render/palette.js';
import { SpriteSheet, TILE_PIXELS } from '../engine/render/sprite_sheet.js';
import { figureNamed, idleMiner } from '../games/caves/art/miner.js';
import { sketchPixels } from '../games/caves/painter/sketch.js';
import { loadThemeNamed } from '../games/caves/themes/loader.js';
import { find } from '../lib/dom.js';
import { settings } from '../session/settings.js';

/** What lies behind the heading, and is dimmed. */
const ROOF = [
  '..r....wwww..d...r.....   ..r..d....wwww',
  '....r......r....  ..r..  d.....r..  ....',
  '......  ..........  ....................',
];

/**
 * A theme, and a tunnel with its floor. A digit is the miner of that seat, and the first is the
 * visitor's own. A phone shows only the middle sixteen cells.
 * @type {Record<string, [string, string, string]>}
 */
const SCENES = {
  caves: [
    'roots',
    '..  q  ..dd.. P   0  dd r..  b  ..r  d..',
    '.....................................aa.',
  ],
  tournaments: [
    'ruins',
    'r..   P       3 2  1 0  d d O   ..  q  .',
    '..wwwwwwwwwwwwwwwwwwwwwwwwwwwwww........',
  ],
  records: [
    'glacier',
    '..d d..  b  .ddd   0   ddd..r  ..dd.. r.',
    '.................wwwww..................',
  ],
  replays: [
    'furnace',
    '.  r ..d..   q q    0  d O ..  b   .rr..',
    '........................................',
  ],
  camp: [
    'earth',
    '..r  d...  r..P   0  d r..  ..  q  ..d..',
    '........................................',
  ],
};

/** @type {Record<string, string>} Every other screen has the camp. */
const SCENE_OF_SCREEN = {
  caves: 'caves',
  cave: 'caves',
  daily: 'caves',
  tournaments: 'tournaments',
  tournament: 'tournaments',
  'tournament-log': 'tournaments',
  series: 'tournaments',
  organise: 'tournaments',
  caster: 'tournaments',
  leaderboards: 'records',
  matches: 'replays',
};

/** @param {number} seat */
const minerImage = (seat) =>
  new SpriteSheet(seatPalette(seat), TILE_PIXELS).image(
    idleMiner(0, figureNamed(seat === 0 ? settings.miner : '')),
  );

/** @param {string} scene */
async function drawScene(scene) {
  const [themeName, tunnel, floor] = SCENES[scene];
  const rows = [...ROOF, tunnel.replace(/\d/g, ' '), floor];
  const image = sketchPixels(rows, await loadThemeNamed(themeName));
  const surface = createSurface(image.width, image.height);
  surface.putImageData(image, 0, 0);
  for (const { 0: seat, index } of tunnel.matchAll(/\d/g))
    surface.drawImage(minerImage(Number(seat)), index * TILE_PIXELS, ROOF.length * TILE_PIXELS);
  return surface.canvas;
}

/** @type {(property: string, canvas: HTMLCanvasElement) => void} */
const setPicture = (property, canvas) =>
  find('main').style.setProperty(property, `url(${canvas.toDataURL()})`);

let latestScreen = '';

/** @param {string} screen */
export async function showScenery(screen) {
  latestScreen = screen;
  setPicture('--miner', minerImage(0));
  const scene = await drawScene(SCENE_OF_SCREEN[screen] ?? 'camp');
  if (screen === latestScreen) setPicture('--scenery', scene);
}
