/** A moment to come, in the visitor's own time zone. */
import { h, setText } from './dom.js';

const TICK_MS = 500;

/** @param {number} at "Fri, Mar 5, 8:00 PM GMT+1", with the hours as the visitor's locale has them. */
export function localTime(at) {
  const date = new Date(at);
  const { hourCycle } = new Intl.DateTimeFormat([], { hour: 'numeric' }).resolvedOptions();
  const text = date.toLocaleString('en', {
    weekday: 'short',
    day: 'numeric',
    month: 'short',
    year: date.getFullYear() === new Date().getFullYear() ? undefined : 'numeric',
    hour: 'numeric',
    minute: '2-digit',
    hourCycle,
    timeZoneName: 'short',
  });
  return h('time', { datetime: date.toISOString() }, text);
}

/** @param {number} seconds "3 d 4 h", "2 h 5 min" or "4:07" */
function timeLeft(seconds) {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  if (hours >= 24) return `${Math.floor(hours / 24)} d ${hours % 24} h`;
  if (hours > 0) return `${hours} h ${minutes} min`;
  return `${minutes}:${String(seconds % 60).padStart(2, '0')}`;
}

/** @param {number} at It runs down to 0:00, for as long as it is in the page. */
export function countdownTo(at) {
  const element = h('b', { role: 'timer', 'aria-live': 'off' });
  const draw = () => setText(element, timeLeft(Math.max(0, Math.ceil((at - Date.now()) / 1000))));
  const timer = setInterval(() => (element.isConnected ? draw() : clearInterval(timer)), TICK_MS);
  draw();
  return element;
}
