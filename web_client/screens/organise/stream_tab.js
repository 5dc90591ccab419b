/** The links for OBS, for another site, and for casters. */
import { button, dialog, field, iconButton, panel } from '../../ui/components.js';
import { h, renderer } from '../../ui/dom.js';
import { icon } from '../../ui/icons.js';
import { MAX_NAME_LENGTH } from '../../net/identity.js';
import { copyBox } from '../../ui/share.js';
import { downloadLauncher } from '../overlay/launcher.js';
import { casterLink, embedCode, streamLinks } from '../overlay/links.js';
import { confirm, form, submitButton } from './forms.js';

/** @import { Desk, Tab } from './desk.js' */

/** @param {string} id */
function overlaysPanel(id) {
  const boxes = streamLinks(id).map((link) => {
    const box = copyBox(link.label, link.url);
    const save = () => downloadLauncher(link);
    const label = { 'aria-label': `Local file: ${link.label}` };
    box.append(button([icon('download'), 'Local file'], save, 'small', label));
    return box;
  });
  const lead =
    'Add Broadcast to OBS as a browser source: it follows the whole event. The local file shows the same, and also waits for a server that is not up yet. None of these holds a secret.';
  return panel(
    'Overlays',
    h('p', { class: 'muted' }, lead),
    boxes,
    copyBox('Embed code', embedCode(id)),
  );
}

/** @param {Desk} desk */
function casterForm(desk) {
  const name = h('input', { required: true, maxlength: MAX_NAME_LENGTH });
  async function add() {
    const { token } = await desk.act('casters', { name: name.value });
    dialog(
      `Link for ${name.value}`,
      h('p', {}, 'It is shown only now. It sees past the delay, so keep it off the stream.'),
      copyBox('Caster link', casterLink(desk.event.id, token)),
    );
    name.value = '';
  }
  return form(add, field('Caster’s name', name), submitButton('Add caster', ''));
}

/** @type {(desk: Desk, caster: {id: number, name: string}) => HTMLElement} */
function casterRow(desk, { id, name }) {
  const remove = () => desk.act('casters/remove', { caster: id });
  return h(
    'li',
    { class: 'organise-row' },
    h('b', { class: 'clip' }, name),
    iconButton('close', `Remove ${name}`, () => confirm(`Remove ${name}?`, 'Remove', remove)),
  );
}

/** @type {(desk: Desk) => Tab} */
export function streamTab(desk) {
  const list = h('ul', { class: 'stack tight event-slot' });
  const draw = renderer(list, () => desk.event.casters.map((caster) => casterRow(desk, caster)));
  const lead = 'A caster sees the games without the delay, and can take over from the director.';
  const casters = panel('Casters', h('p', { class: 'muted' }, lead), list, casterForm(desk));
  return {
    element: h(
      'div',
      { class: 'event-columns organise-stream' },
      overlaysPanel(desk.event.id),
      casters,
    ),
    update: () => draw(desk.event.casters),
  };
}
