/** The links for OBS, for another site and for casters, and the event's look. */
import { button, dialog, field, iconButton, panel, segmented } from '../../lib/components.js';
import { fill, h, renderer } from '../../lib/dom.js';
import { icon } from '../../lib/icons.js';
import { limitLetters } from '../../lib/letters.js';
import { MAX_NAME_LENGTH } from '../../session/identity.js';
import { downloadLauncher } from '../../widgets/broadcast/launcher.js';
import { casterLink, embedCode, streamLinks } from '../../widgets/broadcast/links.js';
import { copyBox } from '../../widgets/share.js';
import { confirm, form, submitButton } from '../../lib/forms.js';
import { brandPanel } from './brand_panel.js';

/** @import { TournamentAdmin, Tab } from './tournament_admin.js' */

/** @type {[string, string][]} */
const SOUNDS = [
  ['', 'Silent'],
  ['all', 'Game and music'],
  ['game', 'Game'],
  ['music', 'Music'],
];

/** @type {(id: string, sound: string) => HTMLElement[]} */
const linkBoxes = (id, sound) =>
  streamLinks(id, sound).map((link) => {
    const box = copyBox(link.label, link.url);
    const save = () => downloadLauncher(link);
    const label = { 'aria-label': `Local file: ${link.label}` };
    box.append(button([icon('download'), 'Local file'], save, 'small', label));
    return box;
  });

/** @param {string} id */
function overlaysPanel(id) {
  const boxes = h('div', { class: 'stack' }, linkBoxes(id, ''));
  const sound = segmented('Sound of the broadcast', SOUNDS, '', (chosen) =>
    fill(boxes, linkBoxes(id, chosen)),
  );
  const lead =
    'Add Broadcast to OBS as a browser source: it follows the whole event. The local file shows the same, and also waits for a server that is not up yet. None of these holds a secret.';
  return panel(
    'Overlays',
    h('p', { class: 'muted' }, lead),
    sound,
    boxes,
    copyBox('Embed code', embedCode(id), 'Code'),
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

/** @type {(admin: TournamentAdmin, signal: AbortSignal) => Tab} */
export function streamTab(admin, signal) {
  const list = h('ul', { class: 'stack tight event-slot' });
  const draw = renderer(list, () => admin.event.casters.map((caster) => casterRow(admin, caster)));
  const lead = 'A caster sees the games without the delay, and can take over from the director.';
  const casters = panel('Casters', h('p', { class: 'muted' }, lead), list, casterForm(admin));
  const links = h(
    'div',
    { class: 'event-columns organise-stream' },
    overlaysPanel(admin.event.id),
    casters,
  );
  return {
    element: h('div', { class: 'stack' }, links, brandPanel(admin, signal)),
    update: () => draw(admin.event.casters),
  };
}
