/** Getting play under way: the start, or a rehearsal. */
import { button, checkbox, field } from '../../lib/components.js';
import { h } from '../../lib/dom.js';
import { listNames, plural } from '../../lib/format.js';
import { firstLetters } from '../../lib/letters.js';
import { adminApi, hasRole } from '../../session/admin.js';
import { navigate, route } from '../../session/router.js';
import { apiPath } from '../../session/tournament/state.js';
import { confirm, numberInput } from '../../lib/forms.js';

/** @import { Settings } from '../../session/tournament/state.js' */
/** @import { TournamentAdmin } from './tournament_admin.js' */

const MAX_ENTRANTS = 512;
const MAX_DUELLISTS = 128;
const MAX_NAME_LENGTH = 60;
const REHEARSAL_WINDOW_S = 60;

/** @param {TournamentAdmin} admin The start fixes most settings, so edits must not be left behind. */
export function askToStart(admin) {
  const edited = admin.settingsForm;
  if (!edited?.isEdited()) return confirmStart(admin);
  const text = 'You have changed the settings without saving them. Most are fixed by the start.';
  const saveFirst = () => edited.save().then(() => confirmStart(admin));
  const discard = () => (asking.close(), confirmStart(admin));
  const asking = confirm(
    'Save your settings first?',
    'Save and go on',
    saveFirst,
    h('p', {}, text),
    button('Go on without them', discard),
  );
}

/** @param {TournamentAdmin} admin */
function confirmStart(admin) {
  const { entrants, settings } = admin.event;
  if (settings.qualifier_s > 0) {
    const text =
      'Players can set their times at once, and may still enter. The rest runs by itself.';
    return void confirm(
      'Open the window?',
      'Start now',
      () => admin.act('start'),
      h('p', {}, text),
    );
  }
  const absent = entrants.filter((entrant) => settings.check_in && !entrant.checked_in);
  const count = entrants.length - absent.length;
  if (count < 2) throw new Error(`Two players must ${absent.length ? 'check in' : 'enter'} first.`);
  const start = () => admin.act('start');
  confirm(
    `Start with ${plural(count, 'player')}?`,
    'Start now',
    start,
    h('p', {}, 'Sign-up closes, the seeds are fixed, and the first players are called at once.'),
    settings.format === 'swiss' &&
      settings.rounds >= count &&
      h(
        'p',
        { class: 'error-text' },
        `${count} players can play only ${count - 1} of the ${settings.rounds} rounds that you chose.`,
      ),
    absent.length > 0 &&
      h(
        'p',
        { class: 'error-text' },
        `Not checked in, and so left out: ${listNames(absent.map(({ name }) => name))}.`,
      ),
  );
}

/** @type {(settings: Settings, players: number) => Promise<void>} */
async function rehearseOnCopy(settings, players) {
  const name = firstLetters(`Rehearsal: ${settings.name}`, MAX_NAME_LENGTH);
  const brief = { qualifier_s: Math.min(settings.qualifier_s, REHEARSAL_WINDOW_S), air_after_s: 0 };
  const { id } = await adminApi.post('api/tournaments', {
    ...settings,
    ...brief,
    name,
    starts_at: null,
    sign_up: false,
  });
  await adminApi.post(apiPath(id, 'bots'), { players });
  await adminApi.post(apiPath(id, 'start'));
  navigate(route(['organise', id]));
}

/** @param {TournamentAdmin} admin */
export function offerRehearsal(admin) {
  const most = ['cup', 'premiere'].includes(admin.event.settings.format)
    ? MAX_ENTRANTS
    : MAX_DUELLISTS;
  const size = numberInput(Math.max(8, admin.event.entrant_count), 2, most);
  let onCopy = false;
  const proceed = () =>
    onCopy
      ? rehearseOnCopy(admin.event.settings, size.valueAsNumber)
      : admin.act('bots', { players: size.valueAsNumber });
  confirm(
    'Rehearse',
    'Fill with bots',
    proceed,
    h('p', {}, 'Bots take the free places, so that you can try the evening and the stream alone.'),
    field('Players in all', size),
    hasRole('organiser') &&
      checkbox('Start a copy, and leave this one as it is', onCopy, (on) => (onCopy = on)),
  );
}
