// The letters of the product's name, as sprites.
import { TITLE_LETTERS } from '../engine/render/lettering.js';
import { blank, outline, overlay, recolor, repaint } from '../engine/render/sprite.js';

export const PITCH = 14;
/** The colour of each row of a letter, then of its side: lamplight for CAVE and gems for CAST. */
const FINISHES = [
  { face: 'WYYYYYYOOOOOOR', side: 'K' },
  { face: 'FDDDDDDCCCCCCB', side: 'A' },
];

export const LETTERS = TITLE_LETTERS.map((glyph, place) => {
  const { face, side } = FINISHES[place >> 2];
  const lit = repaint(glyph, (letter, _, y) => (letter === '@' ? face[y] : letter));
  const depth = recolor(glyph, '@', side);
  const solid = [3, 2].reduce((sum, down) => overlay(sum, depth, 1, down), blank(PITCH, 18));
  return outline(overlay(solid, lit, 1, 1));
});
