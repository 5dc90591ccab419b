/** Entering a pasted list of names, and handing out their seat links. */
import { button, dialog, field, panel } from '../../lib/components.js';
import { fill, h, renderer } from '../../lib/dom.js';
import { plural } from '../../lib/format.js';
import { icon } from '../../lib/icons.js';
import { seatLink } from '../../session/tournament/seat.js';
import { takesEntries } from '../../session/tournament/state.js';
import { download, secretShareBox } from '../../widgets/share.js';
import { confirm, form, submitButton } from '../../lib/forms.js';
import { reviewList } from './pasted_list.js';

/** @import { Entrant } from '../../session/tournament/state.js' */
/** @import { TournamentAdmin } from './tournament_admin.js' */

/** @type {Map<string, string>} The server keeps only hashes, so these last until a reload. */
const links = new Map();

/** @type {(admin: TournamentAdmin, entrant: number) => string | undefined} */
const linkOf = ({ event }, entrant) => links.get(`${event.id} ${entrant}`);

/** @type {(admin: TournamentAdmin, entrant: number, token: string) => void} */
function keepLink({ event }, entrant, token) {
  links.set(`${event.id} ${entrant}`, seatLink(event.id, token));
}

/** @type {(admin: TournamentAdmin, entrant: Entrant) => void} */
function askForNewLink(admin, entrant) {
  const { id, name } = entrant;
  const replace = async () => {
    keepLink(admin, id, (await admin.act('link', { entrant: id })).token);
    await showSeatLink(admin, entrant);
  };
  const text = `${name} will need it to play: their old link, or the browser they signed up in, stops working and says so.`;
  confirm('Make a new seat link?', 'Make a new link', replace, h('p', {}, text));
}

/** @type {(admin: TournamentAdmin, entrant: Entrant) => Promise<void>} */
export async function showSeatLink(admin, entrant) {
  const link = linkOf(admin, entrant.id);
  if (!link) return askForNewLink(admin, entrant);
  const replace = () => (opened.close(), askForNewLink(admin, entrant));
  const opened = dialog(
    'Seat link',
    h('p', {}, `Whoever opens it plays as ${entrant.name}, so send it to nobody else.`),
    await secretShareBox(`Seat link for ${entrant.name}`, link),
    button('Replace this link', replace),
  );
}

/** @param {TournamentAdmin} admin */
const linksAsText = (admin) =>
  admin.event.entrants
    .filter(({ id }) => linkOf(admin, id))
    .map(({ id, name }) => `${name}\t${linkOf(admin, id)}\n`)
    .join('');

/** @type {(admin: TournamentAdmin, text: string) => import('../../lib/dom.js').Child} */
function linkList(admin, text) {
  const save = () => download(`${admin.event.id}-seat-links.txt`, new Blob([text]));
  return [
    field('Seat links', h('textarea', { readonly: true, rows: 5, wrap: 'off' }, text)),
    h('p', { class: 'muted' }, 'Send each player their own. Save them now: a reload forgets them.'),
    button([icon('download'), 'Save seat links'], save),
  ];
}

/** @param {TournamentAdmin} admin */
export function pastePanel(admin) {
  const names = h('textarea', { rows: 5, required: true, placeholder: 'Ada\nGrace\nAlan' });
  const report = h('div', { class: 'event-slot', role: 'status' });
  const handOut = h('div', { class: 'stack tight event-slot' });
  const showLinks = renderer(
    handOut,
    (/** @type {string} */ text) => text && linkList(admin, text),
  );
  /** @param {{entrant: number, token?: string}[]} added */
  function onEntered(added) {
    for (const { entrant, token } of added) if (token) keepLink(admin, entrant, token);
    names.value = '';
    fill(report, h('p', {}, `${plural(added.length, 'player')} added.`));
    update();
  }
  const enter = () => reviewList(admin, names.value, onEntered);
  const label = 'Names, one a line, or cells from a spreadsheet';
  const pasting = form(enter, field(label, names), submitButton('Add players', ''));
  const element = panel('Enter a list', pasting, report, handOut);
  function update() {
    const text = linksAsText(admin);
    showLinks(text);
    pasting.hidden = !takesEntries(admin.event);
    element.hidden = pasting.hidden && !text;
  }
  return { element, update };
}
