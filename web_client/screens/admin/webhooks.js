/** How each of the host's webhooks is doing. */
import { badge, button, panel } from '../../lib/components.js';
import { h, setText } from '../../lib/dom.js';
import { adminApi } from '../../session/admin.js';
import { line, liveList } from './list.js';

const PATH = 'api/admin/webhooks';

/** @type {Record<string, string>} */
const FORMATS = { discord: 'Discord', slack: 'Slack', json: 'JSON' };

/** @type {Record<string, Parameters<typeof badge>>} */
const STATES = {
  untried: ['Nothing sent yet', ''],
  ok: ['Working', 'good'],
  retrying: ['Trying again', 'amber'],
  failed: ['Failed', 'bad'],
};

/** @type {(refresh: () => Promise<void>) => import('./list.js').Part} */
export function webhooksPanel(refresh) {
  const fileTrouble = h('p', { class: 'error-text admin-trouble', role: 'alert' });

  /** The countdown is left out, or the list would be redrawn under the pointer. */
  async function load() {
    const { items, total, error } = await adminApi.get(PATH);
    setText(fileTrouble, error ? `The last reload changed nothing: ${error}` : '');
    for (const hook of items) delete hook.retry_in_ms;
    return { items, total };
  }

  /** @param {any} hook */
  function row(hook) {
    const test = () => adminApi.post(`${PATH}/${hook.line}/test`).then(refresh);
    const figures = [
      `line ${hook.line}`,
      `${hook.sent} sent`,
      hook.queued > 0 && `${hook.queued} waiting`,
      hook.dropped > 0 && `${hook.dropped} dropped`,
    ];
    return h(
      'li',
      {},
      line(
        [h('b', {}, `${FORMATS[hook.format]} at ${hook.host}`), ' ', badge(...STATES[hook.state])],
        figures.filter(Boolean).join(' · '),
        button('Send a test', test, 'small', { 'aria-label': `Send a test to line ${hook.line}` }),
      ),
      hook.error && h('p', { class: 'error-text' }, hook.error),
    );
  }

  const list = liveList({
    load,
    empty:
      'To tell Discord or Slack of events, records and first clears, put its webhook’s URL in a ' +
      'file, and serve with --webhook-file FILE.',
    row,
  });
  return { ...list, element: panel('Webhooks', fileTrouble, list.element) };
}
