/** The settings of a qualifier, a premiere, groups and longer finals. */
import { checkbox, field } from '../../lib/components.js';
import { h } from '../../lib/dom.js';
import { numberInput, select } from '../../lib/forms.js';

/** @import { StageSettings } from '../../session/tournament/state.js' */

const UNITS = { 1: 'seconds', 60: 'minutes', 3600: 'hours', 86400: 'days' };
const LAST_ROUNDS = ['Final', 'Round before it', 'Round before that'];
const USUAL_WINDOW_S = 900;

/** @type {StageSettings} */
export const STAGE_DEFAULTS = {
  qualifier_s: 0,
  qualifier_tries: 0,
  qualifier_caves: 1,
  qualifier_cut: 0,
  air_after_s: 0,
  group_size: 4,
  group_advance: 2,
  best_of_last: [],
};

/** @type {(label: string, seconds: number, least: number) => {element: HTMLElement, read: () => number}} */
function durationField(label, seconds, least) {
  const sizes = Object.keys(UNITS).map(Number);
  const fitting = seconds ? Math.max(...sizes.filter((size) => seconds % size === 0)) : 3600;
  const [amount, unit] = [numberInput(seconds / fitting, least, 1209600), select(UNITS, fitting)];
  unit.setAttribute('aria-label', `${label}: unit`);
  const element = h('div', { class: 'organise-duration' }, field(label, amount), unit);
  return { element, read: () => amount.valueAsNumber * Number(unit.value) };
}

/** @param {number[]} lengths Any past the third, which only the API can set, are kept. */
function lastRoundFields(lengths) {
  const options = {
    0: 'Like the rest',
    ...Object.fromEntries([1, 2, 3, 4, 5, 6, 7, 8, 9].map((n) => [n, `Best of ${n}`])),
  };
  const controls = LAST_ROUNDS.map((_, back) => select(options, lengths[back] ?? 0));
  /** @param {number} usual */
  function read(usual) {
    const chosen = [
      ...controls.map(({ value }) => Number(value)),
      ...lengths.slice(controls.length),
    ];
    while (chosen.at(-1) === 0) chosen.pop();
    return chosen.map((length) => length || usual);
  }
  const fields = controls.map((control, back) => field(LAST_ROUNDS[back], control));
  return { element: h('div', { class: 'cards' }, fields), read };
}

/**
 * @param {StageSettings} start
 * @param {HTMLSelectElement} format
 * @param {boolean} started
 */
export function createStageFields(start, format, started) {
  let qualifies = start.qualifier_s > 0;
  const numbers = {
    qualifier_caves: numberInput(start.qualifier_caves, 1, 8),
    qualifier_tries: numberInput(start.qualifier_tries, 0, 500),
    qualifier_cut: numberInput(start.qualifier_cut, 0, 512),
    group_size: numberInput(start.group_size, 3, 16),
    group_advance: numberInput(start.group_advance, 1, 15),
  };
  const length = durationField('Window', start.qualifier_s || USUAL_WINDOW_S, 1);
  const wait = durationField('Then wait, before airing', start.air_after_s, 0);
  const lastRounds = lastRoundFields(start.best_of_last);
  const toggle = checkbox('Begin with a qualifier, which sets the seeds', qualifies, (on) => {
    qualifies = on;
    show();
  });
  const qualifierOnly = [
    field('Tries a cave (0 is unlimited)', numbers.qualifier_tries),
    field('How many go on (0 is all)', numbers.qualifier_cut),
  ];
  const window = h(
    'div',
    { class: 'cards' },
    length.element,
    field('Caves, from the top of the pool', numbers.qualifier_caves),
    qualifierOnly,
    wait.element,
  );
  const groups = h(
    'div',
    { class: 'cards' },
    field('Players in a group', numbers.group_size),
    field('Who go on from each', numbers.group_advance),
  );

  function show() {
    const premiere = format.value === 'premiere';
    window.hidden = !premiere && !qualifies;
    wait.element.hidden = !premiere;
    for (const part of [toggle, ...qualifierOnly]) part.hidden = premiere;
    groups.hidden = format.value !== 'groups';
    lastRounds.element.hidden = premiere || format.value === 'cup';
  }
  format.addEventListener('change', show);
  show();

  /** @type {(bestOf: number) => StageSettings | {}} After the start none of them can change. */
  const read = (bestOf) =>
    started
      ? {}
      : {
          ...Object.fromEntries(
            Object.entries(numbers).map(([key, input]) => [key, input.valueAsNumber]),
          ),
          qualifier_s: window.hidden ? 0 : length.read(),
          air_after_s: wait.element.hidden ? 0 : wait.read(),
          best_of_last: lastRounds.element.hidden ? [] : lastRounds.read(bestOf),
        };
  const element = h(
    'fieldset',
    { class: 'stack', disabled: started },
    h('legend', {}, 'Stages'),
    h('div', {}, toggle),
    window,
    groups,
    lastRounds.element,
  );
  return { element, read };
}
