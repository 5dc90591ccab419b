/** The dialog that makes a video, shows it, and saves or shares it. */
import { chooseCodecs } from '../../engine/video/encoder.js';
import { button, dialog } from '../../lib/components.js';
import { fill, h } from '../../lib/dom.js';
import { icon } from '../../lib/icons.js';
import { onAbort } from '../../lib/lifetime.js';
import { film } from './film.js';

/** @import { Codecs } from '../../engine/video/encoder.js' */
/** @import { Stretch } from './film.js' */

/** @param {Codecs} codecs */
function formatNote({ video, audio }) {
  if (video.format === 'avc1' && audio.format === 'mp4a') return '';
  const lacking = video.format === 'avc1' ? 'AAC, so the sound is Opus' : 'H.264, so this is VP9';
  return ` This browser has no ${lacking}, which some apps and older iPhones do not play.`;
}

/** @param {File} file */
async function share(file) {
  try {
    await navigator.share({ files: [file] });
  } catch (error) {
    const closedSheet = error instanceof DOMException && error.name === 'AbortError';
    if (!closedSheet) throw error;
  }
}

/** @type {(file: File, codecs: Codecs, signal: AbortSignal) => HTMLElement[]} */
function finished(file, codecs, signal) {
  const url = URL.createObjectURL(file);
  onAbort(signal, () => URL.revokeObjectURL(url));
  const size = `MP4, ${(file.size / 1e6).toFixed(1)} MB.`;
  return [
    h('video', { class: 'video-preview', src: url, controls: true, playsinline: true }),
    h('p', { class: 'muted', role: 'status' }, size, formatNote(codecs)),
    h(
      'div',
      { class: 'row' },
      button([icon('download'), 'Save video'], url, 'primary', { download: file.name }),
      navigator.canShare?.({ files: [file] }) && button([icon('link'), 'Share'], () => share(file)),
    ),
  ];
}

/**
 * @param {string} name The file's, without its extension.
 * @param {() => Promise<Stretch[]>} chooseStretches What it throws is shown.
 */
export async function videoDialog(name, chooseStretches) {
  const bar = h('progress', { class: 'video-progress', value: 0, 'aria-label': 'Progress' });
  const body = h(
    'div',
    { class: 'stack' },
    bar,
    h(
      'p',
      { class: 'muted' },
      'Filming… Keep this page open. A phone may pause it if you switch apps.',
    ),
    button('Cancel', () => element.close()),
  );
  const element = dialog('Video', body);
  const work = new AbortController();
  const { signal } = work;
  element.addEventListener('close', () => work.abort());
  // Leaving the screen removes the dialog without closing it.
  addEventListener('hashchange', () => work.abort(), { signal });
  try {
    const codecs = await chooseCodecs();
    const video = await film(await chooseStretches(), codecs, (done) => (bar.value = done), signal);
    signal.throwIfAborted();
    fill(body, finished(new File([video], `${name}.mp4`, { type: video.type }), codecs, signal));
    body.querySelector('a')?.focus();
  } catch (error) {
    fill(body, h('p', { role: 'alert' }, error instanceof Error ? error.message : String(error)));
  }
}
