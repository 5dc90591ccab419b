/** The links for OBS, for another site, and for casters. */
import { button, dialog, field, iconButton, panel } from '../../lib/components.js';
import { h, renderer } from '../../lib/dom.js';
import { icon } from '../../lib/icons.js';
import { limitLetters } from '../../lib/letters.js';
import { MAX_NAME_LENGTH } from '../../session/identity.js';
import { downloadLauncher } from '../../widgets/broadcast/launcher.js';
import { casterLink, embedCode, streamLinks } from '../../widgets/broadcast/links.js';
import { copyBox } from '../../widgets/share.js';
import { confirm, form, submitButton } from '../../lib/forms.js';

/** @import { TournamentAdmin, Tab } from './tournament_admin.js' */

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

/** @param {TournamentAdmin} admin */
function casterForm(admin) {
  const name = limitLetters(h('input', { required: true }), MAX_NAME_LENGTH);
  async function add() {
    const { token } = await admin.act('casters', { name: name.value });
    dialog(
      `Link for ${name.value}`,
      h('p', {}, 'It is shown only now. It sees past the delay, so keep it off the stream.'),
      copyBox('Caster link', casterLink(admin.event.id, token)),
    );
    name.value = '';
  }
  return form(add, field('Caster’s name', name), submitButton('Add caster', ''));
}

/** @type {(admin: TournamentAdmin, caster: {id: number, name: string}) => HTMLElement} */
function casterRow(admin, { id, name }) {
  const remove = () => admin.act('casters/remove', { caster: id });
  return h(
    'li',
    { class: 'organise-row' },
    h('b', { class: 'clip', dir: 'auto' }, name),
    iconButton('close', `Remove ${name}`, () => confirm(`Remove ${name}?`, 'Remove', remove)),
  );
}

/** @type {(admin: TournamentAdmin) => Tab} */
export function streamTab(admin) {
  const list = h('ul', { class: 'stack tight event-slot' });
  const draw = renderer(list, () => admin.event.casters.map((caster) => casterRow(admin, caster)));
  const lead = 'A caster sees the games without the delay, and can take over from the director.';
  const casters = panel('Casters', h('p', { class: 'muted' }, lead), list, casterForm(admin));
  return {
    element: h(
      'div',
      { class: 'event-columns organise-stream' },
      overlaysPanel(admin.event.id),
      casters,
    ),
    update: () => draw(admin.event.casters),
  };
}
