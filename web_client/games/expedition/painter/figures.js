// Draws the actors: what lies on the ground, then those who stand on it, then their labels.
import { INKS } from '../../../engine/render/palette.js';
import { Action, Counter, DASH_RECHARGE_TICKS, Kind, isBoomerang } from '../numbers.js';
import { APPEARANCES, PORTALS, WARES } from './appearances.js';

/** @import { Context } from '../../../engine/render/canvas.js' */
/** @import { Time } from './appearances.js' */
/** @import { Brush, Finish } from './brush.js' */
/** @import { Figure } from './timeline.js' */

/** A sprite's middle stands this far above its actor's position, in cells. */
const STANCE = 0.25;
const FAINT_ALPHA = 0.1;
/** A ware shows its name from this many cells away. */
const BROWSING_CELLS = 2.2;

/** @type {(context: Context, brush: Brush, figure: Figure, time: Time, finish: Finish) => void} */
export function drawFigure(context, brush, figure, time, finish) {
  const { x, y, scale, height } = figure;
  for (const part of APPEARANCES[figure.kind].layers(figure, time)) {
    const middle = {
      x: x + (part.x ?? 0) * scale,
      y: y + ((part.y ?? 0) - STANCE) * scale - height,
    };
    brush.sprite(context, part.sprite, middle, { ...finish, scale: scale * (part.scale ?? 1) });
  }
}

/** @type {(figure: Figure, time: Time, calm: boolean) => Finish} */
function finishOf({ kind, flash, faint, action }, { beat }, calm) {
  if (!flash || action === Action.FALLEN) return { alpha: faint ? FAINT_ALPHA : 1 };
  if (calm) return { alpha: 0.55 };
  // The miner's lasts for the whole second of safety.
  return kind === Kind.MINER && beat % 3 > 1.5 ? { alpha: 0.55 } : { color: INKS.F };
}

/** @param {Figure} figure A portal is part of the ground. */
const depthOf = ({ kind, y }) => (kind === Kind.PORTAL ? -1 : y);

/** @type {(context: Context, brush: Brush, figures: Figure[], time: Time, calm: boolean) => void} */
export function drawFigures(context, brush, figures, time, calm) {
  for (const { kind, x, y, scale, height, action } of figures) {
    const foot = { x, y: y + 0.14 * scale };
    brush.shadow(context, foot, (APPEARANCES[kind].shadow * scale) / (1 + height / 3));
    if (isBoomerang(kind) && action === Action.IDLE) {
      brush.ring(context, { x, y }, 0.55 + 0.08 * Math.sin(time.idleBeat), INKS.Y, 0.7);
    }
  }
  for (const figure of [...figures].sort((a, b) => depthOf(a) - depthOf(b))) {
    drawFigure(context, brush, figure, time, finishOf(figure, time, calm));
  }
}

/** @type {(context: Context, brush: Brush, miner: Figure, ticksLeft: number) => void} */
function drawDashGauge(context, { camera }, { x, y }, ticksLeft) {
  const pixel = Math.ceil(camera.tile / 16);
  const [left, top] = [camera.screenX(x) - 6 * pixel, camera.screenY(y + 0.45)];
  context.fillStyle = INKS['#'];
  context.fillRect(left - pixel, top - pixel, 14 * pixel, 3 * pixel);
  context.fillStyle = INKS.C;
  context.fillRect(left, top, 12 * pixel * (1 - ticksLeft / DASH_RECHARGE_TICKS), pixel);
}

/** @type {(context: Context, brush: Brush, figures: Figure[], miner: Figure, counters: number[]) => void} */
export function drawLabels(context, brush, figures, miner, counters) {
  /** @param {Figure} figure */
  const distance = ({ x, y }) => Math.hypot(x - miner.x, y - miner.y);
  const wares = figures.filter(({ kind }) => kind === Kind.WARE);
  for (const { x, y, pose: price } of wares) {
    const color = price <= counters[Counter.COINS] ? INKS.Y : INKS.U;
    brush.label(context, String(price), { x, y: y + 0.85 }, color);
  }
  const [nearest] = wares.sort((a, b) => distance(a) - distance(b));
  if (nearest && distance(nearest) < BROWSING_CELLS) {
    brush.label(context, WARES[nearest.facing].name, { x: nearest.x, y: nearest.y + 1.45 }, INKS.W);
    brush.label(context, 'Lasts one run', { x: nearest.x, y: nearest.y + 2.05 }, INKS.U);
  }
  for (const { kind, x, y, facing, pose, action, scale } of figures) {
    if (kind === Kind.PORTAL) {
      brush.label(context, PORTALS[facing].name(pose), { x, y: y - 1 }, PORTALS[facing].color);
    } else if (action === Action.WINDING_UP) {
      brush.label(context, '!', { x, y: y - 0.85 * scale }, INKS.Y);
    }
  }
  if (counters[Counter.DASH] > 0 && miner.action !== Action.FALLEN) {
    drawDashGauge(context, brush, miner, counters[Counter.DASH]);
  }
}
