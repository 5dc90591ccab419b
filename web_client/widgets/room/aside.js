/** Keeps a panel at whichever end of the boards is further from the player. */
import { onFrame } from '../../engine/render/frame_loop.js';

/**
 * @param {HTMLElement} panel It must be in the page by the next frame, and is let go on leaving it.
 * @param {import('../stage/stage.js').Stage} stage
 */
export function keepAside(panel, stage) {
  panel.classList.add('aside');
  const stop = onFrame(() => {
    if (!panel.isConnected) return stop();
    const { top, height } = stage.boards.getBoundingClientRect();
    const player = stage.focusPoint();
    panel.classList.toggle('above', player !== undefined && player.y > top + height / 2 + 1);
  });
  return panel;
}
