/** Entering a pasted list of names, and handing out their seat links. */
import { seatLink } from '../../tournament/seat.js';
import { button, dialog, field, panel } from '../../ui/components.js';
import { fill, h, renderer } from '../../ui/dom.js';
import { plural } from '../../ui/format.js';
import { icon } from '../../ui/icons.js';
import { download, secretShareBox } from '../../ui/share.js';
import { confirm, form, submitButton } from './forms.js';

/** @import { Entrant } from '../../tournament/state.js' */
/** @import { Desk } from './desk.js' */

/** @type {Map<string, string>} The server keeps only hashes, so these last until a reload. */
const links = new Map();

/** @type {(desk: Desk, entrant: number) => string | undefined} */
const linkOf = ({ event }, entrant) => links.get(`${event.id} ${entrant}`);

/** @type {(desk: Desk, entrant: number, token: string) => void} */
function keepLink({ event }, entrant, token) {
  links.set(`${event.id} ${entrant}`, seatLink(event.id, token));
}

/** @type {(desk: Desk, entrant: Entrant) => Promise<void>} */
export async function showSeatLink(desk, entrant) {
  const { id, name } = entrant;
  const link = linkOf(desk, id);
  if (link) {
    const note = h('p', {}, `Whoever opens it plays as ${name}, so send it to nobody else.`);
    return void dialog('Seat link', note, await secretShareBox(`Seat link for ${name}`, link));
  }
  const replace = async () => {
    keepLink(desk, id, (await desk.act('link', { entrant: id })).token);
    await showSeatLink(desk, entrant);
  };
  const text = `${name} will need it to play: their old link, or the browser they signed up in, stops working.`;
  confirm('Make a new seat link?', 'Make a new link', replace, h('p', {}, text));
}

/** @param {Desk} desk */
const linksAsText = (desk) =>
  desk.event.entrants
    .filter(({ id }) => linkOf(desk, id))
    .map(({ id, name }) => `${name}\t${linkOf(desk, id)}\n`)
    .join('');

/** @type {(desk: Desk, text: string) => import('../../ui/dom.js').Child} */
function linkList(desk, text) {
  const save = () => download(`${desk.event.id}-seat-links.txt`, new Blob([text]));
  return [
    field('Seat links', h('textarea', { readonly: true, rows: 5, wrap: 'off' }, text)),
    h('p', { class: 'muted' }, 'Send each player their own. Save them now: a reload forgets them.'),
    button([icon('download'), 'Save seat links'], save),
  ];
}

/** @param {Desk} desk */
export function pastePanel(desk) {
  const names = h('textarea', { rows: 5, required: true, placeholder: 'Ada\nGrace\nAlan' });
  const report = h('div', { class: 'event-slot', role: 'status' });
  const handOut = h('div', { class: 'stack tight event-slot' });
  const showLinks = renderer(handOut, (/** @type {string} */ text) => text && linkList(desk, text));
  async function enter() {
    /** @type {{added: {entrant: number, token: string}[], skipped: {line: number, text: string, why: string}[]}} */
    const { added, skipped } = await desk.act('entrants', { names: names.value });
    for (const { entrant, token } of added) keepLink(desk, entrant, token);
    names.value = '';
    fill(
      report,
      h('p', {}, `${plural(added.length, 'player')} added.`),
      skipped.map(({ line, text, why }) =>
        h('p', { class: 'muted' }, `Skipped line ${line}, “${text}”: ${why}.`),
      ),
    );
    update();
  }
  const label = 'Names, one a line, or cells from a spreadsheet';
  const pasting = form(enter, field(label, names), submitButton('Add players', ''));
  const element = panel('Enter a list', pasting, report, handOut);
  function update() {
    const text = linksAsText(desk);
    showLinks(text);
    pasting.hidden = desk.event.state !== 'signup';
    element.hidden = pasting.hidden && !text;
  }
  return { element, update };
}
