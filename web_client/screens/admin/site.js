/** The host's form for the site's name, texts and featured set. */
import { button, dialog, field, panel, toast } from '../../lib/components.js';
import { fill, h, setText } from '../../lib/dom.js';
import { adminApi } from '../../session/admin.js';
import { takeSite } from '../../session/site.js';
import { setList } from '../../widgets/picker/set_list.js';

/** @import { Site } from '../../session/site.js' */

/** @type {(id: string, onChange: (id: string) => void) => HTMLElement} */
function featuredSet(id, onChange) {
  const name = h('b', { class: 'clip' });
  const reset = button('Use the default', () => choose(''), 'quiet small');

  /** @param {string} chosen */
  async function show(chosen) {
    id = chosen;
    reset.hidden = !id;
    const path = `api/sets/${encodeURIComponent(id)}`;
    const set = id && (await adminApi.get(path).catch(() => ({ name: `${id} (not loaded)` })));
    if (id === chosen) setText(name, set ? set.name || id : 'None chosen');
  }

  /** @param {string} chosen */
  function choose(chosen) {
    onChange(chosen);
    void show(chosen);
  }

  function ask() {
    const sets = setList({
      chosen: () => id,
      onChoose(chosen) {
        choose(chosen.id);
        opened.close();
      },
    });
    const opened = dialog('Feature a set', sets.element);
  }

  void show(id);
  return h(
    'div',
    { class: 'field', role: 'group', 'aria-label': 'Featured set' },
    h('span', { class: 'label' }, 'Featured set, which the front page’s Play starts'),
    h('div', { class: 'row' }, name, button('Choose a set', ask, 'small'), reset),
  );
}

/** @param {Site} saved */
function siteForm(saved) {
  /** @type {Partial<Site>} Only these are sent, so a second tab's other changes stay. */
  let changes = {};
  const problem = h('p', { class: 'error-text', role: 'alert' });

  /** @type {(key: keyof Site, label: string, control: HTMLInputElement | HTMLTextAreaElement) => HTMLElement} */
  function text(key, label, control) {
    control.value = saved[key];
    control.addEventListener('input', () => (changes[key] = control.value));
    return field(label, control);
  }

  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    setText(problem, '');
    const sent = changes;
    changes = {};
    try {
      if (Object.keys(sent).length > 0) takeSite(await adminApi.patch('api/admin/site', sent));
      toast('Saved');
    } catch (error) {
      changes = { ...sent, ...changes };
      setText(problem, `Not saved: ${/** @type {Error} */ (error).message}`);
    }
  }

  return h(
    'form',
    { class: 'stack', onsubmit },
    text('name', 'Name, in the header and the tab', h('input', { placeholder: 'cavecast' })),
    text('welcome', 'Welcome, on the front page', h('textarea', { rows: 3 })),
    text('rules', 'Rules', h('textarea', { rows: 6 })),
    text('contact', 'Contact', h('textarea', { rows: 2 })),
    h(
      'p',
      { class: 'muted' },
      'Plain text. On the About page, web and e-mail addresses become links.',
    ),
    featuredSet(saved.featured, (id) => (changes.featured = id)),
    problem,
    h(
      'div',
      { class: 'row' },
      h('button', { class: 'button primary' }, 'Save'),
      button('See the About page', '#/about', 'quiet'),
    ),
  );
}

/** @returns {import('./list.js').Part} It is read once, so that nothing typed is overwritten. */
export function sitePanel() {
  const holder = h('div');
  async function refresh() {
    if (holder.firstChild) return;
    const saved = await adminApi.get('api/site');
    if (!holder.firstChild) fill(holder, siteForm(saved));
  }
  return { element: panel('This site', holder), refresh };
}
