import { h, setText } from './dom.js';
import { formatDuration } from './format.js';

const REFRESH_MS = 250;

/** @param {number} leftMs It runs down to 0:00, for as long as it is in the page. */
export function countdown(leftMs) {
  const endMs = performance.now() + leftMs;
  const element = h('b', { role: 'timer', 'aria-live': 'off' });
  const draw = () => {
    const seconds = Math.ceil((endMs - performance.now()) / 1000);
    setText(element, formatDuration(seconds * 1000, 0));
  };
  const timer = setInterval(
    () => (element.isConnected ? draw() : clearInterval(timer)),
    REFRESH_MS,
  );
  draw();
  return element;
}
