/** The dialog in which a room's owner chooses its cave. */
import { button, dialog, levelPicker, toast } from '../../lib/components.js';
import { h } from '../../lib/dom.js';
import { patiently } from '../../net/patiently.js';
import { api } from '../../session/player.js';
import { createBrowser } from './browser.js';
import { NO_SEARCH } from './listing.js';

/**
 * @param {{set: string, level: number}} start
 * @param {AbortSignal} signal
 * @param {(cave: import('../../session/documents.js').Cave, level: number) => void} onChoose
 * @param {(set: string, level: number) => void} [onFresh] With it, a generated cave is on offer.
 */
export async function chooseCave(start, signal, onChoose, onFresh) {
  if (signal.aborted) return;
  const selection = { ...start, ...NO_SEARCH, offset: 0 };
  // Fresh caves cannot be browsed.
  if (start.set === 'fresh') selection.set = 'races';
  async function chooseFresh() {
    toast('Digging a new cave…');
    const { set } = await patiently(() => api.post('api/fresh'));
    if (opened.open) onFresh?.(set, selection.level);
    opened.close();
  }
  const browser = createBrowser(selection, {
    header: h(
      'div',
      { class: 'row spread' },
      levelPicker(selection.level, (level) => browser.select({ level })),
      onFresh && button('A fresh, unseen cave', chooseFresh),
    ),
    actionOf: (cave) => () => {
      if (!cave.playable) return toast(`Not playable: ${cave.reason}`, 'error');
      onChoose(cave, selection.level);
      opened.close();
    },
  });
  void browser.select({});
  const opened = dialog('Choose a cave', browser.element);
  opened.classList.add('picker-dialog');
}
