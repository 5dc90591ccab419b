/** The settings of a new tournament, or of one that exists. */
import { LEVELS, checkbox, field } from '../../lib/components.js';
import { h } from '../../lib/dom.js';
import { limitLetters } from '../../lib/letters.js';
import { FORMATS, MODES } from '../../session/tournament/words.js';
import { createPool } from './cave_pool.js';
import { CUP_DEFAULTS, createCupFields } from './cup_fields.js';
import { form, numberInput, select, submitButton } from '../../lib/forms.js';
import { STAGE_DEFAULTS, createStageFields } from './stage_fields.js';
import { createRepeatFields, createStartField } from './timetable_fields.js';

/** @import { Settings } from '../../session/tournament/state.js' */

const STANDARD_POOLS = {
  race: [{ set: 'races', name: 'All race caves' }],
  versus: [{ set: 'arenas', name: 'All arenas' }],
  premiere: [{ set: 'fresh', name: 'A fresh cave' }],
};

/** @type {Settings} */
export const DEFAULTS = {
  ...STAGE_DEFAULTS,
  ...CUP_DEFAULTS,
  name: '',
  description: '',
  starts_at: null,
  check_in_s: 0,
  min_players: 2,
  late_entry: false,
  format: 'single',
  best_of: 1,
  rounds: 0,
  mode: 'race',
  level: 1,
  caves: STANDARD_POOLS.race,
  delay_s: 0,
  sign_up: true,
  check_in: false,
  claimed_only: false,
  no_show_s: 120,
  countdown_s: 3,
  rest_s: 8,
  sign_ups_per_address: 64,
};

/** @param {Settings} start */
const createControls = (start) => ({
  name: limitLetters(
    h('input', { value: start.name, required: true, placeholder: 'Friday Cup' }),
    60,
  ),
  description: limitLetters(h('textarea', { rows: 2 }, start.description), 2000),
  min_players: numberInput(start.min_players, 2, 512),
  format: select(FORMATS, start.format),
  mode: select(MODES, start.mode),
  best_of: numberInput(start.best_of, 1, 9),
  rounds: numberInput(start.rounds, 0, 15),
  level: select(Object.fromEntries(LEVELS.map((level) => [level, level])), start.level),
  delay_s: numberInput(start.delay_s, 0, 300),
  no_show_s: numberInput(start.no_show_s, 1, 3600),
  countdown_s: numberInput(start.countdown_s, 0, 30),
  rest_s: numberInput(start.rest_s, 0, 600),
  sign_ups_per_address: numberInput(start.sign_ups_per_address, 1, 512),
});

const TEXT_FIELDS = ['name', 'description', 'format', 'mode'];
const FIXED_AT_START = ['format', 'mode', 'best_of', 'rounds', 'level', 'delay_s'];

/** @type {(legend: string, ...children: import('../../lib/dom.js').Child[]) => HTMLElement} */
const group = (legend, ...children) =>
  h('fieldset', { class: 'stack' }, h('legend', {}, legend), children);

/**
 * @param {Settings} start
 * @param {object} options
 * @param {string} options.label Of the button.
 * @param {boolean} [options.started] Locks what can no longer change.
 * @param {AbortSignal} options.signal
 * @param {boolean} [options.repeats] Offers to make a series of it.
 * @param {import('../../session/tournament/series.js').Listed} [options.series] The one being changed.
 * @param {import('../../session/tournament/series.js').Rules | null} [options.rules] Chosen before.
 * @param {(settings: Settings, rules: object | null) => Promise<unknown>} options.onSubmit
 */
export function settingsForm(
  start,
  { label, started = false, repeats, series, rules, signal, onSubmit },
) {
  const controls = createControls(start);
  const switches = {
    sign_up: start.sign_up,
    check_in: start.check_in,
    claimed_only: start.claimed_only,
    late_entry: start.late_entry,
  };
  const startsAt = createStartField(start.starts_at, started);
  const repeating = repeats ? createRepeatFields(startsAt, series, rules) : undefined;
  const checkInMinutes = numberInput(start.check_in_s / 60, 0, 20160);
  checkInMinutes.step = 'any';
  const checkInWindow = field('Check-in window, in minutes (0 is any time)', checkInMinutes);
  checkInWindow.hidden = !start.check_in;
  const lateEntry = checkbox(
    'Latecomers may join',
    start.late_entry,
    (on) => (switches.late_entry = on),
  );
  const rounds = field('Rounds (0 is automatic)', controls.rounds);
  for (const [key, control] of Object.entries(controls)) {
    control.disabled = started && FIXED_AT_START.includes(key);
  }
  const pool = createPool(start.caves, controls.level, signal);

  const showRounds = () => (rounds.hidden = lateEntry.hidden = controls.format.value !== 'swiss');
  controls.format.addEventListener('change', showRounds);
  showRounds();
  const stages = createStageFields(start, controls.format, started);
  const matchFields = [field('Mode', controls.mode), field('Best of', controls.best_of)];
  const isPremiere = () => controls.format.value === 'premiere';
  const cup = createCupFields(start, started);
  function showMatchFields() {
    cup.element.hidden = controls.format.value !== 'cup';
    if (!cup.element.hidden) controls.mode.value = 'race';
    for (const each of matchFields) each.hidden = isPremiere() || !cup.element.hidden;
  }
  controls.format.addEventListener('change', showMatchFields);
  showMatchFields();
  for (const control of [controls.mode, controls.format])
    control.addEventListener('change', () => {
      const kind = isPremiere()
        ? 'premiere'
        : /** @type {Settings['mode']} */ (controls.mode.value);
      const standard = Object.values(STANDARD_POOLS).includes(/** @type {any} */ (pool.caves()));
      if (standard) pool.set(STANDARD_POOLS[kind]);
    });

  /** @returns {Settings} */
  function read() {
    const values = Object.entries(controls).map(([key, { value }]) => [
      key,
      TEXT_FIELDS.includes(key) ? value : Number(value),
    ]);
    const settings = { ...Object.fromEntries(values), ...switches, caves: pool.caves() };
    return {
      ...settings,
      ...cup.read(),
      ...stages.read(settings.best_of),
      starts_at: startsAt.read(),
      check_in_s: Math.round(checkInMinutes.valueAsNumber * 60),
      late_entry: !lateEntry.hidden && switches.late_entry,
      rounds: rounds.hidden ? 0 : settings.rounds,
    };
  }

  const readRules = () => repeating?.read() ?? null;

  async function save() {
    if (pool.caves().length === 0)
      throw new Error('The cave pool is empty. Add at least one cave.');
    await onSubmit(read(), readRules());
  }

  const row = (/** @type {HTMLElement[]} */ ...fields) => h('div', { class: 'cards' }, fields);
  const element = form(
    save,
    h(
      'div',
      { class: 'cards organise-basics' },
      field('Name', controls.name),
      startsAt.element,
      repeating?.field,
    ),
    repeating?.details,
    field('Description', controls.description),
    row(
      field('Format', controls.format),
      ...matchFields,
      field('Difficulty', controls.level),
      rounds,
    ),
    cup.element,
    stages.element,
    group('Cave pool', pool.element),
    group(
      'Timing, in seconds',
      row(
        field('Broadcast delay', controls.delay_s),
        field('Wait for no-shows', controls.no_show_s),
        field('Countdown', controls.countdown_s),
        field('Rest after a game', controls.rest_s),
      ),
    ),
    !started &&
      group(
        'Entry',
        h(
          'div',
          {},
          checkbox(
            'Anyone with the link may sign up',
            start.sign_up,
            (on) => (switches.sign_up = on),
          ),
          checkbox('Players must check in', start.check_in, (on) => {
            switches.check_in = on;
            checkInWindow.hidden = !on;
          }),
          lateEntry,
          checkbox('Claimed names only', start.claimed_only, (on) => (switches.claimed_only = on)),
        ),
        row(
          checkInWindow,
          field('Fewest players for a timed start', controls.min_players),
          field('Most sign-ups from one network', controls.sign_ups_per_address),
        ),
      ),
    h('div', { class: 'row organise-submit' }, submitButton(label)),
  );
  element.classList.add('organise-form');
  const untouched = JSON.stringify(read());
  return { element, save, read, readRules, isEdited: () => JSON.stringify(read()) !== untouched };
}
