// The client's art as the PNG files that the server's cards and a phone's home screen need. They are
// committed, since the build has no Node. Run this file to write them again.
import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { INKS, NIGHT, seatPalette } from '../../web_client/engine/render/palette.js';
import { blank, overlay, recolor } from '../../web_client/engine/render/sprite.js';
import { emptyLook } from '../../web_client/engine/render/tile_layer.js';
import { MINER } from '../../web_client/games/caves/art/miner.js';
import { PLAIN_COLORS, cavePalette } from '../../web_client/games/caves/art/palette.js';
import { LaterTiles } from '../../web_client/games/caves/later/tiles.js';
import { Element as E } from '../../web_client/games/caves/numbers.js';
import { EARTH } from '../../web_client/games/caves/themes/earth.js';
import { FACES, FACE_AT, MEDAL } from '../../web_client/widgets/medals/art.js';
import { LETTERS } from '../../web_client/widgets/title_art.js';
import { spriteToPng } from './png.js';

const PALETTE = { ...seatPalette(0), ...cavePalette(PLAIN_COLORS) };
const tiles = new LaterTiles({ colors: PLAIN_COLORS }, EARTH);

const range = (count) => [...Array(count).keys()];
const sideBySide = (sprites) => sprites[0].map((_, y) => sprites.map((each) => each[y]).join(''));
const enlarged = (sprite, zoom) =>
  sprite.flatMap((row) => Array(zoom).fill([...row].map((ink) => ink.repeat(zoom)).join('')));

/** With space all round it. Only what is solid brings its own ground. */
function elementTile(element, variant) {
  const grid = { width: 6, height: 3, cells: new Uint8Array(18) };
  grid.cells[grid.width + 1 + variant] = element;
  const look = emptyLook();
  tiles.describe(look, grid, 1 + variant, 1);
  const ground = tiles.solid[tiles.guise[element]] ? look.ground : null;
  return [look.mark, ground, look.thing]
    .filter(Boolean)
    .reduce((under, layer) => overlay(under, layer), blank(16, 16));
}

/** A row is four variants of one tile: floor and dirt by their open sides, then each element. */
function tileSheet() {
  const floor = (open, i) => tiles.tileset.floor(EARTH.floorAt(0, 0, 4 * i), open, i);
  const dirt = (open, i) => tiles.tileset.dirt(EARTH.soilAt(0, 0, 1 + i), open);
  const rows = (count, tile) =>
    range(count).flatMap((row) => sideBySide(range(4).map((variant) => tile(row, variant))));
  return [...rows(16, floor), ...rows(16, dirt), ...rows(256, elementTile)];
}

const METALS = { gold: 'YO', silver: 'Ug', bronze: 'TM' };

function medal(name) {
  const face = FACES[name].split(' ');
  const [metal, shade] = METALS[name];
  const whole = overlay(MEDAL.trim().split('\n'), face, FACE_AT.x, FACE_AT.y);
  return recolor(whole, 'ablmde', `][W${metal}${shade}${shade}`);
}

/** The miner and a gem, on a square of `side` pixels of art. */
function icon(side, zoom) {
  const middle = side / 2;
  const night = recolor(blank(side, side), '.', '@');
  const ground = range(Math.ceil(side / 16)).map((i) =>
    tiles.tileset.dirt(EARTH.soilAt(0, 0, 1 + i), 1),
  );
  const picture = [
    [sideBySide(ground), 0, middle + 8],
    [sideBySide(ground).slice(4), 0, middle + 20],
    [tiles.loose(E.DIAMOND, 0, 0), middle - 1, middle - 7],
    [MINER.stand, middle - 16, middle - 7],
  ].reduce((under, [layer, x, y]) => overlay(under, layer, x, y), night);
  return spriteToPng(enlarged(picture, zoom), { ...PALETTE, '@': NIGHT, _: NIGHT });
}

/** By their paths in web_client/. A maskable icon may be cut to a circle of 80%. */
export const exportedArt = () => ({
  'card_art/tiles.png': spriteToPng(tileSheet(), PALETTE),
  'card_art/logo.png': spriteToPng(sideBySide(LETTERS), INKS),
  'card_art/medals.png': spriteToPng(sideBySide(Object.keys(METALS).map(medal)), INKS),
  'icons/192.png': icon(32, 6),
  'icons/512.png': icon(32, 16),
  'icons/maskable.png': icon(44, 12),
  'icons/apple.png': icon(36, 5),
});

export const pathOf = (name) => new URL(`../../web_client/${name}`, import.meta.url);

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  for (const [name, png] of Object.entries(exportedArt())) writeFileSync(pathOf(name), png);
}
