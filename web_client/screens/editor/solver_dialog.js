/** "Ask the solver": its progress, and what it found. Closing the dialog stops the search. */
import { button, dialog } from '../../lib/components.js';
import { fill, h, setText } from '../../lib/dom.js';
import { onAbort, poll } from '../../lib/lifetime.js';
import { api } from '../../session/player.js';

/** @import { Project } from './project.js' */

const POLL_MS = 400;

/** @param {number} ms */
const seconds = (ms) => Math.round(ms / 1000);

/**
 * @param {Project} project
 * @param {AbortSignal} signal
 * @param {() => Promise<void>} publish
 */
export async function askSolver(project, signal, publish) {
  const { id } = await api.post('api/editor/solves', project.playRequest);
  const path = `api/editor/solves/${id}`;
  const searching = new AbortController();
  function stop() {
    // If the request is lost, the search still ends at its limit.
    if (!searching.signal.aborted) api.delete(path).catch(() => {});
    searching.abort();
  }
  onAbort(signal, stop);
  if (signal.aborted) return;

  const words = h('p', { role: 'status' }, 'Waiting for the solver…');
  const bar = h('progress', { class: 'editor-progress', 'aria-label': 'Time used' });
  const figures = h('p', { class: 'muted' });
  const cancel = button('Cancel', () => opened.close());
  const body = h('div', { class: 'stack' }, bar, figures, cancel);
  const opened = dialog('Ask the solver', words, body);
  opened.addEventListener('close', stop);

  /** @type {(text: string, ...buttons: HTMLElement[]) => void} */
  function finish(text, ...buttons) {
    searching.abort();
    setText(words, text);
    fill(body, h('div', { class: 'row' }, buttons));
    buttons[0]?.focus();
  }

  /** @param {any} solve */
  function show({ state, elapsed_ms, limit_ms, diamonds, required, key }) {
    const best = `${diamonds} of ${required} diamonds`;
    if (state === 'solved') {
      // The author's own win is the better proof: it outlasts a restart of the server.
      const { proof } = project.entry;
      if (!proof?.match || proof.key !== key) project.update({ proof: { key, solve: id } });
      finish(
        `Solved at difficulty ${project.entry.level}.`,
        button('Watch the solution', project.route('solution', id), 'primary'),
        button('Publish', () => publish().then(() => opened.close())),
      );
    } else if (state === 'unsolved') {
      finish(
        `No win found; its best was ${best}. The cave may still be winnable: try it yourself.`,
      );
    } else if (state === 'searching') {
      setText(words, 'Looking for a win…');
      setText(figures, `${seconds(elapsed_ms)} of at most ${seconds(limit_ms)} s · ${best} so far`);
      Object.assign(bar, { max: limit_ms, value: elapsed_ms });
    }
  }

  poll(searching.signal, POLL_MS, () => api.get(path).then(show, ({ message }) => finish(message)));
}
