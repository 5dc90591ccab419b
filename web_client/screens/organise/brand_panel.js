/** The event's logo, colours, casters' names and ticker, beside the broadcast as they will make it. */
import { button, checkbox, field, panel, toast } from '../../lib/components.js';
import { fill, h, setText } from '../../lib/dom.js';
import { form, submitButton } from '../../lib/forms.js';
import { adminApi } from '../../session/admin.js';
import { apiPath } from '../../session/tournament/state.js';
import { createBroadcastPart } from '../../widgets/broadcast/parts.js';
import { keepWatching } from '../../widgets/broadcast/feeds.js';
import { View } from '../../wire/view.js';
import { logoFrom } from './logo_file.js';

/** @import { Brand } from '../../widgets/broadcast/brand.js' */
/** @import { TournamentAdmin } from './tournament_admin.js' */

/** @typedef {Brand & {logo: string | null}} Look */

const USUAL_COLORS = { accent: '#ffb43a', backdrop: '#1a1522' };

/** @type {(text: string, separator: RegExp) => string[]} */
const listOf = (text, separator) =>
  text
    .split(separator)
    .map((part) => part.replaceAll('\t', ' ').trim())
    .filter(Boolean);

/** @type {(id: string, signal: AbortSignal) => {element: HTMLElement, show: (look: Look) => void}} */
function createPreview(id, signal) {
  const brand = new View();
  const [event, stream] = [`t-${id}`, `t-${id}-stream`].map((feed) => keepWatching(feed, signal));
  const query = new URLSearchParams();
  const cast = createBroadcastPart('broadcast', { event, stream, brand, signal, query });
  return {
    element: h('div', { class: 'brand-preview', role: 'img', 'aria-label': 'Preview' }, cast),
    show({ logo, ...fields }) {
      const documents = new Map(Object.entries({ brand: fields, logo: { url: logo } }));
      brand.restore({ boards: [], documents, timeMs: 0 });
    },
  };
}

/** @type {(change: (fields: Partial<Look>) => void) => {element: HTMLElement, show: (look: Look) => void}} */
function logoField(change) {
  const problem = h('p', { class: 'error-text', role: 'alert' });
  async function onchange() {
    const file = input.files?.[0];
    input.value = '';
    setText(problem, '');
    if (!file) return;
    await logoFrom(file).then(
      (logo) => change({ logo }),
      (error) => setText(problem, error.message),
    );
  }
  const input = h('input', { type: 'file', accept: 'image/*', hidden: true, onchange });
  const choose = button('Choose a logo', () => input.click(), 'small');
  const remove = button('Remove the logo', () => change({ logo: null }), 'quiet small');
  return {
    element: h('div', {}, h('div', { class: 'row' }, choose, remove, input), problem),
    show: ({ logo }) => void (remove.hidden = !logo),
  };
}

/** @type {(change: (fields: Partial<Look>) => void) => {element: HTMLElement, show: (look: Look) => void}} */
function colorFields(change) {
  const accent = h('input', { type: 'color', oninput: () => change({ accent: accent.value }) });
  const backdrop = h('input', {
    type: 'color',
    oninput: () => change({ backdrop: backdrop.value }),
  });
  const reset = button(
    'Usual colours',
    () => change({ accent: null, backdrop: null }),
    'quiet small',
  );
  const fields = [field('Accent', accent), field('Backdrop', backdrop), reset];
  return {
    element: h('div', { class: 'row brand-colors' }, fields),
    show(look) {
      accent.value = look.accent ?? USUAL_COLORS.accent;
      backdrop.value = look.backdrop ?? USUAL_COLORS.backdrop;
      reset.hidden = !look.accent && !look.backdrop;
    },
  };
}

/** A series makes its next event when this one starts, so that has the look of then.
 * @type {(admin: TournamentAdmin, look: Look) => Promise<void>} */
async function passOn({ event: { id, series } }, look) {
  const { next } = await adminApi.get(`api/series/${series?.id}`);
  if (next && next !== id) await adminApi.patch(apiPath(next, 'brand'), look);
}

/** @type {(admin: TournamentAdmin, look: Look, onChange: (look: Look) => void) => HTMLElement} */
function brandForm(admin, look, onChange) {
  let passesOn = Boolean(admin.event.series);
  const parts = [logoField(change), colorFields(change)];
  const casters = h('input', {
    value: look.casters.join(', '),
    placeholder: 'Up to four, with commas between',
    oninput: () => change({ casters: listOf(casters.value, /,/) }),
  });
  const lines = h(
    'textarea',
    {
      rows: 3,
      placeholder: 'Up to ten lines, of 120 letters each',
      oninput: () => change({ ticker: listOf(lines.value, /\n/) }),
    },
    look.ticker.join('\n'),
  );

  /** @param {Partial<Look>} fields */
  function change(fields) {
    Object.assign(look, fields);
    for (const part of parts) part.show(look);
    onChange(look);
  }

  async function save() {
    await adminApi.patch(admin.path('brand'), look);
    const { state, settings } = admin.event;
    const delayS = state === 'signup' ? 0 : settings.delay_s;
    toast(delayS ? `Saved. It is on air in ${delayS} s, after the delay.` : 'Saved, and on air.');
    if (!passesOn) return;
    await passOn(admin, look).catch((error) => {
      throw new Error(`The series’ next event keeps its look: ${error.message}`);
    });
  }

  change({});
  return form(
    save,
    parts.map(({ element }) => element),
    field('Names on air', casters),
    field('Ticker', lines),
    passesOn && checkbox('Also for the series’ next event', true, (on) => (passesOn = on)),
    submitButton('Put on air'),
  );
}

/** @type {(admin: TournamentAdmin, signal: AbortSignal) => HTMLElement} */
export function brandPanel(admin, signal) {
  const preview = createPreview(admin.event.id, signal);
  const slot = h('div');
  function load() {
    adminApi.get(admin.path('brand')).then(
      (look) => fill(slot, brandForm(admin, look, preview.show)),
      (error) =>
        fill(slot, h('p', { class: 'error-text' }, error.message), button('Try again', load)),
    );
  }
  load();
  const lead =
    'Nobody else sees a change until you put it on air. Colours are adjusted to stay readable.';
  return panel(
    'Look',
    h('p', { class: 'muted' }, lead),
    h('div', { class: 'brand-editor' }, preview.element, slot),
  );
}
