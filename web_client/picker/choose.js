/** The dialog in which a room's owner chooses its cave. */
import { dialog, levelPicker, toast } from '../ui/components.js';
import { stylesLoaded } from '../ui/dom.js';
import { createBrowser } from './browser.js';

/**
 * @param {{set: string, level: number}} start
 * @param {AbortSignal} signal
 * @param {(cave: import('../stage/documents.js').Cave, level: number) => void} onChoose
 */
export async function chooseCave(start, signal, onChoose) {
  await stylesLoaded();
  if (signal.aborted) return;
  const selection = { ...start, q: '', offset: 0 };
  const browser = createBrowser(selection, {
    header: levelPicker(selection.level, (level) => browser.select({ level })),
    onPick(cave) {
      if (!cave.playable) return toast(`Not playable: ${cave.reason}`, 'error');
      onChoose(cave, selection.level);
      opened.close();
    },
  });
  const opened = dialog('Choose a cave', browser.element);
  opened.classList.add('picker-dialog');
}
