/** The field: inviting, checking in, seeding and disqualifying. */
import { publicLink } from '../../tournament/parts.js';
import { badge, button, iconButton, panel, showError } from '../../ui/components.js';
import { h, renderer } from '../../ui/dom.js';
import { icon } from '../../ui/icons.js';
import { shareBox } from '../../ui/share.js';
import { confirm, numberInput } from './forms.js';
import { askForRuling } from './rulings.js';
import { pastePanel, showSeatLink } from './seat_links.js';

/** @import { Entrant } from '../../tournament/state.js' */
/** @import { Desk, Tab } from './desk.js' */

/**
 * Its key is its own, so that a redrawn list leaves the focus on the same player.
 * @type {(name: import('../../ui/icons.js').IconName, label: string, action: () => unknown) => HTMLElement}
 */
function rowButton(name, label, action) {
  const element = iconButton(name, label, action);
  element.dataset.key = label;
  return element;
}

/** @type {(desk: Desk, entrant: Entrant) => HTMLElement} Typing a seed moves the player there. */
function seedInput(desk, { id, name, seed }) {
  const input = numberInput(seed, 1, desk.event.entrants.length);
  input.setAttribute('aria-label', `Seed of ${name}`);
  input.dataset.key = `seed ${id}`;
  input.addEventListener('change', () => {
    if (!input.reportValidity()) return;
    input.defaultValue = input.value;
    const order = desk.event.entrants.map((entrant) => entrant.id).filter((other) => other !== id);
    order.splice(input.valueAsNumber - 1, 0, id);
    desk.act('seeding', { by: 'hand', order }).catch(showError);
  });
  return input;
}

/** @type {(desk: Desk, entrant: Entrant) => HTMLElement} */
function checkInButton(desk, { id, name, checked_in: here }) {
  const toggle = () => desk.act('check-in', { entrant: id, checked_in: !here });
  return button(here ? [icon('check'), 'Here'] : 'Check in', toggle, 'small organise-here', {
    'aria-pressed': String(here),
    title: name,
    'data-key': `here ${id}`,
  });
}

/** @type {(desk: Desk, entrant: Entrant) => HTMLElement} */
function removeButton(desk, { id, name }) {
  const remove = () => desk.act('remove', { entrant: id });
  return rowButton('close', `Remove ${name}`, () => confirm(`Remove ${name}?`, 'Remove', remove));
}

/** @type {(desk: Desk, entrant: Entrant) => HTMLElement} */
function disqualifyButton(desk, { id, name, disqualified }) {
  const [action, label, effect] = disqualified
    ? ['reinstate', 'Reinstate', 'The matches lost by disqualification are reopened.']
    : ['disqualify', 'Disqualify', 'They lose every unfinished match and rank last.'];
  const ask = () => askForRuling(desk, `${label} ${name}`, effect, action, { entrant: id });
  return button(label, ask, disqualified ? 'small' : 'small danger', {
    'aria-label': `${label} ${name}`,
    'data-key': `rule ${id}`,
  });
}

/** @type {(desk: Desk, entrant: Entrant) => HTMLElement} */
function entrantRow(desk, entrant) {
  const { state, settings } = desk.event;
  const { name, bot, seed } = entrant;
  const open = state === 'signup';
  const hasLink = !bot || bot === 'remote';
  return h(
    'li',
    { class: 'organise-row' },
    open ? seedInput(desk, entrant) : h('span', { class: 'muted organise-seed' }, seed),
    h('b', {}, name),
    bot && badge('Bot'),
    open && settings.check_in && !bot && checkInButton(desk, entrant),
    hasLink && rowButton('link', `Seat link for ${name}`, () => showSeatLink(desk, entrant)),
    open ? removeButton(desk, entrant) : disqualifyButton(desk, entrant),
  );
}

/** @param {Desk} desk */
function seedingTools(desk) {
  const bots = desk.event.entrants.filter(({ bot }) => bot);
  const removeBots = async () => {
    for (const { id } of bots) await desk.act('remove', { entrant: id });
  };
  /** @type {(label: string, by: string) => HTMLElement} */
  const seed = (label, by) =>
    button(label, () => desk.act('seeding', { by }), 'small', { 'data-key': by });
  return h(
    'div',
    { class: 'row tight' },
    seed('Seed by rating', 'rating'),
    seed('Seed at random', 'random'),
    bots.length > 0 && button('Remove the bots', removeBots, 'small'),
    h('span', { class: 'muted' }, 'or type a seed'),
  );
}

/** @param {Desk} desk */
function fieldPanel(desk) {
  const { entrants, state, settings } = desk.event;
  if (entrants.length === 0) {
    const hint =
      'Nobody yet. Share the sign-up link, paste a list of names, or rehearse with bots.';
    return panel('Players', h('p', { class: 'muted' }, hint));
  }
  const here = entrants.filter((entrant) => entrant.checked_in).length;
  const checking = state === 'signup' && settings.check_in;
  return panel(
    checking ? `Players: ${here} of ${entrants.length} here` : 'Players',
    state === 'signup' && seedingTools(desk),
    h(
      'ol',
      { class: 'stack tight' },
      entrants.map((entrant) => entrantRow(desk, entrant)),
    ),
  );
}

/** @type {(desk: Desk) => Tab} */
export function playersTab(desk) {
  const list = h('div');
  const showList = renderer(list, () => fieldPanel(desk));
  const paste = pastePanel(desk);
  const invite = panel('Invite', shareBox('Tournament link', publicLink(desk.event.id)));
  const side = h('div', { class: 'stack' }, invite, paste.element);
  return {
    element: h('div', { class: 'event-columns' }, list, side),
    update() {
      const { entrants, state, settings } = desk.event;
      // A sign-up must not wipe out a seed that is being typed.
      const typing = list.querySelector('input:focus');
      const edited = typing instanceof HTMLInputElement && typing.value !== typing.defaultValue;
      if (!edited) showList([entrants, state, settings.check_in]);
      paste.update();
    },
  };
}
