/** The colour of each seat. All of them read as text on the pages' dark panels. */
const PLAYER_COLORS = [
  '#ffb43a',
  '#4fb4ff',
  '#ff6b6b',
  '#6fdc6a',
  '#c58cff',
  '#ff8fd0',
  '#4fe3c9',
  '#f0ece2',
];

/** @type {(seat: number) => string} */
export const playerColor = (seat) => PLAYER_COLORS[seat % PLAYER_COLORS.length];
