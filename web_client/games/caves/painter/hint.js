// In practice, the solver's next moves, as arrows over the cells that they lead into.
import { Direction } from '../numbers.js';

/** @import { Frame } from '../../../engine/render/board_view.js' */
/** @import { Camera } from '../../../engine/render/camera.js' */
/** @import { Context } from '../../../engine/render/canvas.js' */
/** @import { HintStep } from '../../../session/documents.js' */

const [STEP_COLOR, WAIT_COLOR, OUTLINE] = ['#ffffff', '#ffb43a', '#0e0b12'];
const FAINTEST = 0.45;
/** In cells from the middle, pointing up. */
// prettier-ignore
const ARROW = [[0, -0.26], [0.26, 0.04], [0.1, 0.04], [0.1, 0.24], [-0.1, 0.24], [-0.1, 0.04], [-0.26, 0.04]];

/** @type {WeakMap<HintStep[], number>} How many of a hint's steps the miner has made. */
const stepsMade = new WeakMap();

/** @type {(context: Context, camera: Camera, step: HintStep) => void} */
function drawStep(context, camera, { x, y, direction, grab, wait }) {
  const angle = ((direction - Direction.UP) * Math.PI) / 4;
  const [dx, dy] = [Math.round(Math.sin(angle)), -Math.round(Math.cos(angle))];
  context.save();
  context.translate(camera.screenX(x + 0.5 + dx), camera.screenY(y + 0.5 + dy));
  context.scale(camera.tile, camera.tile);
  context.rotate(angle);
  context.beginPath();
  if (grab) {
    context.arc(0, 0, 0.42, 0, 2 * Math.PI);
    context.arc(0, 0, 0.3, 2 * Math.PI, 0, true);
  } else {
    for (const [across, along] of ARROW) context.lineTo(across, along);
  }
  context.closePath();
  // A bar across the way in says to wait first.
  if (wait > 0) context.rect(-0.32, 0.38, 0.64, 0.12);
  context.lineWidth = 0.12;
  context.strokeStyle = OUTLINE;
  context.fillStyle = wait > 0 ? WAIT_COLOR : STEP_COLOR;
  context.stroke();
  context.fill();
  context.restore();
}

/** @type {(context: Context, camera: Camera, frame: Pick<Frame, 'view' | 'board'>) => void} */
export function drawHint(context, camera, { view, board }) {
  /** @type {HintStep[] | undefined} */
  const steps = view.documents.get('room')?.practice?.hint?.steps;
  if (!steps) return;
  const [miner] = board.actors;
  const made = stepsMade.get(steps) ?? 0;
  const next = steps.findIndex(({ x, y }, i) => i >= made && x === miner.x && y === miner.y);
  if (next < 0) return;
  stepsMade.set(steps, next);
  // Arrows that double back would lie on each other, so those come into view later.
  const cells = steps.map(({ x, y }) => `${x} ${y}`);
  const back = cells.findIndex(
    (cell, i) => cell !== cells[i - 1] && cells.slice(next, i).includes(cell),
  );
  for (let i = back < 0 ? steps.length - 1 : back - 1; i >= next; i--) {
    context.globalAlpha = 1 - ((1 - FAINTEST) * (i - next)) / steps.length;
    drawStep(context, camera, steps[i]);
  }
  context.globalAlpha = 1;
}
