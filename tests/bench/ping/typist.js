// Plays a list of inputs, one to a turn, as a person would: by pressing and releasing keys at some
// moment between one turn and the next. A run is one long press where the cave is slow enough.
import { TAP_MS } from '../../support/simulated_link.js';

/** By direction. In a cave without diagonals, the sideways part of one counts. */
const ARROWS = [null, 'up', 'right', 'right', 'right', 'down', 'left', 'left', 'left'];
const [GRAB, GIVE_UP] = [1, 2];
/** Ticks vary in length, so only this much of the next is counted on. */
const SURE_PART = 0.7;

/** `inputFor(turn)` gives a direction and buttons. */
export function startTyping({ connection, inputs, keys, clock, random }, inputFor) {
  let running = '';

  function type([direction, buttons], tickMs) {
    const arrow = ARROWS[direction];
    const wanted = `${arrow} ${buttons}`;
    if (wanted === running) return;
    const latestMs = Math.min(tickMs, 2 * tickMs - TAP_MS);
    running = latestMs > 0 ? wanted : '';
    clock.after(1 + random() * (running ? latestMs - 1 : 0), () => {
      keys.releaseAll();
      if (buttons & GIVE_UP) keys.set('K', 'give_up');
      if (buttons & GRAB) keys.set('Space', 'grab');
      keys.set('Arrow', arrow);
    });
    if (!running) clock.after(tickMs, keys.releaseAll);
  }

  connection.inputs = {
    forgetTaps: () => inputs.forgetTaps(),
    take(moment) {
      const input = inputs.take(moment);
      const tickMs = (moment.nextMs - clock.now()) * SURE_PART;
      // Later, so that the choice can rest on what this turn shows.
      clock.after(0, () => type(inputFor(moment.turn + 1), tickMs));
      return input;
    },
  };
}
