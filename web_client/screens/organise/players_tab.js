/** The field: inviting, checking in, seeding and disqualifying. */
import { badge, button, iconButton, panel, showError } from '../../lib/components.js';
import { h, renderer } from '../../lib/dom.js';
import { icon } from '../../lib/icons.js';
import { isQualifying } from '../../session/tournament/state.js';
import { shareBox } from '../../widgets/share.js';
import { publicLink } from '../../widgets/tournament/parts.js';
import { confirm, numberInput } from '../../lib/forms.js';
import { invitePanel } from './invite.js';
import { askForRuling } from './rulings.js';
import { pastePanel, showSeatLink } from './seat_links.js';
import { showTries } from './window.js';

/** @import { Entrant } from '../../session/tournament/state.js' */
/** @import { TournamentAdmin, Tab } from './tournament_admin.js' */

/**
 * Its key is its own, so that a redrawn list leaves the focus on the same player.
 * @type {(name: import('../../lib/icons.js').IconName, label: string, action: () => unknown) => HTMLElement}
 */
function rowButton(name, label, action) {
  const element = iconButton(name, label, action);
  element.dataset.key = label;
  return element;
}

/** @type {(admin: TournamentAdmin, entrant: Entrant) => HTMLElement} Typing a seed moves the player there. */
function seedInput(admin, { id, name, seed }) {
  const input = numberInput(seed, 1, admin.event.entrants.length);
  input.setAttribute('aria-label', `Seed of ${name}`);
  input.dataset.key = `seed ${id}`;
  input.addEventListener('change', () => {
    if (!input.reportValidity()) return;
    input.defaultValue = input.value;
    const order = admin.event.entrants.map((entrant) => entrant.id).filter((other) => other !== id);
    order.splice(input.valueAsNumber - 1, 0, id);
    admin.act('seeding', { by: 'hand', order }).catch(showError);
  });
  return input;
}

/** @type {(admin: TournamentAdmin, entrant: Entrant) => HTMLElement} */
function checkInButton(admin, { id, name, checked_in: here }) {
  const toggle = () => admin.act('check-in', { entrant: id, checked_in: !here });
  return button(here ? [icon('check'), 'Here'] : 'Check in', toggle, 'small organise-here', {
    'aria-pressed': String(here),
    title: name,
    'data-key': `here ${id}`,
  });
}

/** @type {(admin: TournamentAdmin, entrant: Entrant) => HTMLElement} */
function removeButton(admin, { id, name }) {
  const remove = () => admin.act('remove', { entrant: id });
  return rowButton('close', `Remove ${name}`, () => confirm(`Remove ${name}?`, 'Remove', remove));
}

/** @type {(admin: TournamentAdmin, entrant: Entrant) => HTMLElement} */
function disqualifyButton(admin, { id, name, disqualified }) {
  const [action, label, effect] = disqualified
    ? ['reinstate', 'Reinstate', 'The matches lost by disqualification are reopened.']
    : ['disqualify', 'Disqualify', 'They lose every unfinished match and rank last.'];
  const ask = () => askForRuling(admin, `${label} ${name}`, effect, action, { entrant: id });
  return button(label, ask, disqualified ? 'small' : 'small danger', {
    'aria-label': `${label} ${name}`,
    'data-key': `rule ${id}`,
  });
}

/** @type {(admin: TournamentAdmin, entrant: Entrant) => HTMLElement} */
function entrantRow(admin, entrant) {
  const { state, settings } = admin.event;
  const { name, bot, seed } = entrant;
  const open = state === 'signup';
  const hasLink =
    admin.organises && (!bot || bot === 'remote') && !admin.event.claimed.includes(entrant.id);
  return h(
    'li',
    { class: 'organise-row' },
    open && admin.organises
      ? seedInput(admin, entrant)
      : h('span', { class: 'muted organise-seed' }, seed),
    h('b', {}, name),
    bot && badge('Bot'),
    open && settings.check_in && !bot && checkInButton(admin, entrant),
    hasLink && rowButton('link', `Seat link for ${name}`, () => showSeatLink(admin, entrant)),
    isQualifying(admin.event) &&
      button('Tries', () => showTries(admin, entrant), 'small', {
        'aria-label': `Tries of ${name}`,
        'data-key': `tries ${entrant.id}`,
      }),
    open ? admin.organises && removeButton(admin, entrant) : disqualifyButton(admin, entrant),
  );
}

/** @param {TournamentAdmin} admin */
function seedingTools(admin) {
  const bots = admin.event.entrants.filter(({ bot }) => bot);
  const removeBots = async () => {
    for (const { id } of bots) await admin.act('remove', { entrant: id });
  };
  /** @type {(label: string, by: string) => HTMLElement} */
  const seed = (label, by) =>
    button(label, () => admin.act('seeding', { by }), 'small', { 'data-key': by });
  return h(
    'div',
    { class: 'row tight' },
    seed('Seed by rating', 'rating'),
    seed('Seed at random', 'random'),
    bots.length > 0 && button('Remove the bots', removeBots, 'small'),
    h('span', { class: 'muted' }, 'or type a seed'),
  );
}

/** @param {TournamentAdmin} admin */
function fieldPanel(admin) {
  const { entrants, state, settings } = admin.event;
  if (entrants.length === 0) {
    const hint = ' Share the sign-up link, paste a list of names, or rehearse with bots.';
    return panel('Players', h('p', { class: 'muted' }, 'Nobody yet.', admin.organises && hint));
  }
  const here = entrants.filter((entrant) => entrant.checked_in).length;
  const checking = state === 'signup' && settings.check_in;
  return panel(
    checking ? `Players: ${here} of ${entrants.length} here` : 'Players',
    state === 'signup' && admin.organises && seedingTools(admin),
    h(
      'ol',
      { class: 'stack tight' },
      entrants.map((entrant) => entrantRow(admin, entrant)),
    ),
  );
}

/** @type {(admin: TournamentAdmin) => Tab} */
export function playersTab(admin) {
  const list = h('div');
  const showList = renderer(list, () => fieldPanel(admin));
  const entering = admin.organises ? [invitePanel(admin), pastePanel(admin)] : [];
  const invite = panel('Invite', shareBox('Tournament link', publicLink(admin.event.id)));
  const side = h(
    'div',
    { class: 'stack' },
    invite,
    entering.map(({ element }) => element),
  );
  return {
    element: h('div', { class: 'event-columns' }, list, side),
    update() {
      const { entrants, state, settings } = admin.event;
      // A sign-up must not wipe out a seed that is being typed.
      const typing = list.querySelector('input:focus');
      const edited = typing instanceof HTMLInputElement && typing.value !== typing.defaultValue;
      if (!edited) showList([entrants, state, settings.check_in, isQualifying(admin.event)]);
      for (const part of entering) part.update();
    },
  };
}
